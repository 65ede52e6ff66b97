// A figure on a canvas that fills its width. Its regions can be picked by pointer or by arrow keys.

import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { paint } from '../figures/canvas.ts';
import { type Figure, type Region, rect } from '../figures/marks.ts';
import { DARK, LIGHT } from '../figures/theme.ts';

export interface Picking {
  /** `dragged` is true for each further region that a stroke crosses. */
  pick(region: number, dragged: boolean): void;
  /** Whether a stroke draws, rather than scrolling the page. */
  strokes?: boolean;
  /** Whether to write out the region that is pointed at. */
  captioned?: boolean;
}

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

class Plot extends LitElement {
  static override properties = { figure: {}, dark: {}, alt: {}, picking: {}, cursor: { state: true } };
  declare figure: Figure;
  declare dark: boolean;
  declare alt: string;
  declare picking: Picking | undefined;
  declare cursor: number | undefined;
  private regions: Region[] = [];
  private frame = 0;
  private width = 0;
  private readonly observer = new ResizeObserver(() => this.width !== this.clientWidth && this.updated());

  override createRenderRoot(): this {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.observer.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.observer.disconnect();
  }

  override render(): TemplateResult {
    if (!this.picking) return html`<canvas role="img" height="0" aria-label=${this.alt}></canvas>`;
    const { strokes, captioned } = this.picking;
    const pointed = this.regions[this.cursor ?? -1]?.label ?? nothing;
    return html`<canvas role="application" height="0" tabindex="0" class=${strokes ? 'strokes' : 'picks'}
        aria-label="${this.alt} Arrow keys move and Enter picks."
        @keydown=${this.key} @pointerdown=${this.point} @pointermove=${this.point} @click=${this.point}
        @pointerleave=${this.leave} @blur=${this.leave}></canvas>
      <p class=${captioned ? 'hint pointed' : 'unseen'} aria-live="polite">${pointed}</p>`;
  }

  override updated(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const [canvas, theme] = [this.querySelector('canvas'), this.dark ? DARK : LIGHT];
    this.width = this.clientWidth;
    if (!canvas || this.width < 20) return;
    const { color: ink, fontFamily } = getComputedStyle(this);
    const drawing = this.figure(this.width, { ...theme, ink });
    this.regions = drawing.regions ?? [];
    const pointed = this.regions[this.cursor ?? -1];
    if (pointed)
      drawing.marks.push(rect(pointed, { stroke: theme.paper, weight: 5 }), rect(pointed, { stroke: ink, weight: 2 }));
    paint(canvas, drawing, this.width, devicePixelRatio, fontFamily);
    canvas.style.cssText = `width: ${canvas.width / devicePixelRatio}px; height: ${canvas.height / devicePixelRatio}px`;
  }

  private leave(): void {
    this.cursor = undefined;
  }

  private point({ type, offsetX, offsetY, buttons }: PointerEvent): void {
    const region = this.regions.findIndex(
      ({ x, y, width, height }) => offsetX >= x && offsetX < x + width && offsetY >= y && offsetY < y + height,
    );
    const dragged = type === 'pointermove' && buttons === 1 && region !== this.cursor;
    const picked = this.picking?.strokes ? type === 'pointerdown' || dragged : type === 'click';
    this.cursor = region < 0 ? undefined : region;
    if (picked && region >= 0) this.picking?.pick(region, dragged);
  }

  private key(event: KeyboardEvent): void {
    const [direction, from] = [ARROWS[event.key], this.regions[this.cursor ?? -1]];
    if (!direction && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (!from) this.cursor = 0;
    else if (!direction) this.picking?.pick(this.cursor ?? 0, false);
    else {
      // The nearest region that way, counting sideways distance threefold.
      const distances = this.regions.map(({ x, y }) => {
        const [dx, dy] = [x - from.x, y - from.y];
        const ahead = dx * direction[0] + dy * direction[1];
        return ahead > 0.01 ? ahead + 3 * Math.abs(dx * direction[1] + dy * direction[0]) : Number.POSITIVE_INFINITY;
      });
      const least = distances.reduce((a, b) => Math.min(a, b));
      if (Number.isFinite(least)) this.cursor = distances.indexOf(least);
    }
  }
}

if (!customElements.get('hebb-plot')) customElements.define('hebb-plot', Plot);

interface Options extends Partial<Picking> {
  /** If given, the figure is redrawn only when one of these changes. */
  on?: unknown[];
}

export function plot(
  { dark }: { dark: boolean },
  figure: Figure,
  alt: string,
  { on, pick, ...how }: Options = {},
): unknown {
  const draw = (): TemplateResult =>
    html`<hebb-plot .figure=${figure} .dark=${dark} .alt=${alt} .picking=${pick && { pick, ...how }}></hebb-plot>`;
  return on ? guard([...on, dark], draw) : draw();
}
