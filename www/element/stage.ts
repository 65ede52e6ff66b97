// The figure's layout: which panels show, and in what order.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import { largest } from '../figures/marks.ts';
import {
  chartsFigure,
  chartsInWords,
  dressedLike,
  samplesFigure,
  sidesInWords,
  weightsFigure,
  weightsInWords,
} from '../figures/run.ts';
import { footage } from '../figures/video.ts';
import { legend } from '../figures/weights.ts';
import { changeList, player } from '../panels/player.ts';
import { control, controlOf, keyChoice, tick } from '../widgets/controls.ts';
import { plot } from '../widgets/plot.ts';
import { homeOf } from './home.ts';
import type { Lab } from './lab.ts';
import { failure, messages } from './messages.ts';
import { toolbar } from './toolbar.ts';

const shows = ({ description }: View, panel: string): boolean => description.panels.includes(panel);

export function stage(lab: Lab): TemplateResult {
  const { view, error } = lab;
  const takesFiles = error ? error.name === 'NeedsFile' : view && shows(view, 'tools');
  const drag = (event: DragEvent): void => {
    if (!takesFiles || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) void lab.openFile(file);
  };
  const ended = lab.status === 'done' ? view?.snapshot.score.verdict : undefined;
  const body = (): unknown => {
    if (error) return failure(lab, error);
    return view ? figure(lab, view) : html`<p class="loading">Starting the network…</p>`;
  };
  return html`<div class="lab ${lab.dark ? 'dark' : ''}" lang="en" @dragover=${drag} @drop=${drag} @keydown=${keepKey}>
    ${body()}
    <p class="unseen" role="status">${ended ?? nothing}</p>
  </div>`;
}

/** A key that a control uses must not also turn the host's slides; any other is the host's. */
function keepKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const typing = target.matches('textarea, select, input:not([type])') && event.key !== 'Escape';
  const sliding = target.matches('[type=range]') && /^(Arrow|Home|End)/.test(event.key);
  if (typing || sliding || event.defaultPrevented || [' ', 'Enter'].includes(event.key)) event.stopPropagation();
}

function figure(lab: Lab, view: View): TemplateResult {
  const { description, snapshot } = view;
  const panel = (name: string, content: () => unknown): unknown => (shows(view, name) ? content() : nothing);
  const keys = new Set([...description.featured, ...(lab.appliesFromHere('rate') ? ['rate'] : [])]);
  const controls = [...keys].flatMap((key) => controlOf(lab, key) ?? []);
  const advice = snapshot.score.advice;
  return html`
    <div class="lead">
      ${panel('intro', () => html`<p class="intro">${description.intro}</p>`)}
      ${panel('inputs', () => inputs(lab, view))}
    </div>
    ${messages(lab, view)}
    ${description.pinned ? comparison(lab, view) : run(lab, view, view)}
    ${advice ? panel('verdict', () => html`<p class="hint advice">${advice}</p>`) : nothing}
    ${panel('player', () => player(lab, view))}
    <div class="desk">
      <div class="controls">
        ${controls.map((each) => control(lab, each, 'featured'))}${panel('player', () => changeList(lab, view))}
      </div>
      ${panel('chart', () => plot(lab, chartsFigure(view), chartsInWords(view), { on: [view] }))}
    </div>
    ${panel('tools', () => toolbar(lab, view))}
    ${lab.framed || !lab.ownsPage || !shows(view, 'tools') ? openInFull(lab, view) : nothing}`;
}

function inputs(lab: Lab, { description }: View): unknown {
  const { video, shape } = description;
  const pixels = lab.footage?.id === video?.id ? lab.footage?.pixels : undefined;
  if (video && pixels) {
    const alt = 'The footage, with the sampled patch outlined, and that patch in each frame.';
    const figure = footage(video, shape, pixels, lab.film.tick);
    return html`<figure class="inputs wide">${plot(lab, figure, alt, { on: [description, lab.film.tick] })}
      <figcaption>The footage, and one input cut from it</figcaption></figure>`;
  }
  if (video || shape.height === 1) return nothing;
  return html`<figure class="inputs">${plot(lab, samplesFigure(description), 'Six sample inputs.', { on: [description] })}
    <figcaption>Some inputs</figcaption></figure>`;
}

/** `shown` is the figure's own run, or the one pinned beside it. */
function run(lab: Lab, view: View, shown: View): TemplateResult {
  const { snapshot, description } = shown;
  const { video, shape } = description;
  const hasTools = shows(view, 'tools') && shown === view;
  const selected = hasTools && lab.toolName === 'network' ? lab.selected : undefined;
  const pick = async (output: number): Promise<void> => {
    lab.selected = output;
    await lab.openTool('network');
    lab.reveal('.tool > :first-child');
  };
  const roll = (on: boolean): void => {
    lab.film.playing = on;
    lab.update();
  };
  const top = largest(snapshot.weights);
  const slice =
    controlOf(lab, 'layout')?.value === 'film' && lab.film.playing ? lab.film.tick % shape.depth : undefined;
  const weights = plot(lab, weightsFigure(dressedLike(view, shown), slice, selected), weightsInWords(shown), {
    on: [shown, view.description, slice, selected],
    pick: hasTools && !description.table ? pick : undefined,
  });
  const key = html`<div class="row key">
    ${plot(lab, legend(top, description.signed), `Colour scale for weights up to ${top.toPrecision(2)}.`, { on: [shown] })}
    ${video && shown === view ? tick('Animate', lab.film.playing, roll) : nothing}
    ${hasTools && shape.height > 1 ? keyChoice(lab, 'layout', (layout) => layout !== 'film' || shape.depth > 1) : nothing}
  </div>`;
  return html`<div class="run" tabindex="-1">
    <div class="headline">
      ${shows(view, 'verdict') ? html`<p class="verdict" data-outcome=${snapshot.score.outcome}>${snapshot.score.verdict}</p>` : nothing}
      ${shows(view, 'weights') ? key : nothing}
    </div>
    ${shows(view, 'weights') ? weights : nothing}
  </div>`;
}

function comparison(lab: Lab, view: View): TemplateResult {
  const [before, now] = sidesInWords(view.description);
  const pinned = lab.pinned?.simulation.view;
  return html`<div class="comparison">
    <div><p class="side"><b>Pinned</b> ${before}</p>
      ${pinned ? run(lab, view, pinned) : nothing}</div>
    <div><p class="side"><b>Now</b> ${now || 'Change one setting. The seed stays the same.'}</p>${run(lab, view, view)}</div>
  </div>`;
}

function openInFull(lab: Lab, { snapshot }: View): unknown {
  const ownFile = lab.ownsPage && /^(https?|file):$/.test(location.protocol) ? location.href.split('#')[0] : undefined;
  const home = homeOf(lab) ?? ownFile;
  if (home)
    return html`<p class="full"><a href="${home}#${snapshot.full}" target="_blank" rel="noopener">Open in full ↗</a></p>`;
  if (snapshot.full === snapshot.link) return nothing;
  return html`<p class="full"><button @click=${() => lab.load(snapshot.full)}>Open in full</button></p>`;
}
