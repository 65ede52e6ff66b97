// The row of buttons that opens the tools, and the tools that are on show.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import type { PanelEntry } from '../panels/contract.ts';
import { problem, progress } from './messages.ts';
import type { Workspace } from './workspace.ts';

export function toolbar(lab: Workspace, view: View): TemplateResult {
  const { run, panels } = lab;
  const tools = panels.entries.filter(({ place }) => place === 'tool');
  const pinned = view.description.pinned !== undefined;
  const tab = ({ name, title }: PanelEntry, kind?: string): TemplateResult =>
    html`<button class=${kind ?? nothing} aria-expanded=${panels.tool === name}
      @click=${() => lab.openTool(panels.tool === name ? undefined : name)}>${title}</button>`;
  // The last tool stands apart, at the far end of the row.
  return html`<div class="toolbar" role="group" aria-label="Tools">
      ${tools.slice(0, -1).map((entry) => tab(entry))}
      <button class="pin" @click=${() => run.act('pin', !pinned)}>${pinned ? 'Unpin' : 'Pin to compare'}</button>
      ${tab(tools[tools.length - 1], 'last')}
    </div>`;
}

/** The tool that is open, and any that the link shows by name. */
export function drawers({ run, panels }: Workspace, view: View): unknown[] {
  const tools = panels.entries.filter(({ place }) => place === 'tool');
  const first = tools.find((entry) => panels.get(entry));
  return tools.map((entry) => {
    const panel = panels.get(entry);
    if (!panel) return nothing;
    return html`<div class="tool" role="group" aria-label=${entry.title}>
      ${entry === first ? [progress(run), problem(run)] : nothing}${panel.render(view)}</div>`;
  });
}
