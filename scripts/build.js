// npm run build

import { setUp } from './setup.js';
import { buildWasm } from './wasm.js';

setUp();
await buildWasm();
// Imported late, since it needs the packages that set-up installs.
await (await import('./bundle.js')).bundleAll();
