// Show the network an input of one's own. Nothing is learned.

import { html, nothing, type TemplateResult } from 'lit';
import type { Description, Trace } from '#wasm';
import type { View } from '../client/simulation.ts';
import { loopKey, loopLegend, phase } from '../widgets/loop.ts';
import type { Lab, Panel } from './contract.ts';

type Band = [number, number];

function pixelsOf([from, before]: Band, horizontal: boolean, side: number): number[] {
  const across = (n: number): number => (horizontal ? Math.floor(n / side) : n % side);
  return Array.from({ length: side * side }, (_, n) => n).filter((n) => from <= across(n) && across(n) < before);
}

export class PokePanel implements Panel {
  private readonly lab: Lab;
  private input = new Float32Array();
  /** The kind and shape of data that the input was made for. */
  private kind = '';
  private trace?: Trace;
  /** What the present stroke writes: 1, or 0 if it began on a lit pixel. */
  private ink = 1;
  private samplesShown = 0;

  constructor(lab: Lab) {
    this.lab = lab;
  }

  changed({ description }: View): void {
    const kind = JSON.stringify([description.family, description.shape, description.bands]);
    if (kind !== this.kind) this.begin(description);
    this.kind = kind;
    void this.respond();
  }

  private async respond(): Promise<void> {
    const { kind, lab } = this;
    const trace = await lab.run.ask('respond', this.input).catch(() => undefined);
    this.trace = this.kind === kind ? trace : undefined;
    lab.update();
  }

  private paint(pixels: Iterable<number>, value: (pixel: number) => number): void {
    for (const pixel of pixels) this.input[pixel] = value(pixel);
    this.lab.update();
    void this.respond();
  }

  /** For bars, one of each orientation, so that a suppressed one shows at once. */
  private begin({ samples, bands, shape }: Description): void {
    this.input = samples[0].map((value) => (bands.length > 0 ? 0 : value));
    this.trace = undefined;
    if (bands.length === 0) return;
    const [row, column] = [bands[bands.length >> 2], bands[bands.length - 1 - (bands.length >> 2)]];
    const lit = [...pixelsOf(row, true, shape.width), ...pixelsOf(column, false, shape.width)];
    for (const pixel of lit) this.input[pixel] = 1;
  }

  private bars({ bands, shape }: Description): TemplateResult[] {
    const [rows, columns] = [true, false].map((horizontal) =>
      bands.map((band) => pixelsOf(band, horizontal, shape.width)),
    );
    const isOn = (bar: number[]): boolean => bar.every((pixel) => this.input[pixel] === 1);
    // Taking a bar away leaves whole the ones that cross it.
    const toggle = (bar: number[]): void => {
      const others = new Set([...rows, ...columns].filter((other) => other !== bar && isOn(other)).flat());
      const wasOn = isOn(bar);
      const covered = bar.every((pixel) => others.has(pixel));
      this.paint(bar, (pixel) => Number(!wasOn || (!covered && others.has(pixel))));
    };
    const button = (name: string, bar: number[], k: number): TemplateResult =>
      html`<button aria-label="${name} ${k + 1}" aria-pressed=${isOn(bar)}
        @click=${() => toggle(bar)}>${k + 1}</button>`;
    return Object.entries({ Row: rows, Column: columns }).map(
      ([name, bars]) =>
        html`<div class="row bars"><span>${name}s</span>${bars.map((bar, k) => button(name, bar, k))}</div>`,
    );
  }

  render(view: View): unknown {
    const { lab } = this;
    const { description } = view;
    const hasBars = description.bands.length > 0;
    const pick = (pixel: number, dragged: boolean): void => {
      if (!dragged) this.ink = Number(this.input[pixel] !== 1);
      this.paint([pixel], () => this.ink);
    };
    const sample = (): void => {
      const values = description.samples[this.samplesShown++ % description.samples.length];
      this.paint(values.keys(), (pixel) => values[pixel]);
    };
    const trace = this.trace?.outputs.length === description.outputs ? this.trace : undefined;
    const share = trace?.unexplained;
    const drawing = { pick, strokes: true };
    return html`<div class="columns poke">
      <div>
        <p class="about">Draw on the input${hasBars ? ', or switch bars on and off' : ''}.
          The weights stay as they are.</p>
        ${hasBars ? this.bars(description) : nothing}
        <div class="row"><button @click=${() => this.paint(this.input.keys(), () => 0)}>Clear</button>
          <button @click=${sample}>A sample input</button></div>
        <p class="verdict" role=${view.snapshot.playing ? nothing : 'status'}>
          ${share === undefined ? '' : `${Math.round(100 * share)}% of this input is left unexplained`}</p>
        ${trace && loopLegend(lab, trace)}
        ${trace && loopKey(view, trace)}
      </div>
      <ol class="loop">
        ${trace && view.description.response.map((each, k) => phase(lab, view, trace, each, k ? undefined : drawing))}
      </ol>
    </div>`;
  }
}
