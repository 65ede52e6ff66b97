// What can be done with a user's own picture or video.

import { html, nothing } from 'lit';
import type { Description } from '#wasm';
import { keyValue } from '../figures/run.ts';
import type { Lab } from '../panels/contract.ts';
import { choice } from './controls.ts';
import type { Outbox } from './outbox.ts';

/** Nothing, unless the run is on such a file. */
export function ownFootage(lab: Lab, description: Description, outbox: Outbox): unknown {
  const { video, shape } = description;
  if (!video || keyValue(description, 'data') !== 'video') return nothing;
  const use = (how: string): unknown => lab.run.act('holdStill', how === 'Still');
  const uses = choice('Use the picture', ['Still', 'Panned'], shape.depth > 1 ? 'Panned' : 'Still', use);
  const [whole, saved] = video.picture ? ['picture', 'the grey picture'] : ['video', 'the frames'];
  return html`${video.picture ? uses : nothing}
    <p>Browsers may decode one ${whole} differently. Save ${saved} to get this run anywhere.</p>
    <div class="row"><button @click=${() => outbox.export('frames.y4m')}>Save ${saved}</button></div>
    ${outbox.render()}`;
}
