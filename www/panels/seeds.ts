// The present settings on many seeds.

import { html, type TemplateResult } from 'lit';
import type { Outcome, Share } from '#wasm';
import { namesOf } from '../figures/map.ts';
import { thumbnail } from '../figures/thumbnail.ts';
import { area } from '../figures/weights.ts';
import { plot } from '../widgets/plot.ts';
import { type Results, SweepPanel } from '../widgets/sweep.ts';

const SEEDS = 100;
const MOST_PICTURED_WEIGHTS = 4e6;

const percent = (share: number): number => Math.round(100 * share);

export class SeedsPanel extends SweepPanel {
  protected readonly isMap = false;
  private shares: [Outcome, Share][] = [];

  protected begin({ origin }: Results): number {
    this.shares = [];
    return Math.min(SEEDS, MOST_PICTURED_WEIGHTS / origin.outputs / area(origin.shape));
  }

  protected override async refresh(results: Results): Promise<void> {
    const outcomes = results.rows.flatMap(({ score }) => score.outcome);
    const shares = await this.lab.run.ask('tally', results.plan.link, outcomes);
    if (results === this.results) this.shares = shares;
  }

  private thumbnails({ plan, rows, weights, origin: { shape } }: Results): TemplateResult {
    const items = rows.slice(0, SEEDS).flatMap(({ link, seed, score }, k) => {
      const values = weights[k];
      const picture =
        values && plot(this.lab, thumbnail({ values, shape, roles: score.roles }), score.verdict, { on: [values] });
      return html`<li><button title=${score.verdict} @click=${() => this.lab.visit(link)}>${picture}
        <span><b>${seed}</b> ${namesOf(plan, score.outcome).short}</span></button></li>`;
    });
    return html`<ul class="thumbnails">${items}</ul>`;
  }

  private table({ plan }: Results): TemplateResult {
    const line = ([outcome, { count, share, low, high }]: [Outcome, Share]): TemplateResult =>
      html`<tr><th scope="row">${namesOf(plan, outcome).name}</th>
        <td><span class="meter" .style=${`--share: ${share}`}></span></td>
        <td>${count}</td><td><b>${percent(share)}%</b></td><td>${percent(low)}–${percent(high)}%</td></tr>`;
    return html`<table class="shares">
      <tr><th>Outcome</th><th colspan="2">Runs</th><th>Share</th><th>95% interval</th></tr>
      ${this.shares.map(line)}</table>`;
  }

  render(): unknown {
    const { results } = this;
    const findings =
      results &&
      html`<div class="columns">${this.table(results)}<div>${this.takeAway(results, 'study')}</div></div>
        ${this.thumbnails(results)}`;
    return html`<div class="stack">
        <p class="about">One run proves little. Try the present settings on ${SEEDS} seeds,
          counted up from this one.</p>
        <div class="row"><button class="primary" @click=${() => this.study(`${SEEDS}`, [])}>Run ${SEEDS} seeds</button>
          ${this.batch.render()}</div>
      </div>${findings}`;
  }
}
