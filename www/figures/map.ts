// The phase map. A cell is split into a stripe for each seed, so that mixed outcomes show as mixed.

import type { Cell, Outcome, OutcomeName, Row, Score, SweepPlan } from '#wasm';
import {
  type Box,
  brief,
  cells,
  circle,
  type Drawing,
  type Figure,
  hex,
  LETTER,
  type Mark,
  path,
  type Region,
  rect,
  text,
} from './marks.ts';
import { DARK, LIGHT, scaleTo, type Theme } from './theme.ts';

/** What the page keeps of every run of a sweep. */
export interface BriefRow extends Pick<Row, 'link' | 'seed' | 'csv'> {
  score: Pick<Score, 'outcome' | 'measures'> & Partial<Score>;
}

/** Cells of fewer pixels than this have no room for a sign, and are drawn together as one bitmap. */
const SMALL_CELL = 8;

/** What the simulator calls an outcome of this sweep. */
export const namesOf = ({ outcomes }: SweepPlan, outcome: Outcome): OutcomeName =>
  outcomes.find((each) => each.outcome === outcome) as OutcomeName;

function colourOf(outcome: Outcome, { categories, rule, ink, muted, plain }: Theme): string {
  const [horizontal, vertical, all, diagonal, basis] = categories;
  const failures = { diverged: ink, collapsed: muted, unstarted: plain };
  // Hebb's growth without bound is what his rule does, and no failure.
  const sound = { learned: all, unbounded: horizontal };
  return { all, horizontal, vertical, diagonal, basis, partial: rule, ...sound, ...failures }[outcome];
}

/** So that colour is not the only signal. In a thin band a sign loses height, and its dash keeps its length. */
function sign(outcome: Outcome, { x, y, width, height }: Box, theme: Theme): Mark[] {
  const [cx, cy, reach] = [x + width / 2, y + height / 2, Math.min(width, 20) / 4];
  const r = Math.min(reach, 0.35 * height);
  const [across, down] = [`M${cx - reach} ${cy}h${2 * reach}`, `M${cx} ${cy - r}v${2 * r}`];
  const cross = `M${cx - r} ${cy - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  const d = { all: across + down, horizontal: across, vertical: down, diverged: cross, collapsed: circle(cx, cy, r) };
  const slash = `M${cx - r} ${cy + r}l${2 * r} ${-2 * r}`;
  const rise = `M${cx - r} ${cy + r / 2}l${r} ${-r}l${r} ${r}`;
  if (outcome === 'basis') return [rect({ x: cx - r, y: cy - r, width: 2 * r, height: 2 * r }, { fill: theme.paper })];
  if (outcome === 'unstarted') return [path(circle(cx, cy, r / 2), { fill: theme.paper })];
  if (outcome === 'partial' || outcome === 'learned') return [];
  return [
    path({ ...d, diagonal: slash, unbounded: rise }[outcome], {
      stroke: theme.paper,
      weight: Math.min(1.5, height / 4),
    }),
  ];
}

/** A cell's runs, the commonest outcome first. */
export function byOutcome({ outcomes }: SweepPlan, runs: BriefRow[]): BriefRow[][] {
  const groups = outcomes.map(({ outcome }) => runs.filter(({ score }) => score.outcome === outcome));
  return groups.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length);
}

/** The runs that a cell has so far. */
export const runsOf = ({ seeds }: SweepPlan, rows: BriefRow[], index: number): BriefRow[] =>
  rows.slice(index * seeds, (index + 1) * seeds).filter(Boolean);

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

/** The map's cells as one mark. Each has `bands` rows of pixels, which its runs share from the bottom up. */
function bitmap(
  plan: SweepPlan,
  rows: BriefRow[],
  box: Box,
  look: { bands: number; filling: boolean; blank: string; fillOf(row: BriefRow): string },
): Mark {
  const [across, up = 1] = plan.axes.map(([, values]) => values.length);
  const { bands, filling, blank, fillOf } = look;
  const numberOf = (colour: string): number => Number.parseInt(colour.slice(1), 16);
  const colours = new Uint32Array(across * up * bands).fill(numberOf(blank));
  for (const { index, x, y, span } of plan.cells) {
    const found = runsOf(plan, rows, index);
    const runs = found.length > 1 ? byOutcome(plan, found).flat() : found;
    const reach = filling ? span : 1;
    for (let band = 0; runs.length > 0 && band < bands; band++) {
      const colour = numberOf(fillOf(runs[Math.floor((band * runs.length) / bands)]));
      for (let level = y; level < Math.min(y + reach, up); level++) {
        const start = ((up - level) * bands - 1 - band) * across;
        colours.fill(colour, start + x, start + Math.min(x + reach, across));
      }
    }
  }
  return cells(box, across, colours, (colour) => colour);
}

/** With a `measure`, sound runs are shaded by it. The regions are in the order of `plan.cells`. */
export function phaseMap(plan: SweepPlan, rows: BriefRow[], measure?: string, filling = false): Figure {
  const figure = drawMap(plan, rows, measure, filling);
  // Pointing redraws the figure at every move, so the last drawing is kept.
  let last: { key: string; drawing: Drawing } | undefined;
  return (width, theme) => {
    const key = `${width} ${theme.ink} ${theme.paper}`;
    if (last?.key !== key) last = { key, drawing: figure(width, theme) };
    return { ...last.drawing, marks: [...last.drawing.marks] };
  };
}

function drawMap(plan: SweepPlan, rows: BriefRow[], measure: string | undefined, filling: boolean): Figure {
  return (width, theme) => {
    const [[{ label: xName }, xs], [{ label: yName }, ys] = [{ label: '' }, ['']]] = plan.axes;
    const [left, top] = [48, 24];
    const each = { width: (Math.min(width, 640) - left - 12) / xs.length, height: 0 };
    each.height = Math.min(each.width, 40, 440 / ys.length);
    const bottom = top + each.height * ys.length;
    const isSmall = each.height < SMALL_CELL;
    // A host's ink may be any CSS colour, and a bitmap needs one in hexadecimal.
    const palette = isSmall ? { ...theme, ink: (theme.paper === DARK.paper ? DARK : LIGHT).ink } : theme;
    const measured = (row: BriefRow): number | undefined => (measure ? row.score.measures[measure] : undefined);
    const values = measure ? rows.flatMap((row) => measured(row) ?? []) : [];
    const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), values[0]));
    const scale = scaleTo(most - least, theme);
    const shade = (value: number): string => hex(scale(value - least));
    const fillOf = (row: BriefRow, value = measured(row)): string =>
      row.score.outcome === 'learned' && value !== undefined ? shade(value) : colourOf(row.score.outcome, palette);

    const marks: Mark[] = [text(0, 12, `↑ ${yName}`, theme.ink, { bold: true })].slice(yName ? 0 : 1);
    const boxOf = (x: number, y: number, span: number): Box => {
      const [across, up] = [Math.min(span, xs.length - x), Math.min(span, ys.length - y)];
      return {
        x: left + x * each.width,
        y: bottom - (y + up) * each.height,
        width: across * each.width,
        height: up * each.height,
      };
    };
    // While the map is `filling`, a finished cell stands in for the finer ones that it spans.
    const drawCell = ({ index, x, y, span }: Cell): void => {
      const [groups, box] = [byOutcome(plan, runsOf(plan, rows, index)), boxOf(x, y, 1)];
      const runs = groups.flat();
      if (runs.length > 0) {
        const spanned = boxOf(x, y, filling ? span : 1);
        marks.push(rect(spanned, { fill: theme.paper }), rect(spanned, { fill: fillOf(runs[0]), opacity: 0.55 }));
        const stripe = box.height / runs.length;
        runs.forEach((row, k) => {
          const fill = fillOf(row);
          if (k === 0 || fill !== fillOf(runs[k - 1]))
            marks.push(rect({ ...box, height: box.height - k * stripe }, { fill }));
        });
        let edge = box.y + box.height;
        for (const group of groups) {
          const height = group.length * stripe;
          edge -= height;
          marks.push(...sign(group[0].score.outcome, { ...box, y: edge, height }, theme));
        }
        marks.push(rect(box, { stroke: theme.paper }));
      }
    };
    if (isSmall) {
      const look = { bands: Math.min(plan.seeds, Math.ceil(each.height)), filling, blank: theme.blank, fillOf };
      marks.push(bitmap(plan, rows, boxOf(0, 0, Number.POSITIVE_INFINITY), look));
    } else plan.cells.forEach(drawCell);

    const describe = ({ index, x, y }: Cell): string => {
      const groups = byOutcome(plan, runsOf(plan, rows, index));
      const counts = groups.map((group) => `${group.length} ${namesOf(plan, group[0].score.outcome).name}`);
      return `${xName} ${xs[x]}${yName && `, ${yName} ${ys[y]}`}: ${counts.join(', ') || 'not run yet'}`;
    };
    const regions = plan.cells.map((cell) => new CellRegion(boxOf(cell.x, cell.y, 1), cell, describe));

    xs.forEach((value, k) => {
      if (k % Math.ceil(48 / each.width) > 0) return;
      marks.push(text(left + (k + 0.5) * each.width, bottom + 15, value, theme.muted, { anchor: 'middle', size: 11 }));
    });
    ys.forEach((value, k) => {
      if (k % Math.ceil(22 / each.height) > 0) return;
      marks.push(text(left - 5, bottom - (k + 0.5) * each.height + 4, value, theme.muted, { anchor: 'end', size: 11 }));
    });
    marks.push(
      text(left + xs.length * each.width, bottom + 33, `${xName} →`, theme.ink, { anchor: 'end', bold: true }),
    );

    let [x, y] = [0, bottom + 46];
    const key = (label: string, fill: string, outcome: Outcome): void => {
      if (x + 22 + label.length * LETTER > width) [x, y] = [0, y + 22];
      const box = { x, y, width: 16, height: 16 };
      marks.push(rect(box, { fill }), ...sign(outcome, box, theme), text(x + 21, y + 12, label, theme.ink));
      x += 34 + label.length * LETTER;
    };
    const seen = new Set<Outcome>();
    for (const row of rows) if (row) seen.add(row.score.outcome);
    for (const { outcome, name } of plan.outcomes) {
      if (outcome === 'learned' && values.length > 0)
        for (const end of [least, most]) key(`${measure} ${brief(end)}`, shade(end), outcome);
      else if (seen.has(outcome)) key(name, colourOf(outcome, palette), outcome);
    }
    return { height: y + 18, marks, regions };
  };
}
