// A slider that is held.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { native, openLab, rested, until } from './harness.js';

test('a held slider retrains in full, and its chart is refined on letting go', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const Plain = Worker;
      window.Worker = class extends Plain {
        constructor(...args) {
          super(...args);
          this.addEventListener('message', ({ data }) => {
            window.points = data.value?.snapshot?.points.length ?? window.points;
          });
        }
      };
    });
  const { page, lab } = await openLab(t, 'v=2&steps=5000', { prepare });
  const hasPoints = (count) => until(async () => (await page.evaluate(() => window.points)) === count);
  const slider = lab.locator('[data-key=eps] [type=range]');
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width / 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 80, { steps: 4 });
  await hasPoints(11);
  const { fingerprint } = native(`v=2&steps=5000&eps=${await slider.inputValue()}`);
  await until(async () => (await rested(lab)).fingerprint === fingerprint);
  await page.mouse.up();
  await hasPoints(101);
  assert.equal((await rested(lab)).fingerprint, fingerprint);
});
