// The paper's experiments, with how often each holds. `npm run replicate` writes gallery.json.

import { html, nothing, type TemplateResult } from 'lit';
import type { Lab, Panel } from './contract.ts';
import gallery from './gallery.json';

function card(lab: Lab, entry: (typeof gallery)[number]): TemplateResult {
  const open = (): unknown => lab.visit(entry.link, true).then(() => lab.focus('.run'));
  return html`<li class="card">
    <button class="title" @click=${open}>${entry.title}</button>
    <p>${entry.says}</p>
    <p class="rate"><span class="meter" .style=${`--share: ${entry.share}`}></span>
      <b>${entry.rate}</b> of ${entry.seeds} seeds give ${entry.test}.</p>
    <p class="hint">On average: ${entry.seen}.</p>
    ${entry.caveat ? html`<p class="caveat">${entry.caveat}</p>` : nothing}
    <p class="hint whose">${entry.stated ? html`<b>The paper’s:</b> ${entry.stated}.` : nothing}
      <b>Ours:</b> ${entry.ours}.</p>
  </li>`;
}

export const galleryPanel = (lab: Lab): Panel => ({
  render: () => html`
    <p class="about">The paper shows one run a figure. Here each claim has a rate, with its 95% interval, and
      opens on the first seed that goes the way most seeds do.</p>
    ${[...new Set(gallery.map(({ group }) => group))].map(
      (name) => html`<h2>${name}</h2>
        <ul class="cards">${gallery.filter(({ group }) => group === name).map((entry) => card(lab, entry))}</ul>`,
    )}`,
});
