// All that is folded away. A tool's code loads when it is first opened.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import type { ToolName } from '../panels/tools.ts';
import type { Lab } from './lab.ts';
import { problem, progress } from './messages.ts';

const TITLES: Record<ToolName, string> = {
  gallery: 'Experiments',
  settings: 'Settings',
  data: 'Data',
  step: 'One step',
  poke: 'Poke it',
  network: 'Network',
  seeds: 'Many seeds',
  map: 'Phase map',
  check: 'Check links',
  share: 'Share',
};

export function toolbar(lab: Lab, view: View): TemplateResult {
  const pinned = view.description.pinned !== undefined;
  const toggle = async (name: ToolName): Promise<void> => {
    await lab.openTool(lab.toolName === name ? undefined : name);
    lab.reveal('.tool > :first-child');
  };
  const tab = (name: ToolName): TemplateResult =>
    html`<button class=${name === 'share' ? name : nothing} aria-expanded=${lab.toolName === name} @click=${() => toggle(name)}>${TITLES[name]}</button>`;
  const names = (Object.keys(TITLES) as ToolName[]).filter((name) => name !== 'share');
  return html`<div class="toolbar" role="group" aria-label="Tools">
      ${names.map(tab)}
      <button class="pin" @click=${() => lab.act('pin', !pinned)}>${pinned ? 'Unpin' : 'Pin to compare'}</button>
      ${tab('share')}
    </div>
    ${
      lab.tool && lab.toolName
        ? html`<div class="tool" role="group" aria-label=${TITLES[lab.toolName]}>${progress(lab)}${problem(lab)}${lab.tool.render(view)}</div>`
        : nothing
    }`;
}
