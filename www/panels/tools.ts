// The tools under the figure. A new one is a file, a line here and a title in the toolbar.

import { unsafeCSS } from 'lit';
import type { View } from '../client/simulation.ts';
import type { Lab } from '../element/lab.ts';
import { CheckTool } from './check.ts';
import { dataTool } from './data.ts';
import { galleryTool } from './gallery.ts';
import { MapTool } from './map.ts';
import { networkTool } from './network.ts';
import { PokeTool } from './poke.ts';
import { SeedsTool } from './seeds.ts';
import { settingsTool } from './settings.ts';
import { ShareTool } from './share.ts';
import { stepTool } from './step.ts';
import styles from './tools.css';

export interface Tool {
  render(view: View): unknown;
  enter?(): void;
  leave?(): void;
  /** Frees its workers. */
  stop?(): void;
}

const TOOLS = {
  gallery: galleryTool,
  settings: settingsTool,
  data: dataTool,
  step: stepTool,
  poke: (lab: Lab): Tool => new PokeTool(lab),
  network: networkTool,
  seeds: (lab: Lab): Tool => new SeedsTool(lab),
  map: (lab: Lab): Tool => new MapTool(lab),
  check: (lab: Lab): Tool => new CheckTool(lab),
  share: (lab: Lab): Tool => new ShareTool(lab),
};

export type ToolName = keyof typeof TOOLS;

const sheet = unsafeCSS(styles).styleSheet as CSSStyleSheet;

export function createTool(name: ToolName, lab: Lab): Tool {
  const { adoptedStyleSheets } = lab.host.renderRoot as ShadowRoot;
  if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
  return TOOLS[name](lab);
}
