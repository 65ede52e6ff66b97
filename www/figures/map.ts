// The phase map. A cell is split into a stripe for each seed, so that mixed outcomes show as mixed.

import type { Cell, Outcome, SweepPlan } from '#wasm';
import { Coverage } from './coverage.ts';
import {
  type Box,
  brief,
  cells,
  type Drawing,
  type Figure,
  hex,
  LETTER,
  type Mark,
  type Region,
  rect,
  text,
} from './marks.ts';
import { type BriefRow, byOutcome, colourOf, namesOf, runsOf, sign } from './outcomes.ts';
import { DARK, LIGHT, type Scale, scaleTo, type Theme } from './theme.ts';

/** Cells of fewer pixels than this have no room for a sign, and are drawn together as one bitmap. */
const SMALL_CELL = 8;

const numberOf = (colour: string): number => Number.parseInt(colour.slice(1), 16);

/** A cell's region. There may be 65,536, so a label is written only when it is read. */
class CellRegion implements Region {
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;
  private readonly cell: Cell;
  private readonly describe: (cell: Cell) => string;

  constructor({ x, y, width, height }: Box, cell: Cell, describe: (cell: Cell) => string) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
    this.cell = cell;
    this.describe = describe;
  }

  get label(): string {
    return this.describe(this.cell);
  }
}

const [LEFT, TOP] = [48, 24];

/** A map at one width and in one theme. It keeps what it has drawn of each cell, and redraws only those that change. */
class MapDrawer {
  private readonly plan: SweepPlan;
  private readonly rows: BriefRow[];
  private readonly measure?: string;
  private readonly width: number;
  private readonly theme: Theme;
  private readonly coverage: Coverage;
  /** Each axis's name and values. */
  private readonly axes: { name: string; values: string[] }[];
  private readonly each: { width: number; height: number };
  private readonly regions: Region[];
  /** Small cells share a bitmap, in which each has `bands` rows of pixels. Others have marks of their own. */
  private readonly bitmap?: { colours: Uint32Array; bands: number };
  private readonly marks: Mark[][] = [];
  private readonly seen = new Set<Outcome>();
  /** The measure's least and most. */
  private range = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  private scale: Scale = () => 0;
  private last?: Drawing;

  constructor(
    plan: SweepPlan,
    rows: BriefRow[],
    measure: string | undefined,
    filling: boolean,
    width: number,
    theme: Theme,
  ) {
    [this.plan, this.rows, this.measure, this.width] = [plan, rows, measure, width];
    this.coverage = new Coverage(plan, filling);
    this.axes = [0, 1].map((k) => ({ name: plan.axes[k]?.[0].label ?? '', values: plan.axes[k]?.[1] ?? [''] }));
    const across = (Math.min(width, 640) - LEFT - 12) / this.axes[0].values.length;
    this.each = { width: across, height: Math.min(across, 40, 440 / this.axes[1].values.length) };
    this.theme = theme;
    if (this.each.height < SMALL_CELL) {
      const bands = Math.min(plan.seeds, Math.ceil(this.each.height));
      this.bitmap = { colours: new Uint32Array(plan.cells.length * bands).fill(numberOf(theme.blank)), bands };
      // A host's ink may be any CSS colour, and a bitmap needs one in hexadecimal.
      this.theme = { ...theme, ink: (theme.paper === DARK.paper ? DARK : LIGHT).ink };
    }
    const describe = (cell: Cell): string => this.describe(cell);
    this.regions = plan.cells.map((cell) => new CellRegion(this.boxAt(cell.index), cell, describe));
  }

  draw(): Drawing {
    const { plan, rows, bitmap, axes, each, range, seen } = this;
    const [changed, kinds] = [this.coverage.look(rows), seen.size];
    for (const [{ index }] of changed) for (const row of runsOf(plan, rows, index)) this.note(row);
    const isRescaled = this.range !== range;
    if (isRescaled) this.scale = scaleTo(this.range[1] - this.range[0], this.theme);
    for (const [cell, places] of isRescaled ? new Coverage(plan, this.coverage.filling).look(rows) : changed)
      this.drawCell(cell, places);

    const whole = { x: LEFT, y: TOP, width: each.width * axes[0].values.length, height: this.bottom - TOP };
    const picture = bitmap && [cells(whole, axes[0].values.length, bitmap.colours, (colour) => colour)];
    const key = this.key();
    const marks = [...(picture ?? this.marks.flat()), ...this.ticks(), ...key.marks];
    // A legend that has changed cannot be painted over.
    const over = isRescaled || seen.size > kinds ? undefined : this.last?.marks;
    const patch = over && {
      over,
      marks: picture ?? changed.flatMap(([, places]) => places.flatMap((place) => this.marks[place])),
    };
    this.last = { height: key.height, marks, regions: this.regions, patch };
    return this.last;
  }

  private get bottom(): number {
    return TOP + this.each.height * this.axes[1].values.length;
  }

  private boxAt(place: number): Box {
    const [up, { width, height }] = [this.axes[1].values.length, this.each];
    return { x: LEFT + Math.floor(place / up) * width, y: this.bottom - ((place % up) + 1) * height, width, height };
  }

  private note({ score: { outcome, measures } }: BriefRow): void {
    this.seen.add(outcome);
    const [value, [least, most]] = [measures[this.measure ?? ''], this.range];
    if (value !== undefined && (value < least || value > most))
      this.range = [Math.min(least, value), Math.max(most, value)];
  }

  private fillOf(outcome: Outcome, value?: number): string {
    const isShaded = outcome === 'learned' && value !== undefined;
    return isShaded ? hex(this.scale(value - this.range[0])) : colourOf(outcome, this.theme);
  }

  /** A cell's runs share its height from the bottom up. In the other places that it covers, it is paler. */
  private drawCell({ index }: Cell, places: number[]): void {
    const { bitmap, theme, axes } = this;
    const found = runsOf(this.plan, this.rows, index);
    const groups = found.length > 1 ? byOutcome(this.plan, found) : [found];
    const fills = groups.flat().map(({ score }) => this.fillOf(score.outcome, score.measures[this.measure ?? '']));
    if (bitmap) {
      const [across, up] = [axes[0].values.length, axes[1].values.length];
      for (let band = 0; band < bitmap.bands; band++) {
        const colour = numberOf(fills[Math.floor((band * fills.length) / bitmap.bands)]);
        for (const place of places)
          bitmap.colours[((up - (place % up)) * bitmap.bands - 1 - band) * across + Math.floor(place / up)] = colour;
      }
      return;
    }
    for (const place of places) {
      const box = this.boxAt(place);
      this.marks[place] = [rect(box, { fill: theme.paper }), rect(box, { fill: fills[0], opacity: 0.55 })];
    }
    const box = this.boxAt(index);
    const stripe = box.height / fills.length;
    const marks = fills.flatMap((fill, k) =>
      fill === fills[k - 1] ? [] : rect({ ...box, height: box.height - k * stripe }, { fill }),
    );
    let edge = box.y + box.height;
    for (const group of groups) {
      edge -= group.length * stripe;
      marks.push(...sign(group[0].score.outcome, { ...box, y: edge, height: group.length * stripe }, theme));
    }
    this.marks[index] = [...marks, rect(box, { stroke: theme.paper })];
  }

  private describe({ index, x, y }: Cell): string {
    const [across, up] = this.axes;
    const groups = byOutcome(this.plan, runsOf(this.plan, this.rows, index));
    const counts = groups.map((group) => `${group.length} ${namesOf(this.plan, group[0].score.outcome).name}`);
    const settings = `${across.name} ${across.values[x]}${up.name && `, ${up.name} ${up.values[y]}`}`;
    return `${settings}: ${counts.join(', ') || 'not run yet'}`;
  }

  private ticks(): Mark[] {
    const {
      each,
      bottom,
      theme,
      axes: [across, up],
    } = this;
    const every = (room: number, values: string[], tick: (value: string, k: number) => Mark): Mark[] =>
      values.flatMap((value, k) => (k % Math.ceil(room) > 0 ? [] : tick(value, k + 0.5)));
    return [
      ...(up.name ? [text(0, 12, `↑ ${up.name}`, theme.ink, { bold: true })] : []),
      ...every(48 / each.width, across.values, (value, k) =>
        text(LEFT + k * each.width, bottom + 15, value, theme.muted, { anchor: 'middle', size: 11 }),
      ),
      ...every(22 / each.height, up.values, (value, k) =>
        text(LEFT - 5, bottom - k * each.height + 4, value, theme.muted, { anchor: 'end', size: 11 }),
      ),
      text(LEFT + across.values.length * each.width, bottom + 33, `${across.name} →`, theme.ink, {
        anchor: 'end',
        bold: true,
      }),
    ];
  }

  private key(): Drawing {
    const [{ theme, range }, marks]: [MapDrawer, Mark[]] = [this, []];
    let [x, y] = [0, this.bottom + 46];
    const entry = (label: string, outcome: Outcome, value?: number): void => {
      if (x + 22 + label.length * LETTER > this.width) [x, y] = [0, y + 22];
      const box = { x, y, width: 16, height: 16 };
      marks.push(rect(box, { fill: this.fillOf(outcome, value) }), ...sign(outcome, box, theme));
      marks.push(text(x + 21, y + 12, label, theme.ink));
      x += 34 + label.length * LETTER;
    };
    for (const { outcome, name } of this.plan.outcomes) {
      if (outcome === 'learned' && range[0] <= range[1])
        for (const end of range) entry(`${this.measure} ${brief(end)}`, outcome, end);
      else if (this.seen.has(outcome)) entry(name, outcome);
    }
    return { height: y + 18, marks };
  }
}

/**
 * Draws `rows` as they stand each time. With a `measure`, sound runs are shaded by it. The regions are in the order of
 * `plan.cells`.
 */
export function phaseMap(plan: SweepPlan, rows: BriefRow[], measure?: string, filling = false): Figure {
  let kept: { key: string; drawer: MapDrawer } | undefined;
  return (width, theme) => {
    const key = `${width} ${theme.ink} ${theme.paper}`;
    if (kept?.key !== key) kept = { key, drawer: new MapDrawer(plan, rows, measure, filling, width, theme) };
    return kept.drawer.draw();
  };
}
