// What the figure has to tell the reader, besides its verdict.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import { filePicker } from '../widgets/controls.ts';
import type { Lab } from './lab.ts';

/** In place of the figure. */
export function failure(lab: Lab, { name, message }: Error): TemplateResult {
  const heading =
    { NeedsFile: 'This link needs a file', Refused: 'This link cannot be opened' }[name] ?? 'Hebb Lab cannot run';
  const useDefault = (): void => {
    lab.close();
    void lab.load('');
  };
  return html`<div class="failure">
    <div role="alert"><p class="verdict">${heading}</p><p>${message}</p></div>
    <div class="row">
      ${name === 'NeedsFile' ? filePicker(lab, 'Choose the file') : nothing}
      <button @click=${useDefault}>Open the default experiment</button>
    </div>
    ${progress(lab)}${problem(lab)}
  </div>`;
}

export function progress({ opening }: Lab): unknown {
  if (!opening) return nothing;
  return html`<div class="row message">Reading ${opening.name}
    <progress aria-label="Reading the file" value=${opening.progress ?? nothing}></progress>
    <button @click=${() => opening.control.abort()}>Cancel</button></div>`;
}

/** A refusal that no control on show has a place for. */
export function problem({ problem, view }: Lab): unknown {
  const isBesideControl = view?.description.controls.some(({ key, group }) => key === problem?.key && group);
  return problem && !isBesideControl ? html`<p class="message wrong" role="alert">${problem.message}</p>` : nothing;
}

export function messages(lab: Lab, { description, snapshot }: View): TemplateResult {
  const notices = [...description.notices, lab.note ?? []].flat().join(' ');
  const match = snapshot.matched
    ? '✓ Reproduced: these weights match the link’s fingerprint, bit for bit.'
    : '✗ Not reproduced: these weights differ from the link’s fingerprint. The link may have been edited, or its data differs.';
  // While a tool is open the reader is looking at it, so progress and refusals appear there.
  return html`${lab.tool ? nothing : [progress(lab), problem(lab)]}
    ${notices ? html`<p class="message">${notices}</p>` : nothing}
    ${snapshot.matched === undefined ? nothing : html`<p class="message ${snapshot.matched ? '' : 'wrong'}" role="status">${match}</p>`}`;
}
