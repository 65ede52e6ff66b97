// The run's progress, step by step.

import { html, nothing } from 'lit';
import { charts, chartsFigure, chartsInWords, PAIR } from '../figures/charts.ts';
import { plot } from '../widgets/plot.ts';
import type { Lab, Panel } from './contract.ts';

export function chartPanel(lab: Lab): Panel {
  let showsAll = false;
  const toggle = (): void => {
    showsAll = !showsAll;
    lab.update();
  };
  return {
    render(view) {
      const { pinned } = lab;
      const all = charts(view, pinned).length;
      const count = showsAll ? all : PAIR;
      const more = html`<button class="chip" @click=${toggle}>${showsAll ? 'Fewer' : 'More'} charts</button>`;
      return html`<div class="charts">
        ${plot(lab, chartsFigure(view, pinned, count), chartsInWords(view, count), { on: [view, pinned, count] })}
        ${all > PAIR && lab.shows('tools') ? more : nothing}</div>`;
    },
  };
}
