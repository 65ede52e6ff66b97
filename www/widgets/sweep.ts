// What "Many seeds" and the phase map share: a sweep's link, run on the pool.

import { html, nothing, type TemplateResult } from 'lit';
import type { AxisForm, Description, Row, SweepPlan } from '#wasm';
import type { View } from '../client/simulation.ts';
import { keyValue } from '../figures/run.ts';
import type { Lab, Panel } from '../panels/contract.ts';
import { Batch } from './batch.ts';
import { Outbox, shared } from './outbox.ts';

export interface Results {
  plan: SweepPlan;
  /** The figure as it was when the sweep began. */
  origin: Description;
  /** By the run's index, with holes for runs not yet done. */
  rows: Row[];
  weights: (Float32Array | undefined)[];
}

export abstract class SweepPanel implements Panel {
  protected readonly lab: Lab;
  protected readonly batch: Batch;
  protected readonly outbox: Outbox;
  protected results?: Results;
  protected abstract readonly isMap: boolean;
  /** The last sweep to be started. */
  private started?: { link: string };

  constructor(lab: Lab) {
    this.lab = lab;
    this.batch = new Batch(lab);
    this.outbox = new Outbox(lab);
  }

  /** Starts the sweep that the figure's link names, unless it is the one on show. */
  changed({ description }: View): void {
    if (description.sweep?.[0] !== this.started?.link) this.start(description);
  }

  stop(): void {
    this.batch.cancel();
  }

  abstract render(view: View): unknown;

  protected async study(seeds: string, axes: AxisForm[]): Promise<void> {
    const [{ run }, before] = [this.lab, this.started];
    const fields = axes.flatMap(({ key, from, to, count }) => [key, from, to, count]);
    const accepted = await run.act('study', seeds, fields);
    // Asking for the same sweep again leaves the link as it was, so `changed` does not start it.
    if (accepted && run.view && this.started === before) this.start(run.view.description);
  }

  private start(origin: Description): void {
    const [link, isMap] = origin.sweep ?? [];
    if (!link || isMap !== this.isMap) return;
    this.started = { link };
    void this.lab.run.attempt(() => this.sweep(link, origin));
  }

  /** Called as a sweep starts. Gives how many runs, from the first, are to come with their weights. */
  protected abstract begin(results: Results): number;

  /** Called before each redraw while a sweep runs. */
  protected async refresh(_results: Results): Promise<void> {}

  private async sweep(link: string, origin: Description): Promise<void> {
    const plan = await this.lab.run.ask('planSweep', link);
    const results: Results = { plan, origin, rows: [], weights: [] };
    const pictured = this.begin(results);
    this.results = results;
    await this.batch.run(
      {
        count: plan.cells.length * plan.seeds,
        async job(channel, turn) {
          // Cells are run in the plan's order, coarse before fine, and stored in the order of the CSV.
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
    const saveRows = (): void =>
      this.outbox.save(this.batch.fileName(name, 'csv'), plan.header + rows.map(({ csv }) => csv).join(''));
    const isElsewhere = origin.run !== this.lab.run.view?.description.run;
    const caution = html`<p class="hint">This ${name} is of ${keyValue(origin, 'data')}, with the settings in this link,
      whatever the figure now shows.</p>`;
    return html`${isElsewhere ? caution : nothing}
      ${this.outbox.copyable(`The link to this ${name}`, shared(this.lab, plan.link))}
      <div class="row"><button @click=${saveRows}>Save as CSV</button>${more}</div>${this.outbox.render()}`;
  }
}
