// What "Many seeds" and the phase map share: a sweep's link, run on the pool.

import { html, type TemplateResult } from 'lit';
import type { Row, SweepPlan } from '#wasm';
import { shared } from '../element/home.ts';
import type { Lab } from '../element/lab.ts';
import { Batch } from './batch.ts';
import { Outbox } from './outbox.ts';

export interface Results {
  plan: SweepPlan;
  /** By the run's index, with holes for runs not yet done. */
  rows: Row[];
  weights: (Float32Array | undefined)[];
}

export abstract class SweepTool {
  protected readonly lab: Lab;
  protected readonly batch: Batch;
  protected readonly outbox: Outbox;
  protected results?: Results;
  protected abstract readonly isMap: boolean;
  private link?: string;

  constructor(lab: Lab) {
    this.lab = lab;
    this.batch = new Batch(lab);
    this.outbox = new Outbox(lab);
  }

  /** Starts the sweep that the figure's link names, unless it is the one on show. */
  enter(): void {
    const [link, isMap] = this.lab.view?.description.sweep ?? [];
    if (!link || isMap !== this.isMap || link === this.link) return;
    this.link = link;
    void this.lab.attempt(() => this.sweep(link));
  }

  stop(): void {
    this.batch.cancel();
  }

  protected async study(seeds: string, vary: string): Promise<void> {
    this.link = undefined;
    if (await this.lab.act('study', seeds, vary)) this.enter();
  }

  /** How many runs, from the first, come with their weights. */
  protected abstract begin(plan: SweepPlan): number;

  protected async refresh(_results: Results): Promise<void> {}

  private async sweep(link: string): Promise<void> {
    const plan = await this.lab.simulation.ask('planSweep', link);
    const results: Results = { plan, rows: [], weights: [] };
    const pictured = this.begin(plan);
    this.results = results;
    await this.batch.run(
      {
        count: plan.cells.length * plan.seeds,
        async job(channel, turn) {
          const index = plan.cells[Math.floor(turn / plan.seeds)].index * plan.seeds + (turn % plan.seeds);
          const [row, weights] = await channel.call('sweepRow', link, index, index < pictured);
          results.rows[index] = row;
          if (weights) results.weights[index] = weights;
        },
      },
      () => this.refresh(results),
    );
  }

  protected takeAway({ plan, rows }: Results, name: string, more?: unknown): TemplateResult {
    const saveRows = (): void => this.outbox.save(`${name}.csv`, plan.header + rows.map(({ csv }) => csv).join(''));
    return html`${this.outbox.copyable(`The link to this ${name}`, shared(this.lab, plan.link))}
      <div class="row"><button @click=${saveRows}>Save as CSV</button>${more}</div>${this.outbox.render()}`;
  }
}
