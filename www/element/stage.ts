// The figure's layout: the places in which panels stand.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import type { PanelEntry } from '../panels/contract.ts';
import { failure, messages } from './messages.ts';
import { toolbar } from './toolbar.ts';
import type { Workspace } from './workspace.ts';

export function stage(lab: Workspace): TemplateResult {
  const { view, error, status } = lab.run;
  const takesFiles = error ? error.name === 'NeedsFile' : lab.shows('tools') || view?.snapshot.mismatched;
  const drag = (event: DragEvent): void => {
    if (!takesFiles || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) void lab.run.openFile(file);
  };
  const ended = status === 'done' ? view?.snapshot.score.verdict : undefined;
  const body = (): unknown => {
    if (error) return failure(lab, error);
    return view ? figure(lab, view) : html`<p class="loading">Starting the network…</p>`;
  };
  return html`<div class="lab ${lab.dark ? 'dark' : ''}" lang="en" @dragover=${drag} @drop=${drag} @keydown=${keepKey}>
    ${body()}
    <p class="unseen" role="status">${ended ?? nothing}</p>
  </div>`;
}

/** A key that a control uses must not also turn the host's slides; any other is the host's. */
function keepKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const typing = target.matches('textarea, select, input:not([type])') && event.key !== 'Escape';
  const sliding = target.matches('[type=range]') && /^(Arrow|Home|End)/.test(event.key);
  if (typing || sliding || event.defaultPrevented || [' ', 'Enter'].includes(event.key)) event.stopPropagation();
}

function figure(lab: Workspace, view: View): TemplateResult {
  const { panels } = lab;
  const at = (place: PanelEntry['place']): unknown[] =>
    panels.entries.filter((entry) => entry.place === place).map((entry) => panels.get(entry)?.render(view) ?? nothing);
  return html`
    <div class="lead">${at('lead')}</div>
    ${messages(lab, view)}
    ${at('main')}
    <div class="desk">${at('desk')}</div>
    ${lab.shows('tools') ? toolbar(lab, view) : nothing}
    ${lab.framed || !lab.ownsPage || !lab.shows('tools') ? openInFull(lab, view) : nothing}`;
}

function openInFull(lab: Workspace, { snapshot }: View): unknown {
  const ownFile = lab.ownsPage && /^(https?|file):$/.test(location.protocol) ? location.href.split('#')[0] : undefined;
  const home = lab.home ?? ownFile;
  if (home) {
    const address = `${home}#${snapshot.full}`;
    return html`<p class="full"><a href=${address} target="_blank" rel="noopener">Open in full ↗</a></p>`;
  }
  if (snapshot.full === snapshot.link) return nothing;
  return html`<p class="full"><button @click=${() => lab.run.load(snapshot.full)}>Open in full</button></p>`;
}
