// A whole run's weights in a small square.

import { cells, type Figure, largest } from './marks.ts';
import { scaleTo } from './theme.ts';
import { rowOf, type Weights } from './weights.ts';

/** Video shows each output's strongest slice. */
export function thumbnail(weights: Weights): Figure {
  return (width, theme) => {
    const { shape, roles } = weights;
    const [across, each] = [shape.height > 1 ? Math.ceil(Math.sqrt(roles.length)) : 1, shape.width * shape.height];
    const step = Math.floor((width + 2) / across);
    const down = shape.height > 1 ? step : Math.min(14, width / roles.length);
    const scale = scaleTo(largest(weights.values), theme);
    const marks = roles.map(({ energy = [1] }, k) => {
      const start = each * energy.indexOf(Math.max(...energy));
      const box = {
        x: (k % across) * step,
        y: Math.floor(k / across) * down,
        width: step - 2,
        height: Math.max(1, down - 2),
      };
      return cells(box, shape.width, rowOf(weights, k).subarray(start, start + each), scale);
    });
    return { height: Math.ceil(roles.length / across) * down, marks };
  };
}
