// Re-runs a class's links.

import { html, nothing, type TemplateResult } from 'lit';
import type { Checked } from '#wasm';
import type { Lab } from '../element/lab.ts';
import { Batch } from '../widgets/batch.ts';
import { fieldOf } from '../widgets/controls.ts';
import { Outbox } from '../widgets/outbox.ts';
import type { Tool } from './tools.ts';

const MOST_SHOWN = 500;

export class CheckTool implements Tool {
  private readonly lab: Lab;
  private readonly batch: Batch;
  private readonly outbox: Outbox;
  private list = '';
  private header = '';
  private rows: Checked[] = [];

  constructor(lab: Lab) {
    this.lab = lab;
    this.batch = new Batch(lab);
    this.outbox = new Outbox(lab);
  }

  stop(): void {
    this.batch.cancel();
  }

  private async check(): Promise<void> {
    const [header, lines] = await this.lab.simulation.ask('planCheck', this.list);
    const rows: Checked[] = [];
    [this.header, this.rows] = [header, rows];
    await this.batch.run({
      count: lines.length,
      prepare: (channel) => channel.supplyFootage(),
      async job(channel, index) {
        rows[index] = await channel.call('checkLine', ...lines[index]);
      },
    });
  }

  private row({ line, label, link, verdict, matched, error }: Checked): TemplateResult {
    const match = { true: '✓ matches', false: '✗ differs', undefined: error ? '' : 'none given' }[`${matched}`];
    return html`<tr><td>${line}</td><td>${label}</td>
      <td class=${error ? 'wrong' : ''}>${error ?? html`<button class="title" @click=${() => this.lab.visit(link)}>${verdict}</button>`}</td>
      <td class=${matched === false ? 'wrong' : ''}>${match}</td></tr>`;
  }

  render(): unknown {
    const write = (event: Event): void => {
      this.list = fieldOf(event).value;
    };
    const save = (): void => this.outbox.save('check.csv', this.header + this.rows.map(({ csv }) => csv).join(''));
    return html`<div class="stack"><p class="about">Paste shared links, one a line, with or without a name beside each. A matching
        fingerprint proves the result, not who made it.</p>
      <textarea rows="5" aria-label="Links to check" .value=${this.list} @input=${write}></textarea>
      <div class="row"><button class="primary" @click=${() => this.lab.attempt(() => this.check())}>Run them all</button>
        ${this.rows.length > 0 ? html`<button @click=${save}>Save as CSV</button>` : nothing}${this.batch.render()}</div></div>
      ${this.outbox.render()}
      ${
        this.rows.length > 0
          ? html`<table class="checked"><tr><th>Line</th><th>Name</th><th>Result</th><th>Fingerprint</th></tr>
              ${this.rows.slice(0, MOST_SHOWN).flatMap((row) => this.row(row))}</table>`
          : nothing
      }
      ${this.rows.length > MOST_SHOWN ? html`<p class="hint">The first ${MOST_SHOWN} are shown; the CSV has them all.</p>` : nothing}`;
  }
}
