// The controls that the link features, and the changes made part-way.

import { html, nothing, type TemplateResult } from 'lit';
import type { ChangeMark } from '#wasm';
import type { View } from '../client/simulation.ts';
import { grouped } from '../figures/marks.ts';
import { checkbox, control, controlOf } from '../widgets/controls.ts';
import type { Lab, Panel } from './contract.ts';

function changeList(lab: Lab, { description, snapshot }: View): unknown {
  const paused = snapshot.status === 'paused';
  if (!paused && description.changes.length === 0) return nothing;
  const toggle = (on: boolean): void => {
    lab.run.fromHere = on;
    lab.update();
  };
  const chip = ({ step, label, value }: ChangeMark, index: number): TemplateResult => {
    const words = `${label} → ${value} at step ${grouped(step)}`;
    // The chip is about to go, so the focus moves to the player.
    const remove = (): unknown => lab.run.act('removeChange', index).then(() => lab.focus('.icon'));
    return html`<button class="chip" aria-label="Remove ${words}" @click=${remove}>${words} ×</button>`;
  };
  return html`<div class="row changes">
    ${paused ? checkbox('Change from here', lab.run.fromHere, toggle) : nothing}
    ${description.changes.map(chip)}
  </div>`;
}

export const controlsPanel = (lab: Lab): Panel => ({
  render(view) {
    const keys = new Set([...view.description.featured, ...(lab.run.appliesFromHere('rate') ? ['rate'] : [])]);
    const controls = [...keys].flatMap((key) => controlOf(lab, key) ?? []);
    return html`<div class="controls">
      ${controls.map((each) => control(lab, each, 'featured'))}${lab.shows('player') ? changeList(lab, view) : nothing}
    </div>`;
  },
});
