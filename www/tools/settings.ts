// Every setting, under its heading.

import { html } from 'lit';
import { control, keyChoice } from '../element/controls.ts';
import type { Lab } from '../element/lab.ts';
import type { Tool } from './index.ts';

export const settingsTool = (lab: Lab): Tool => ({
  render({ description: { controls, featured } }) {
    const settings = controls.filter(({ key, group }) => group && !featured.includes(key));
    return html`<div class="columns settings">
        ${[...new Set(settings.map(({ group }) => group))].map(
          (name) => html`<div><h2>${name}</h2>
            ${settings.filter(({ group }) => group === name).map((each) => control(lab, each, 'setting'))}</div>`,
        )}
      </div>
      <div class="row">${keyChoice(lab, 'theme')}<button @click=${() => lab.visit('')}>Back to the default experiment</button></div>`;
  },
});
