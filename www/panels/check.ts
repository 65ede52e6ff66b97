// Re-runs a class's links.

import { html, nothing, type TemplateResult } from 'lit';
import type { Checked } from '#wasm';
import { Batch } from '../widgets/batch.ts';
import { fieldOf } from '../widgets/controls.ts';
import { Outbox } from '../widgets/outbox.ts';
import type { Lab, Panel } from './contract.ts';

const MOST_SHOWN = 500;

export class CheckPanel implements Panel {
  private readonly lab: Lab;
  private readonly batch: Batch;
  private readonly outbox: Outbox;
  private list = '';
  private header = '';
  /** Each line's result, and a word on its fingerprint. Lines not yet run leave holes. */
  private rows: [Checked, string][] = [];

  constructor(lab: Lab) {
    this.lab = lab;
    this.batch = new Batch(lab);
    this.outbox = new Outbox(lab);
  }

  stop(): void {
    this.batch.cancel();
  }

  private async check(): Promise<void> {
    const [header, lines] = await this.lab.run.ask('planCheck', this.list);
    const rows: CheckPanel['rows'] = [];
    [this.header, this.rows] = [header, rows];
    await this.batch.run({
      count: lines.length,
      prepare: (channel) => channel.supplyFootage(),
      async job(channel, index) {
        rows[index] = await channel.call('checkLine', ...lines[index]);
      },
    });
  }

  private row([{ line, label, link, verdict, matched, error }, match]: [Checked, string]): TemplateResult {
    const result = error ?? html`<button class="title" @click=${() => this.lab.visit(link)}>${verdict}</button>`;
    return html`<tr><td>${line}</td><td>${label}</td>
      <td class=${error ? 'wrong' : ''}>${result}</td>
      <td class=${matched === false ? 'wrong' : ''}>${match}</td></tr>`;
  }

  private table(): TemplateResult {
    const more = html`<p class="hint">The first ${MOST_SHOWN} are shown; the CSV has them all.</p>`;
    return html`<table class="checked"><tr><th>Line</th><th>Name</th><th>Result</th><th>Fingerprint</th></tr>
        ${this.rows.slice(0, MOST_SHOWN).flatMap((row) => this.row(row))}</table>
      ${this.rows.length > MOST_SHOWN ? more : nothing}`;
  }

  render(): unknown {
    const write = (event: Event): void => {
      this.list = fieldOf(event).value;
    };
    const check = (): unknown => this.lab.run.attempt(() => this.check());
    const save = (): void => this.outbox.save('check.csv', this.header + this.rows.map(([{ csv }]) => csv).join(''));
    const hasRows = this.rows.length > 0;
    return html`<div class="stack"><p class="about">Paste shared links, one a line, with or without a name beside each.
        A matching fingerprint proves the result, not who made it.</p>
      <textarea rows="5" aria-label="Links to check" .value=${this.list} @input=${write}></textarea>
      <div class="row"><button class="primary" @click=${check}>Run them all</button>
        ${hasRows ? html`<button @click=${save}>Save as CSV</button>` : nothing}${this.batch.render()}</div></div>
      ${this.outbox.render()}
      ${hasRows ? this.table() : nothing}`;
  }
}
