// Play, step and scrub, and the changes made part-way.

import { html, nothing, svg, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { View } from '../client/simulation.ts';
import type { Lab } from '../element/lab.ts';
import { grouped } from '../figures/marks.ts';
import { keyValue } from '../figures/run.ts';
import { fieldOf, keyChoice, tick } from '../widgets/controls.ts';

const ICONS = {
  Play: 'M7 4l14 8-14 8z',
  Pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  'Single step': 'M5 5l10 7-10 7zM16 5h3v14h-3z',
  Replay: 'M12 2v3a8 8 0 1 1-8 8h2.5a5.5 5.5 0 1 0 5.5-5.5v3L7 6.25z',
};

function iconButton(name: keyof typeof ICONS, act: () => void, kind = ''): TemplateResult {
  return html`<button class="icon ${kind}" aria-label=${name} title=${name} @click=${act}>
    <svg viewBox="0 0 24 24" aria-hidden="true">${svg`<path d=${ICONS[name]}/>`}</svg></button>`;
}

export function player(lab: Lab, { description, snapshot }: View): TemplateResult {
  const { steps, changes } = description;
  const running = snapshot.status === 'running';
  const seek = async (event: Event): Promise<void> => {
    const { value } = fieldOf(event);
    lab.drafts.set('at', value);
    await lab.act('seek', Number(value));
    if (lab.drafts.get('at') === value) lab.drafts.delete('at');
  };
  // One step in 50,000 is no move at all, so an arrow key takes a hundredth of the run.
  const stride = (event: KeyboardEvent): void => {
    const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    fieldOf(event).valueAsNumber += way * Math.ceil(steps / 100);
    void seek(event);
  };
  const newSeed = (): Promise<void> => lab.set('seed', `${crypto.getRandomValues(new Uint32Array(1))[0] % 1e6}`);
  return html`<div class="player">
    <div class="row">
      ${iconButton(running ? 'Pause' : 'Play', () => lab.act(running ? 'pause' : 'play'), 'primary')}
      ${iconButton('Single step', () => lab.act('step'))}
      ${iconButton('Replay', () => lab.act('replay'))}
    </div>
    <div class="timeline">
      <input type="range" aria-label="Step" min="0" max=${steps} .value=${live(lab.drafts.get('at') ?? `${snapshot.step}`)} @input=${seek} @keydown=${stride}>
      ${changes.map(({ step }) => html`<i .style=${`--at: ${step / steps}`}></i>`)}
    </div>
    <span class="count">step <b>${grouped(snapshot.step)}</b> of ${grouped(steps)}</span>
    <div class="row">
      ${keyChoice(lab, 'speed')}
      <button @click=${newSeed}>New seed</button><span class="hint seed">seed ${keyValue(description, 'seed')}</span>
    </div>
  </div>`;
}

export function changeList(lab: Lab, { description, snapshot }: View): unknown {
  const paused = snapshot.status === 'paused';
  if (!paused && description.changes.length === 0) return nothing;
  const toggle = (on: boolean): void => {
    lab.fromHere = on;
    lab.update();
  };
  return html`<div class="row changes">
    ${paused ? tick('Change from here', lab.fromHere, toggle) : nothing}
    ${description.changes.map(({ step, label, value }, index) => {
      const words = `${label} → ${value} at step ${grouped(step)}`;
      return html`<button class="chip" aria-label="Remove ${words}" @click=${() => lab.act('removeChange', index).then(() => lab.focus('.icon'))}>${words} ×</button>`;
    })}
  </div>`;
}
