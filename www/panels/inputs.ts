// A few of the inputs, or the footage that they are cut from.

import { html, nothing } from 'lit';
import { samplesFigure } from '../figures/run.ts';
import { footage } from '../figures/video.ts';
import { plot } from '../widgets/plot.ts';
import { Portraits } from '../widgets/portraits.ts';
import type { Lab, Panel } from './contract.ts';

export function inputsPanel(lab: Lab): Panel {
  /** The footage is large, so it is fetched from the worker only when it is another one. */
  let held: { id: string; pixels?: Uint8Array } | undefined;
  const portraits = new Portraits(lab);
  return {
    changed(view) {
      const { video } = view.description;
      portraits.changed(view);
      if (!video || held?.id === video.id) return;
      const wanted: typeof held = { id: video.id };
      held = wanted;
      void lab.run.attempt(async () => {
        wanted.pixels = await lab.run.ask('export', 'pixels');
      });
    },

    render({ description }) {
      const { video, shape } = description;
      if (video && held?.pixels) {
        const whole = `The ${video.whitened ? 'whitened ' : ''}${video.picture ? 'picture' : 'footage'}`;
        const signs = video.whitened ? '. Green is negative, violet positive.' : '';
        const cut = shape.depth > 1 ? `in each ${video.slice}` : 'enlarged';
        const alt = `${whole}, with the sampled patch outlined, and that patch ${cut}.`;
        const figure = footage(video, shape, held.pixels, lab.film.beat);
        return html`<figure class="inputs wide">${plot(lab, figure, alt, { on: [description, lab.film.beat] })}
          <figcaption>${whole}, and one input cut from it${signs}</figcaption></figure>`;
      }
      if (video || shape.height === 1) return nothing;
      if (portraits.available) return portraits.render(description);
      // From version 2 the loop round the weights shows the inputs.
      if (lab.isBench && lab.shows('weights') && !description.isFirstVersion) return nothing;
      const samples = plot(lab, samplesFigure(description), 'Six sample inputs.', { on: [description] });
      return html`<figure class="inputs">${samples}<figcaption>Some inputs</figcaption></figure>`;
    },
  };
}
