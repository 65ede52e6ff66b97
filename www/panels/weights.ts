// The verdict and the weights, with a pinned run beside them if there is one.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import { largest } from '../figures/marks.ts';
import { keyValue, laidOutLike, weightsFigure, weightsInWords } from '../figures/run.ts';
import { legend } from '../figures/weights.ts';
import { checkbox, keyChoice } from '../widgets/controls.ts';
import { plot } from '../widgets/plot.ts';
import type { Lab, Panel } from './contract.ts';

// In these functions `shown` is the figure's own run, `view`, or the one pinned beside it.

function colourKey(lab: Lab, view: View, shown: View): TemplateResult {
  const { video, shape, signed } = shown.description;
  const top = largest(shown.snapshot.weights);
  const animate = (on: boolean): void => {
    lab.film.playing = on;
    lab.update();
  };
  const hasLayouts = lab.shows('tools') && shown === view && shape.height > 1;
  return html`<div class="row key">
    ${plot(lab, legend(top, signed), `Colour scale for weights up to ${top.toPrecision(2)}.`, { on: [shown] })}
    ${video && shown === view ? checkbox('Animate', lab.film.playing, animate) : nothing}
    ${hasLayouts ? keyChoice(lab, 'layout', (layout) => layout !== 'film' || shape.depth > 1) : nothing}
  </div>`;
}

function weights(lab: Lab, view: View, shown: View): unknown {
  const { shape, table } = shown.description;
  const hasTools = lab.shows('tools') && shown === view;
  const selected = hasTools && lab.shows('network') ? lab.selected : undefined;
  const isMoving = keyValue(view.description, 'layout') === 'film' && lab.film.playing;
  const slice = isMoving ? lab.film.beat % shape.depth : undefined;
  const pick = (output: number): void => {
    lab.selected = output;
    void lab.openTool('network');
  };
  return plot(lab, weightsFigure(laidOutLike(view, shown), slice, selected), weightsInWords(shown), {
    on: [shown, view.description, slice, selected],
    pick: hasTools && !table ? pick : undefined,
    tagged: table !== undefined,
  });
}

function outputChoice(lab: Lab, { description, snapshot: { scatter } }: View): unknown {
  if (!scatter || description.outputs < 3) return nothing;
  const { outputs, most } = scatter;
  const box = (_: unknown, index: number): TemplateResult => {
    const [output, isOn] = [index + 1, outputs.includes(index + 1)];
    const toggled = isOn ? outputs.filter((other) => other !== output) : [...outputs, output];
    const toggle = (): unknown => lab.run.set('plot', toggled.join() || 'none');
    return checkbox(output, isOn, toggle, !isOn && outputs.length === most);
  };
  return html`<details class="axes" ?open=${description.outputs <= 16}>
    <summary>Outputs to plot (up to ${most})</summary>
    <div class="row" role="group" aria-label="Outputs to plot">${Array.from({ length: description.outputs }, box)}</div>
  </details>`;
}

function result(lab: Lab, view: View, shown: View): TemplateResult {
  const { outcome, verdict } = shown.snapshot.score;
  return html`<div class="run" tabindex="-1">
    <div class="headline">
      ${lab.shows('verdict') ? html`<p class="verdict" data-outcome=${outcome}>${verdict}</p>` : nothing}
      ${lab.shows('weights') ? colourKey(lab, view, shown) : nothing}
    </div>
    ${lab.shows('weights') && lab.shows('tools') && shown === view ? outputChoice(lab, view) : nothing}
    ${lab.shows('weights') ? weights(lab, view, shown) : nothing}
  </div>`;
}

function comparison(lab: Lab, view: View): TemplateResult {
  const [before, now] = view.sides;
  return html`<div class="comparison">
    <div><p class="side"><b>Pinned</b> ${before}</p>
      ${lab.pinned ? result(lab, view, lab.pinned) : nothing}</div>
    <div><p class="side"><b>Now</b> ${now || 'Change one setting. The seed stays the same.'}</p>
      ${result(lab, view, view)}</div>
  </div>`;
}

export const weightsPanel = (lab: Lab): Panel => ({
  render(view) {
    const { advice } = view.snapshot.score;
    return html`${view.description.pinned ? comparison(lab, view) : result(lab, view, view)}
      ${advice && lab.shows('verdict') ? html`<p class="hint advice">${advice}</p>` : nothing}`;
  },
});
