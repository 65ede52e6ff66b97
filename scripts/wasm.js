// Rust to lib/wasm/ (the JavaScript glue and its types) and build/hebblab.wasm.

import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { TARGET } from './setup.js';
import { output, run, runPackage } from './shell.js';

export function cargoMetadata() {
  return JSON.parse(output('cargo', 'metadata', '--locked', '--format-version=1', `--filter-platform=${TARGET}`));
}

export function buildWasm() {
  run(
    'cargo',
    'rustc',
    '--locked',
    '-p',
    'hebblab',
    '--lib',
    '--crate-type=cdylib',
    '--profile=wasm',
    `--target=${TARGET}`,
  );
  const compiled = join(cargoMetadata().target_directory, TARGET, 'wasm/hebblab.wasm');
  const isFresh = (path) => existsSync(path) && statSync(path).mtimeMs > statSync(compiled).mtimeMs;
  if (isFresh('build/hebblab.wasm') && isFresh('lib/wasm/hebblab.js')) return;

  run('cargo', 'run', '--locked', '-p', 'hebblab-bindgen', '--example=bindgen', '--', compiled, 'lib/wasm');
  mkdirSync('build', { recursive: true });
  runPackage('binaryen', 'wasm-opt', '-O3', 'lib/wasm/hebblab_bg.wasm', '-o', 'build/hebblab.wasm');
  for (const spent of ['hebblab_bg.wasm', 'hebblab_bg.wasm.d.ts']) rmSync(`lib/wasm/${spent}`);
}
