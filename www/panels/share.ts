// The link to this moment, exports, and the way to the embed builder.

import { html, nothing } from 'lit';
import type { View } from '../client/simulation.ts';
import { homeOf, shared } from '../element/home.ts';
import type { Lab } from '../element/lab.ts';
import { beside, type Figure, grouped, largest, stack, text } from '../figures/marks.ts';
import { chartsFigure, dressedLike, sidesInWords, weightsFigure } from '../figures/run.ts';
import { legend } from '../figures/weights.ts';
import { EmbedBuilder } from '../widgets/embed.ts';
import { Outbox } from '../widgets/outbox.ts';
import { printed } from '../widgets/print.ts';
import type { Tool } from './tools.ts';

function printedRun(view: View, heading?: string): Figure {
  const { snapshot, description } = view;
  const words: Figure = (_, { ink, muted }) => {
    const verdict = text(0, heading ? 36 : 16, snapshot.score.verdict, ink, { size: heading ? 16 : 19, bold: true });
    return heading ? { height: 40, marks: [text(0, 12, heading, muted), verdict] } : { height: 20, marks: [verdict] };
  };
  return stack(
    [words, weightsFigure(view), legend(largest(snapshot.weights), description.signed), chartsFigure(view)],
    12,
  );
}

function forPrint(view: View, pinned?: View): Figure {
  if (!pinned) return printedRun(view);
  const [before, now] = sidesInWords(view.description);
  return beside([printedRun(dressedLike(view, pinned), `Pinned: ${before}`), printedRun(view, `Now: ${now}`)], 40, 0);
}

export class ShareTool implements Tool {
  private readonly lab: Lab;
  private readonly outbox: Outbox;
  private readonly embed: EmbedBuilder;
  private toCopy = false;

  constructor(lab: Lab) {
    this.lab = lab;
    this.outbox = new Outbox(lab);
    this.embed = new EmbedBuilder(lab);
  }

  /** Only a run at rest has a fingerprint. */
  enter(): void {
    this.toCopy = true;
    if (this.lab.view?.snapshot.playing) void this.lab.act('pause');
  }

  private async saveFigure(view: View, format: 'png' | 'svg'): Promise<void> {
    const { step, share, link } = view.snapshot;
    const caption = [
      `Hebb Lab, step ${grouped(step)} of ${grouped(view.description.steps)}.`,
      shared(this.lab, share ?? link),
    ];
    await this.lab.attempt(async () =>
      this.outbox.save(
        `figure.${format}`,
        await printed(forPrint(view, this.lab.pinned?.simulation.view), caption, 960)[format](),
      ),
    );
  }

  private async open(): Promise<void> {
    const { value } = this.lab.host.renderRoot.querySelector('.open input') as HTMLInputElement;
    // A mistyped link is refused here, so that it does not cost the present run.
    if (!value.trim() || !(await this.lab.attempt(() => this.lab.simulation.ask('edit', value, [])))) return;
    this.lab.movedOn = true;
    await this.lab.load(value);
  }

  render(view: View): unknown {
    const { lab, outbox } = this;
    const link = view.snapshot.share && shared(lab, view.snapshot.share);
    if (link && this.toCopy) {
      this.toCopy = false;
      void outbox.copy(link);
    }
    const files = [
      ['weights.csv', 'Weights (CSV)'],
      ['weights.npy', 'Weights (.npy)'],
      ['curves.csv', 'Curves (CSV)'],
    ] as const;
    const where = homeOf(lab)
      ? ''
      : 'This copy has no web address, so these are bare keys: paste them into “Open link” in any Hebb Lab.';
    // A sandbox without allow-forms never fires submit, so the box is not a form.
    const enter = (event: KeyboardEvent): unknown => event.key === 'Enter' && this.open();
    return html`<div class="columns">
        <div><h2>Link to this moment</h2>
          ${link ? outbox.copyable('Link to this moment', link, 3) : html`<p>The link appears when the run is at rest.</p>`}
          <p class="hint">Whoever opens it gets the same weights, and is told whether they matched. ${where}</p></div>
        <div><h2>Save</h2>
          <div class="row">
            <button @click=${() => this.saveFigure(view, 'png')}>Figure (PNG)</button>
            <button @click=${() => this.saveFigure(view, 'svg')}>Figure (SVG)</button>
            ${files.map(([name, label]) => html`<button @click=${() => outbox.export(name)}>${label}</button>`)}
            ${view.description.table ? html`<button @click=${() => outbox.export('projection.csv')}>Projection (CSV)</button>` : nothing}
          </div>${outbox.render()}
          <h2>Open link</h2>
          <div class="row open"><input aria-label="A link to open" placeholder="Paste a link or its keys" @keydown=${enter}>
            <button @click=${() => this.open()}>Open</button></div></div>
      </div>
      ${this.embed.render(view)}`;
  }
}
