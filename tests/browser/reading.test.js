// Checking and overruling how a table was read.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, native, openLab, rested, type } from './harness.js';

test('the grid shows what was left out and why, and one click overrules that', async (t) => {
  const { lab } = await openLab(t);
  const path = 'tests/fixtures/tables/total-row.csv';
  await button(lab, 'Data').click();
  await lab.locator('[type=file]').setInputFiles(path);
  const total = lab.getByRole('row', { name: 'Grand Total' });
  await total.getByText('a summary').waitFor();
  assert.equal(await total.evaluate((row) => getComputedStyle(row).fontStyle), 'italic');
  const clean = native('v=2', '--data', 'tests/fixtures/tables/clean.csv').fingerprint;
  assert.equal((await rested(lab)).fingerprint, clean);

  await lab.getByLabel('Line 22 is a case').click();
  await lab.getByText('Using 21 of 21 rows').waitFor();
  const { link, fingerprint } = await rested(lab);
  assert.match(link, /rows=2-22/);
  assert.deepEqual([native(link, '--data', path).matched, fingerprint === clean], [true, false]);
  await button(lab, 'Back to the guesses').click();
  assert.equal((await rested(lab)).fingerprint, clean);

  await lab.locator('[type=file]').setInputFiles('tests/fixtures/tables/wide-pictures.csv');
  await type(lab, 'Picture width', '30');
  await lab.getByText('does not divide the 784 columns').waitFor();
});
