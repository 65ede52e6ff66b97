// Shipped video and tables, and the user's own files.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { button, download, hosted, labOf, native, open, openLab, rested, until } from './harness.js';

const folder = mkdtempSync(join(tmpdir(), 'hebblab-'));
after(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const fixture = (name) => `tests/fixtures/${name}`;
const TABLE = '<img src=x>;größe;=sum;kind\n1,5;2;7;a\n2,5;1;3;b\n3;5;4;a\n4;4;NA;b\n0;3;9;b\n';

async function dataTool(t) {
  const opened = await openLab(t);
  await button(opened.lab, 'Data').click();
  return opened;
}

const pick = (lab, path) => lab.locator('[type=file]').setInputFiles(path);

test('shipped footage loads on demand, and both shipped sets give native fingerprints', async (t) => {
  const { page, lab } = await dataTool(t);
  const hasFootage = () => page.requests.some((url) => url.endsWith('.y4m'));
  assert.ok(!hasFootage());
  for (const [name, data] of [
    ['Trees (video)', 'trees'],
    ['Penguins (table)', 'penguins'],
  ]) {
    await button(lab, name).click();
    assert.equal((await rested(lab)).fingerprint, native(`data=${data}`).fingerprint);
  }
  assert.ok(hasFootage());
  await lab.getByRole('checkbox', { name: 'bill_depth_mm' }).click();
  assert.equal((await rested(lab)).fingerprint, native('data=penguins&columns=3,5,6').fingerprint);
});

test('a table stays in the browser, its names stay text, and its link asks for it', async (t) => {
  const { page, lab } = await dataTool(t);
  const path = saved('my &table&.csv', TABLE);
  await pick(lab, path);
  await lab.getByText('Using 4 of 5 rows and 3 of 4 columns.').waitFor();
  await lab.getByRole('progressbar').waitFor({ state: 'detached' });
  await lab.getByRole('checkbox', { name: '<img src=x>' }).waitFor();
  const { link, fingerprint } = await rested(lab);
  assert.equal(fingerprint, native('', '--data', path).fingerprint);
  assert.ok(page.requests.every((url) => url.startsWith(`${hosted.url}`) && !url.endsWith('/x')));
  await button(lab, 'Share').click();
  assert.match(`${await download(page, button(lab, 'Figure (SVG)'))}`, /&lt;img src=x&gt;/);
  assert.match(`${await download(page, button(lab, 'Projection (CSV)'))}`, /^row,output1/);

  for (const [file, words] of [
    [path, '✓ Reproduced'],
    [saved('other.csv', TABLE.replace('9', '8')), 'differs from the link'],
  ]) {
    const reader = labOf(await open(t, `${hosted.url}#${link}`));
    await reader.getByText('“my &table&.csv”').waitFor();
    await pick(reader, file);
    await reader.getByText(words).first().waitFor();
  }
});

test('a table can be pasted or dropped', async (t) => {
  const expected = native('', '--data', saved('plain.csv', TABLE)).fingerprint;
  for (const how of ['paste', 'drop']) {
    const { lab } = await dataTool(t);
    await lab.getByLabel('Paste a table here').evaluate(
      (field, [how, text]) => {
        const data = new DataTransfer();
        data.setData('text', text.replaceAll(';', '\t'));
        if (how === 'paste') return field.dispatchEvent(new ClipboardEvent(how, { clipboardData: data }));
        data.items.add(new File([text], 'dropped.csv'));
        field.dispatchEvent(new DragEvent(how, { dataTransfer: data, bubbles: true }));
      },
      [how, TABLE],
    );
    await until(async () => (await lab.getAttribute('fingerprint')) === expected);
  }
});

test('a video’s saved frames reproduce its run in the command and in the page', async (t) => {
  const { page, lab } = await dataTool(t);
  await pick(lab, fixture('clip.webm'));
  await lab.getByText('Using all 30 frames, reduced to 64×48').waitFor();
  const { link } = await rested(lab);
  const frames = saved('frames.y4m', await download(page, button(lab, 'Save the frames')));
  assert.equal(native(link, '--data', frames).matched, true);
  const reader = labOf(await open(t, `${hosted.url}#${link}`));
  await pick(reader, frames);
  await reader.getByText('✓ Reproduced').waitFor();
  await until(() => page.workers().length === 1);
});

test('a long portrait clip is cut to a stated length and stands the right way up', async (t) => {
  const { page, lab } = await dataTool(t);
  await pick(lab, fixture('portrait.mp4'));
  await lab.getByText('Using the first 300 frames, reduced to 88×160').waitFor();
  const last = (await download(page, button(lab, 'Save the frames'))).subarray(-88 * 160);
  assert.deepEqual(
    [0, 87, 88 * 159, 88 * 160 - 1].map((pixel) => last[pixel] > 128),
    [false, false, true, true],
  );
});

// A link to a user's video holds a hash of the reduced pixels, so these never change.
test('videos and photographs are reduced to the pixels that release 1 made of them', async (t) => {
  const { lab } = await dataTool(t);
  for (const [name, hash] of [
    ['clip.webm', '94a336388bff313f'],
    ['portrait.mp4', '74652f79ae3798bd'],
    ['limited.webm', '55f01e7faf250627'],
    ['deep.webm', 'c44d9b18eb578c57'],
    ['small.jpg', '0ab85f3919aaa7dc'],
    ['large.jpg', 'c773e7337737ccad'],
  ]) {
    await pick(lab, fixture(name));
    const keys = async () => new URLSearchParams((await rested(lab)).link);
    await until(async () => (await keys()).get('file') === name);
    assert.equal((await keys()).get('hash'), hash, name);
  }
});

test('a photograph is panned across', async (t) => {
  const { lab } = await dataTool(t);
  await pick(lab, 'docs/screenshot.png');
  await lab.getByText('The picture is reduced to 640×400').waitFor();
  assert.match(await lab.locator('.intro').textContent(), /simulated pan/);
});

test('a file that cannot be used gets a plain message, and the run is kept', async (t) => {
  const { lab } = await dataTool(t);
  const cut = (name, share) => {
    const bytes = readFileSync(fixture(name));
    return saved(`cut-${share}-${name}`, bytes.subarray(0, bytes.length * share));
  };
  for (const [path, words] of [
    [fixture('prores.mov'), /codec “(prores|ap..)”.*ffmpeg/],
    [cut('clip.webm', 0.7), /cut off/],
    [saved('book.xlsx', 'PK\x03\x04'), /workbook/],
    [cut('portrait.mp4', 0.05), /cut off/],
    [saved('stray.csv', 'a,b\n1,2\n3,4\n5,x\n6,1\n'), /Line 4 has “x”/],
    [cut('portrait.mp4', 0.6), /cut off/],
    [saved('broken.jpg', 'no picture'), /cannot read that picture/],
  ]) {
    await pick(lab, path);
    await lab.getByRole('alert').filter({ hasText: words }).waitFor();
    assert.equal((await rested(lab)).fingerprint, native('').fingerprint);
  }
});
