// Which of a map's cells each place shows, as their runs come in.

import type { Cell, SweepPlan } from '#wasm';

export class Coverage {
  /** The span of the cell that each place shows, or 0. A cell's own place is its index. */
  private readonly spans: Uint16Array;
  /** How many runs each cell had at the last look. */
  private readonly counts: Uint32Array;
  private readonly plan: SweepPlan;
  readonly filling: boolean;

  /** While a map is `filling`, a finished cell stands in for the finer ones that it spans. */
  constructor(plan: SweepPlan, filling: boolean) {
    [this.plan, this.filling] = [plan, filling];
    [this.spans, this.counts] = [new Uint16Array(plan.cells.length), new Uint32Array(plan.cells.length)];
  }

  /** The cells that have changed since the last look, with their places. `rows` has holes for runs not yet done. */
  look(rows: unknown[]): [Cell, number[]][] {
    const { cells, seeds, axes } = this.plan;
    const [across, up = 1] = axes.map(([, values]) => values.length);
    const changed: [Cell, number[]][] = [];
    // Finer cells go first, so that no place is written twice.
    for (let turn = cells.length - 1; turn >= 0; turn--) {
      const cell = cells[turn];
      let count = 0;
      for (let seed = 0; seed < seeds; seed++) if (rows[cell.index * seeds + seed]) count++;
      if (count === this.counts[turn]) continue;
      this.counts[turn] = count;
      const [reach, places]: [number, number[]] = [this.filling ? cell.span : 1, []];
      changed.push([cell, places]);
      for (let x = cell.x; x < Math.min(cell.x + reach, across); x++) {
        for (let place = x * up + cell.y; place < x * up + Math.min(cell.y + reach, up); place++) {
          if ((this.spans[place] || cell.span) < cell.span) continue;
          this.spans[place] = cell.span;
          places.push(place);
        }
      }
    }
    return changed;
  }
}
