// What the lesson says of each figure, as it opens and after the change that it asks for.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openLab, rested } from './harness.js';

const all = ({ outcome }) => outcome === 'all';
const one = ({ outcome }) => outcome === 'horizontal' || outcome === 'vertical';
const none = ({ verdict }) => verdict === 'No bars found';
const local = ({ measures }) => measures.support < 0.1 && measures.duration < 5;

const STATEMENTS = {
  components: [none, { 2: none, 3: none }],
  rectified: [all, { none }],
  lateral: [all, { 0.5: one }],
  tolerance: [all, { 0.05: ({ measures }) => measures.mixed >= 3 }],
  exponent: [one, { 3: all }],
  suppression: [one, { 0.5: all }],
  video: [
    (score) => local(score) && score.measures.disorder < 0.6,
    { 0: (score) => local(score) && score.measures.disorder > 0.8 },
  ],
  annealing: [({ outcome }) => outcome === 'partial', { linear: one }],
};

test('every figure does what the text says', async (t) => {
  const { page } = await openLab(t);
  const ids = await page.locator('article hebb-lab').evaluateAll((labs) => labs.map(({ id }) => id));
  assert.deepEqual(ids, ['problem', ...Object.keys(STATEMENTS)]);
  await page.locator('#problem').scrollIntoViewIfNeeded();
  await page.locator('#problem').getByRole('img', { name: 'sample inputs' }).waitFor();

  for (const [id, [atFirst, changes]] of Object.entries(STATEMENTS)) {
    const lab = page.locator(`article > #${id}`);
    const check = async (holds) => {
      const { score, link } = await rested(lab);
      assert.ok(holds(score), `${link}: ${score.verdict}`);
    };
    await check(atFirst);
    assert.equal(await lab.locator('.control').count(), 1);
    for (const [value, holds] of Object.entries(changes)) {
      const field = lab.locator('.control > :is(select, [inputmode])');
      await (/\d/.test(value) ? field.fill(value).then(() => field.press('Enter')) : field.selectOption(value));
      await check(holds);
    }
  }
});
