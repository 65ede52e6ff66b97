// Every panel, in the order in which it stands. A new one is a file and a line here; a tool also has one in tools.ts.

import { chartPanel } from './chart.ts';
import type { PanelEntry } from './contract.ts';
import { controlsPanel } from './controls.ts';
import { inputsPanel } from './inputs.ts';
import { introPanel } from './intro.ts';
import { playerPanel } from './player.ts';
import type { TOOLS } from './tools.ts';
import { weightsPanel } from './weights.ts';

function tool(name: keyof typeof TOOLS, title: string, more?: Partial<PanelEntry>): PanelEntry {
  return {
    name,
    title,
    place: 'tool',
    code: { load: () => import('./tools.ts').then(({ TOOLS, styles }) => [TOOLS[name], styles]) },
    ...more,
  };
}

export const PANELS: PanelEntry[] = [
  { name: 'intro', title: 'Introduction', place: 'lead', code: introPanel },
  { name: 'inputs', title: 'Inputs', place: 'lead', code: inputsPanel },
  // This panel answers to both `verdict` and `weights`, and the next but one to the link's `controls`.
  { name: 'weights', title: 'Weights', place: 'main', always: true, code: weightsPanel },
  { name: 'player', title: 'Player', place: 'main', code: playerPanel },
  { name: 'controls', title: 'Controls', place: 'desk', always: true, code: controlsPanel },
  { name: 'chart', title: 'Charts', place: 'desk', code: chartPanel },
  tool('gallery', 'Experiments', { group: 'Set up', wide: true }),
  tool('settings', 'Settings', { group: 'Set up' }),
  tool('data', 'Data', { group: 'Set up' }),
  tool('step', 'One step', { group: 'Look inside', wide: true }),
  tool('poke', 'Poke it', { group: 'Look inside', wide: true }),
  tool('network', 'Network', { group: 'Look inside' }),
  // A sweep is its link, and whether it is a map.
  tool('seeds', 'Many seeds', { group: 'Study', request: ({ sweep }) => (sweep?.[1] ? undefined : sweep?.[0]) }),
  tool('map', 'Phase map', { group: 'Study', wide: true, request: ({ sweep }) => (sweep?.[1] ? sweep[0] : undefined) }),
  tool('check', 'Check links', { group: 'Study', wide: true }),
  tool('share', 'Share'),
];
