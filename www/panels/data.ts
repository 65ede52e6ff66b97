// What the network learns from: shipped data, or the user's own file.

import { html, nothing, type TemplateResult } from 'lit';
import type { Description, Glimpse, TableView } from '#wasm';
import { choice, control, controlOf, fieldOf, filePicker, keyChoice } from '../widgets/controls.ts';
import { ownFootage } from '../widgets/footage.ts';
import { grid } from '../widgets/grid.ts';
import { Outbox } from '../widgets/outbox.ts';
import { pasteBox } from '../widgets/paste.ts';
import type { Lab, Panel } from './contract.ts';

function reading(lab: Lab, { columns, report, colour }: TableView, glimpse: Glimpse): TemplateResult {
  const { run } = lab;
  const colourBy = (value: string): unknown => run.set('colour', value);
  const colours = [['none', 'nothing'], ...columns.map(({ name }, k) => [`${k + 1}`, name])];
  const across = columns.length >= 16 ? controlOf(lab, 'across') : undefined;
  return html`<div><h2>What was read</h2>
    <p>${report.join(' ')}</p>
    <div class="row">${keyChoice(lab, 'scale')}
      ${choice('Colour by', colours, colour === undefined ? 'none' : `${colour + 1}`, colourBy)}</div>
    <div class="row"><label class="choice">Columns<input .value=${run.drafts.get('columns') ?? glimpse.used}
        @change=${(event: Event) => run.set('columns', fieldOf(event).value)}></label>
      <button @click=${() => run.act('guessAgain')}>Back to the guesses</button></div>
    ${across && control(lab, across, 'data')}
  </div>`;
}

export function dataPanel(lab: Lab): Panel {
  const outbox = new Outbox(lab);
  let asked: Description | undefined;
  let glimpse: Glimpse | undefined;
  return {
    changed({ description }) {
      if (asked === description) return;
      asked = description;
      const show = (answer?: Glimpse): void => {
        glimpse = answer;
        lab.update();
      };
      lab.run.ask('glimpse').then(show, () => show());
    },

    render({ description }) {
      const { file, table, shipped } = description;
      const data = controlOf(lab, 'data');
      const source = ([word, name]: string[]): TemplateResult =>
        html`<button aria-pressed=${word === data?.value} @click=${() => lab.run.set('data', word)}>${name}</button>`;
      return html`<div class="columns">
          <div><h2>Learn from</h2>
            <div class="row">${[...shipped, ...(file ? [file] : [])].map(source)}</div>
            <p class="hint">${data?.help}</p>
            <h2>Your own file</h2>
            <p>Drop a table (CSV, TSV, ARFF), a picture, a video (MP4, WebM, MOV) or saved frames on the figure.
              It never leaves this browser.</p>
            <div class="row">${filePicker(lab, 'Choose a file')}${pasteBox(lab)}</div>
            ${ownFootage(lab, description, outbox)}
          </div>
          ${table && glimpse ? reading(lab, table, glimpse) : nothing}
        </div>
        ${table && glimpse ? grid(lab, glimpse) : nothing}`;
    },
  };
}
