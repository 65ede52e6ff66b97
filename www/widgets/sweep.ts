// What "Many seeds" and the phase map share: a sweep's link, run on the pool.

import { html, nothing, type TemplateResult } from 'lit';
import type { Description, Row, SweepPlan } from '#wasm';
import { shared } from '../element/home.ts';
import type { Lab } from '../element/lab.ts';
import { keyValue } from '../figures/run.ts';
import { Batch } from './batch.ts';
import { Outbox } from './outbox.ts';

export interface Results {
  plan: SweepPlan;
  /** The figure as it was when the sweep began. */
  origin: Description;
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
    const origin = this.lab.view?.description;
    const [link, isMap] = origin?.sweep ?? [];
    if (!origin || !link || isMap !== this.isMap || link === this.link) return;
    this.link = link;
    void this.lab.attempt(() => this.sweep(link, origin));
  }

  stop(): void {
    this.batch.cancel();
  }

  protected async study(seeds: string, vary: string): Promise<void> {
    this.link = undefined;
    if (await this.lab.act('study', seeds, vary)) this.enter();
  }

  /** How many runs, from the first, come with their weights. */
  protected abstract begin(results: Results): number;

  protected async refresh(_results: Results): Promise<void> {}

  private async sweep(link: string, origin: Description): Promise<void> {
    const plan = await this.lab.simulation.ask('planSweep', link);
    const results: Results = { plan, origin, rows: [], weights: [] };
    const pictured = this.begin(results);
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

  protected takeAway({ plan, origin, rows }: Results, name: string, more?: unknown): TemplateResult {
    const saveRows = (): void => this.outbox.save(`${name}.csv`, plan.header + rows.map(({ csv }) => csv).join(''));
    const isElsewhere = origin.run !== this.lab.view?.description.run;
    return html`${isElsewhere ? html`<p class="hint">This ${name} is of ${keyValue(origin, 'data')}, with the settings in this link, whatever the figure now shows.</p>` : nothing}
      ${this.outbox.copyable(`The link to this ${name}`, shared(this.lab, plan.link))}
      <div class="row"><button @click=${saveRows}>Save as CSV</button>${more}</div>${this.outbox.render()}`;
  }
}
