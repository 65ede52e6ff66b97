// The ends of a table's file as a grid. What was left out is greyed, and one click overrules that.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Glimpse, GlimpsedColumn, GlimpsedLine } from '#wasm';
import type { Lab } from '../panels/contract.ts';
import { checkbox, fieldOf } from './controls.ts';

export function grid({ run }: Lab, { columns, lines, own }: Glimpse): TemplateResult {
  const toggle = (key: string, item: number) => (on: boolean) => run.act('toggle', key, `${item}`, on);
  const classes = (why?: string, gap = false): string => `${why ? 'out' : ''} ${gap ? 'gap' : ''}`;
  const heading = ({ number, name, numeric, why, gap }: GlimpsedColumn): TemplateResult =>
    html`<th scope="col" class=${classes(why, gap)}>${checkbox(name, !why, toggle('columns', number), !numeric)}
      <small>${why ?? number}</small></th>`;
  const box = (key: string, label: string, line: number, on: boolean): TemplateResult =>
    html`<td><label class="checkbox"><input type="checkbox" aria-label="Line ${line} is ${label}" .checked=${live(on)}
      @change=${(event: Event) => toggle(key, line)(fieldOf(event).checked)}></label></td>`;
  const row = ({ number, cells, header, case: isCase, why, gap }: GlimpsedLine): TemplateResult =>
    html`<tr class=${classes(header ? undefined : why, gap)}><th scope="row">${number} <small>${why}</small></th>
      ${own ? [box('header', 'a header', number, header), box('rows', 'a case', number, isCase)] : nothing}
      ${cells.map((cell, k) => html`<td class=${classes(columns[k].why, columns[k].gap)}>${cell}</td>`)}</tr>`;
  return html`<div class="grid" tabindex="0" role="group" aria-label="The file’s first and last lines"><table>
    <tr><th scope="col">Line</th>${own ? html`<th scope="col">Header</th><th scope="col">Case</th>` : nothing}
      ${columns.map(heading)}</tr>
    ${lines.map(row)}
  </table></div>`;
}
