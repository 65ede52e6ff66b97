// The embed builder. Every choice is a key in the link, so the preview is the real thing.
// Snippets take their height from the preview, which therefore loads even while it is out of sight.

import { html, nothing, type TemplateResult } from 'lit';
import type { Description } from '#wasm';
import type { View } from '../client/simulation.ts';
import { keyValue } from '../figures/run.ts';
import type { Lab } from '../panels/contract.ts';
import { checkbox, choice, controlOf } from './controls.ts';
import { Outbox } from './outbox.ts';
import { offlineFile, SNIPPETS, script } from './snippets.ts';

/** A finished or paused run is taller than one that has just started, by a line of advice or changes. */
const SPARE_HEIGHT = 40;

const LOCAL_HOME = 'This address works only on this computer. Host the site, or use the offline file.';
const NO_HOME = 'This copy has no web address. Save the file that the snippet names, and put it beside your page.';

export class EmbedBuilder {
  private readonly lab: Lab;
  private readonly outbox: Outbox;
  private readonly lists = { show: ['verdict', 'weights', 'player'], controls: ['eps'] };
  private readonly words = { autoplay: 'on', theme: 'auto' };
  private open = false;
  private host = 'Plain HTML';
  /** The figure that the link was last made for. */
  private described?: Description;
  private link?: string;
  private height = 0;
  private readonly observer = new ResizeObserver(([{ contentRect }]) => {
    this.height = Math.ceil((contentRect.height + SPARE_HEIGHT) / 10) * 10;
    this.lab.update();
  });

  constructor(lab: Lab) {
    this.lab = lab;
    this.outbox = new Outbox(lab);
  }

  changed({ description }: View): void {
    if (description !== this.described) this.makeLink();
    this.described = description;
  }

  private makeLink(): void {
    if (!this.open) return;
    const { lists, words, lab } = this;
    void lab.run.attempt(async () => {
      this.link = await lab.run.ask('embedLink', lists.show, lists.controls, words.autoplay, words.theme);
    });
  }

  /** Each item is a value, and perhaps its label. */
  private checkboxes(key: keyof EmbedBuilder['lists'], legend: string, items: string[][]): TemplateResult {
    const isOn = (item: string): boolean => this.lists[key].includes(item);
    const toggle = (item: string, on: boolean): void => {
      this.lists[key] = items.map(([each]) => each).filter((each) => (each === item ? on : isOn(each)));
      this.makeLink();
    };
    return html`<fieldset class="row"><legend>${legend}</legend>
      ${items.map(([item, label = item]) => checkbox(label, isOn(item), (on) => toggle(item, on)))}</fieldset>`;
  }

  private menu(key: keyof EmbedBuilder['words'], label: string): TemplateResult {
    return choice(label, controlOf(this.lab, key)?.options ?? [], this.words[key], (value) => {
      this.words[key] = value;
      this.makeLink();
    });
  }

  private snippet(link: string): TemplateResult {
    const { lab, outbox } = this;
    const home = lab.home;
    const isLocal = home !== undefined && ['localhost', '127.0.0.1', '[::1]'].includes(new URL(home).hostname);
    const choose = (host: string): void => {
      this.host = host;
      lab.update();
    };
    const save = (name: string, content: () => Promise<string>) => (): unknown =>
      lab.run.attempt(async () => outbox.save(name, await content()));
    const saveOffline = save('hebblab.html', () => offlineFile(link, isLocal ? undefined : home));
    return html`${choice('Paste into', Object.keys(SNIPPETS), this.host, choose)}
      ${outbox.copyable('Snippet', SNIPPETS[this.host]({ link, home, height: this.height }), 5)}
      ${isLocal || !home ? html`<p class="hint">${home ? LOCAL_HOME : NO_HOME}</p>` : nothing}
      <div class="row"><button @click=${saveOffline}>Save the offline file</button>
        <button @click=${save('hebblab.js', script)}>Save the script</button></div>${outbox.render()}`;
  }

  private builder({ description }: View): TemplateResult {
    const { link, lab } = this;
    const panels = controlOf(lab, 'show')?.options ?? [];
    const settings = description.controls.flatMap(({ key, label, group, unused }) =>
      group && !unused ? [[key, label]] : [],
    );
    const measure = ({ currentTarget }: Event): void => this.observer.observe(currentTarget as Element);
    const isOwn = keyValue(description, 'data') === description.file?.[0];
    return html`<div class="columns">
        <div>${this.checkboxes('show', 'Panels', panels)}
          ${this.checkboxes('controls', 'Controls', settings)}
          <div class="row">${this.menu('autoplay', 'Autoplay')}${this.menu('theme', 'Theme')}</div></div>
        <div>${link && this.snippet(link)}
          ${isOwn ? html`<p class="hint">Your file is not embedded. Readers will be asked for it.</p>` : nothing}</div>
      </div>
      <div class="preview" role="group" aria-label="Preview" @hebb-status=${measure}>
        ${link && html`<hebb-lab loading="eager" link=${link} home=${lab.home ?? ''}></hebb-lab>`}</div>`;
  }

  render(view: View): TemplateResult {
    const toggle = (event: Event): void => {
      this.open = (event.target as HTMLDetailsElement).open;
      this.makeLink();
      this.lab.update();
    };
    return html`<details class="embed" .open=${this.open} @toggle=${toggle}><summary>Embed in a course</summary>
      ${this.open ? this.builder(view) : nothing}</details>`;
  }
}
