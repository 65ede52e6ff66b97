// The shape of the front end: no import cycles, no panel that reaches into the element, and no long lines.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

const MOST_COLUMNS = 120;

/** Each TypeScript file's text, by its path within www/. */
const www = Object.fromEntries(
  readdirSync('www', { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(`www/${path}`, 'utf8')]),
);

/** The text is searched, because a bundler drops the imports of types, and those count too. */
function importsOf(files, path) {
  const found = files[path].matchAll(/\b(?:from|import)\s*\(?\s*['"](\.[^'"]+)['"]/g);
  return [...found].map(([, target]) => posix.join(posix.dirname(path), target)).filter((target) => target in files);
}

function cycles(files) {
  const [found, done] = [[], new Set()];
  const visit = (path, trail) => {
    if (trail.includes(path)) found.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (trail.includes(path) || done.has(path)) return;
    for (const target of importsOf(files, path)) visit(target, [...trail, path]);
    done.add(path);
  };
  for (const path of Object.keys(files)) visit(path, []);
  return found;
}

/** Every folder is held to this, so that a panel cannot reach the element through a widget either. */
function importsOfElement(files) {
  const isElement = (path) => path.startsWith('element/');
  return Object.keys(files).flatMap((path) =>
    importsOf(files, path).flatMap((target) => (isElement(target) && !isElement(path) ? `${path} → ${target}` : [])),
  );
}

function longLines(files) {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split(/\r?\n/).flatMap((line, k) => ([...line].length > MOST_COLUMNS ? `${path}:${k + 1}` : [])),
  );
}

/** The front end with one more line at the top of one file. */
const withLine = (path, line) => ({ ...www, [path]: `${line}\n${www[path]}` });

test('no file imports itself, however indirectly', () => {
  assert.deepEqual(cycles(www), []);
  for (const line of [
    "import { PANELS } from './index.ts';",
    "import type {\n  PANELS,\n} from './index.ts';",
    "export * from './index.ts';",
    "import './index.ts';",
    "await import('./index.ts');",
  ]) {
    assert.match(cycles(withLine('panels/poke.ts', line)).join(), /panels\/poke.ts → panels\/index.ts/, line);
  }
});

test('nothing outside the element imports from it', () => {
  assert.deepEqual(importsOfElement(www), []);
  const reaching = withLine('panels/intro.ts', "import type { FilmClock } from '../element/film.ts';");
  assert.deepEqual(importsOfElement(reaching), ['panels/intro.ts → element/film.ts']);
});

test('no line passes 120 columns', () => {
  assert.deepEqual(longLines(www), []);
  assert.deepEqual(longLines({ 'a.ts': `${'ε'.repeat(120)}\n${'x'.repeat(121)}` }), ['a.ts:2']);
});
