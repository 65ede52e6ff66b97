// One sentence on what the network is shown, and what it learns.

import { html } from 'lit';
import type { Panel } from './contract.ts';

export const introPanel = (): Panel => ({
  render: ({ description }) => html`<p class="intro">${description.intro}</p>`,
});
