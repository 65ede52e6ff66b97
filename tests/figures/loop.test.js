// The loop: where its parts stand, and whether its caption is true.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { draw, figures, simulator, viewOf } from './harness.js';

function passOf(view, probe = figures.restingProbe(view.description)) {
  return { probe, trace: simulator.respond(figures.inputFor(view, probe)) };
}

const loopOf = (view, width) => draw(figures.loopFigure(view, passOf(view), figures.weightsFigure(view)), width);

test('the caption gives what the simulator leaves of each bar, and blames suppression only where it is', () => {
  const view = viewOf('v=2');
  const pass = passOf(view, { cross: [2, 5] });
  const left = [0, 1, 3, 4, 5, 6, 7].reduce((sum, row) => sum + pass.trace.residual[8 * row + 5] ** 2, 0) / 7;
  const blank = view.snapshot.score.roles.filter(({ codes }) => codes === 'silent').length;
  const words = figures.passInWords(view, pass);
  assert.match(words, /^Row 3 is rebuilt/);
  assert.ok(words.includes(`column 6 stays in the residual (${Math.round(100 * left)}% left)`), words);
  assert.ok(words.endsWith(`No output codes a vertical bar, and ${blank} are left blank.`), words);
  for (const link of ['v=2&eps=0.5', 'v=2&at=0']) {
    const other = viewOf(link);
    assert.doesNotMatch(figures.passInWords(other, passOf(other)), /No output/, link);
  }
});

test('tiles go once round the ring, clockwise, and nothing that can be pointed at overlaps', () => {
  for (const [outputs, width] of [
    [16, 1040],
    [16, 700],
    [16, 358],
    [15, 358],
    [24, 1040],
    [25, 700],
  ]) {
    const { regions } = loopOf(viewOf(`v=2&steps=200&outputs=${outputs}`), width);
    const tiles = regions.slice(0, outputs);
    const [x, y] = ['x', 'y'].map((axis) => tiles.reduce((sum, tile) => sum + tile[axis], 0) / outputs);
    const angles = tiles.map((tile) => Math.atan2(tile.y - y, tile.x - x));
    const turns = angles.map((angle, k) => (angles[(k + 1) % outputs] - angle + 2 * Math.PI) % (2 * Math.PI));
    assert.equal(Math.round(turns.reduce((a, b) => a + b) / (2 * Math.PI)), 1, `${outputs} at ${width}`);
    const isBefore = (a, b) => a.x + a.width <= b.x + 0.01 || a.y + a.height <= b.y + 0.01;
    for (const a of regions)
      assert.ok(
        regions.every((b) => a === b || isBefore(a, b) || isBefore(b, a)),
        a.label,
      );
  }
});

test('each model draws its own phases, within the figure', () => {
  const whole = ['Input', 'Reconstruction', 'Residual'];
  const taught = [...whole, 'teaches'];
  const cases = {
    'model=feedback': taught,
    'model=kohonen': whole,
    'model=bcm': ['Input'],
    'model=oja&data=cloud': taught,
    'data=penguins': taught,
    'data=trees': taught,
    'rings=2': whole,
  };
  for (const [link, expected] of Object.entries(cases))
    for (const width of [288, 358, 700, 1040]) {
      const { texts, cells, height } = loopOf(viewOf(`v=2&steps=200&${link}`), width);
      assert.deepEqual(
        taught.filter((name) => texts.some(({ text }) => text === name)),
        expected,
        link,
      );
      for (const [x, y] of [...texts, ...cells].flatMap(({ points }) => points))
        assert.ok(x >= -1 && x <= width + 1 && y >= -1 && y <= height + 1, `${link} at ${width}: ${x}, ${y}`);
    }
});
