// A whole run's weights in a small square.

import { cells, type Figure, largest } from './marks.ts';
import { scaleTo } from './theme.ts';
import { rowOf, sliceOf, strongestSlice, type Weights } from './weights.ts';

/** Video shows each output's strongest slice. */
export function thumbnail(weights: Weights): Figure {
  return (width, theme) => {
    const { shape, roles } = weights;
    const across = shape.height > 1 ? Math.ceil(Math.sqrt(roles.length)) : 1;
    const step = Math.floor((width + 2) / across);
    const down = shape.height > 1 ? step : Math.min(14, width / roles.length);
    const scale = scaleTo(largest(weights.values), theme);
    const marks = roles.map((role, k) => {
      const box = {
        x: (k % across) * step,
        y: Math.floor(k / across) * down,
        width: step - 2,
        height: Math.max(1, down - 2),
      };
      return cells(box, shape.width, sliceOf(rowOf(weights, k), shape, strongestSlice(role)), scale);
    });
    return { height: Math.ceil(roles.length / across) * down, marks };
  };
}
