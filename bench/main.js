// npm run bench [training] [settling] [page]: prints the tables in docs/performance.md. It needs Python 3.

import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { output, run } from '../scripts/shell.js';

await import('../scripts/build.js');
const { installChromium, launchChromium } = await import('../scripts/chromium.js');
const { againstDictionaryLearning, againstPeers } = await import('./training.js');
const { inThePage } = await import('./page.js');
const { startWorkers } = await import('./workers.js');

const python = 'bench/.venv/bin/python';
if (!existsSync(python)) run('python3', '-m', 'venv', 'bench/.venv');
run(python, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', 'bench/requirements.txt');
run('cargo', 'build', '--locked', '--release');
installChromium();
// Every side gets one core.
process.env.OMP_NUM_THREADS = '1';

const browser = await launchChromium();
const workers = await startWorkers(browser);
const peers = output(
  python,
  '-c',
  'import numpy, sklearn; print(f"NumPy {numpy.__version__}, scikit-learn {sklearn.__version__}")',
);
console.log(
  `${cpus()[0].model}, ${cpus().length} cores; Chromium ${browser.version()}, ${output('rustc', '--version').split(' (')[0]}, ${peers}.`,
);

const parts = {
  training: () => againstPeers(workers, python),
  settling: () => againstDictionaryLearning(workers, python),
  page: () => inThePage(browser, workers),
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
await browser.close();
