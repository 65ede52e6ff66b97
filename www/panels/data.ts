// What the network learns from: shipped data, or the user's own file.

import { html, nothing, type TemplateResult } from 'lit';
import type { TableView } from '#wasm';
import { keyValue } from '../figures/run.ts';
import { checkbox, choice, filePicker, keyChoice } from '../widgets/controls.ts';
import { Outbox } from '../widgets/outbox.ts';
import type { Lab, Panel } from './contract.ts';

const SHIPPED = [
  ['bars', 'Bars'],
  ['trees', 'Trees (video)'],
  ['penguins', 'Penguins (table)'],
];
const CREDITS: Record<string, string> = {
  trees: 'A simulated pan across a forest panorama by Greg Zaal (CC0). It stands in for the paper’s film.',
  penguins: 'The Palmer penguins: Horst, Hill and Gorman, from Palmer Station LTER (CC0).',
};

function columns(lab: Lab, { columns, report, colour }: TableView): TemplateResult {
  const use = (index: number, on: boolean): unknown => lab.run.act('toggle', 'columns', `${index + 1}`, on);
  const colourBy = (value: string): unknown => lab.run.set('colour', value);
  const colours = [['none', 'nothing'], ...columns.map(({ name }, k) => [`${k + 1}`, name])];
  return html`<div><h2>What was read</h2>
    ${report.map((sentence) => html`<p>${sentence}</p>`)}
    <div class="row scrolls" role="group" aria-label="Columns to use">
      ${columns.map(({ name, used, numeric }, k) => (numeric ? checkbox(name, used, (on) => use(k, on)) : nothing))}
    </div>
    ${choice('Colour by', colours, colour === undefined ? 'none' : `${colour + 1}`, colourBy)}
  </div>`;
}

export function dataPanel(lab: Lab): Panel {
  const outbox = new Outbox(lab);
  const paste = (event: ClipboardEvent): void => {
    const [file] = event.clipboardData?.files ?? [];
    const text = event.clipboardData?.getData('text');
    event.preventDefault();
    // A spreadsheet puts a picture of its cells on the clipboard too, so text comes first.
    if (text || file) void lab.run.openFile(text ? new File([text], 'pasted.csv') : file);
  };
  const savedFrames = (): TemplateResult =>
    html`<p>Browsers may decode one video differently. The saved frames give this run anywhere.</p>
      <div class="row"><button @click=${() => outbox.export('frames.y4m')}>Save the frames</button></div>
      ${outbox.render()}`;
  return {
    render({ description }) {
      const { file, table } = description;
      const data = keyValue(description, 'data');
      const source = ([value, name]: string[]): TemplateResult =>
        html`<button aria-pressed=${value === data} @click=${() => lab.run.set('data', value)}>${name}</button>`;
      return html`<div class="columns">
        <div><h2>Learn from</h2>
          <div class="row">${[...SHIPPED, ...(file ? [file] : [])].map(source)}</div>
          <p class="hint">${CREDITS[data] ?? nothing}</p>
          ${keyChoice(lab, 'scale')}
          <h2>Your own file</h2>
          <p>Drop a table (CSV, TSV), a video (MP4, WebM, MOV), a photograph or saved frames on the figure.
            It never leaves this browser.</p>
          <div class="row">${filePicker(lab, 'Choose a file')}
            <input aria-label="Paste a table here" placeholder="or paste a table here" @paste=${paste}></div>
          ${data === 'video' ? savedFrames() : nothing}
        </div>
        ${table ? columns(lab, table) : nothing}
      </div>`;
    },
  };
}
