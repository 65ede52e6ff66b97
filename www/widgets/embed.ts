// The embed builder. Every choice is a key in the link, so the preview is the real thing.
// Snippets take their height from the preview, which therefore loads even while it is out of sight.

import { html, nothing, type TemplateResult } from 'lit';
import type { View } from '../client/simulation.ts';
import { homeOf } from '../element/home.ts';
import type { Lab } from '../element/lab.ts';
import { keyValue } from '../figures/run.ts';
import { choice, controlOf, tick } from './controls.ts';
import { Outbox } from './outbox.ts';
import { offlineFile, SNIPPETS, script } from './snippets.ts';

/** A finished or paused run is taller than one that has just started, by a line of advice or changes. */
const SPARE_HEIGHT = 40;

export class EmbedBuilder {
  private readonly lab: Lab;
  private readonly outbox: Outbox;
  private readonly keys = { show: 'verdict,weights,player', controls: 'eps', autoplay: 'on', theme: 'auto' };
  private open = false;
  private host = 'Plain HTML';
  private request = '';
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

  private set(key: keyof EmbedBuilder['keys'], value: string): void {
    this.keys[key] = value;
    this.lab.update();
  }

  private ticks(key: 'show' | 'controls', legend: string, items: string[][]): TemplateResult {
    const chosen = this.keys[key].split(',');
    const toggle = (item: string, on: boolean): void =>
      this.set(
        key,
        items.flatMap(([each]) => ((each === item ? on : chosen.includes(each)) ? each : [])).join() || 'none',
      );
    return html`<fieldset class="row"><legend>${legend}</legend>
      ${items.map(([item, label = item]) => tick(label, chosen.includes(item), (on) => toggle(item, on)))}</fieldset>`;
  }

  /** An embed starts from the beginning, not from the step on show. */
  private follow({ snapshot }: View): void {
    const pairs = [...Object.entries(this.keys).flat(), 'at', '', 'fp', '', 'seeds', '', 'vary', ''];
    const request = `${snapshot.link} ${pairs}`;
    if (request === this.request) return;
    this.request = request;
    void this.lab.attempt(async () => {
      this.link = await this.lab.simulation.ask('edit', snapshot.link, pairs);
    });
  }

  private snippet(link: string): TemplateResult {
    const { lab, outbox } = this;
    const home = homeOf(lab);
    const isLocal = home !== undefined && ['localhost', '127.0.0.1', '[::1]'].includes(new URL(home).hostname);
    const choose = (host: string): void => {
      this.host = host;
      lab.update();
    };
    const save = (name: string, content: () => Promise<string>) => (): unknown =>
      lab.attempt(async () => outbox.save(name, await content()));
    return html`${choice('Paste into', Object.keys(SNIPPETS), this.host, choose)}
      ${outbox.copyable('Snippet', SNIPPETS[this.host]({ link, home, height: this.height }), 5)}
      ${isLocal ? html`<p class="hint">This address works only on this computer. Host the site, or use the offline file.</p>` : nothing}
      ${home ? nothing : html`<p class="hint">This copy has no web address. Save the file that the snippet names, and put it beside your page.</p>`}
      <div class="row"><button @click=${save('hebblab.html', () => offlineFile(link, isLocal ? undefined : home))}>Save the offline file</button>
        <button @click=${save('hebblab.js', script)}>Save the script</button></div>${outbox.render()}`;
  }

  private builder(view: View): TemplateResult {
    const { description } = view;
    this.follow(view);
    const options = (key: string): string[] => controlOf(this.lab, key)?.options ?? [];
    const settings = description.controls.filter(({ group, unused }) => group && !unused);
    const measure = ({ currentTarget }: Event): void => this.observer.observe(currentTarget as Element);
    const isOwn = keyValue(description, 'data') === description.file?.[0];
    return html`<div class="columns">
        <div>${this.ticks(
          'show',
          'Panels',
          options('show').map((panel) => [panel]),
        )}
          ${this.ticks(
            'controls',
            'Controls',
            settings.map(({ key, label }) => [key, label]),
          )}
          <div class="row">${choice('Autoplay', options('autoplay'), this.keys.autoplay, (value) => this.set('autoplay', value))}
            ${choice('Theme', options('theme'), this.keys.theme, (value) => this.set('theme', value))}</div></div>
        <div>${this.link && this.snippet(this.link)}
          ${isOwn ? html`<p class="hint">Your file is not embedded. Readers will be asked for it.</p>` : nothing}</div>
      </div>
      <div class="preview" role="group" aria-label="Preview" @hebb-status=${measure}>
        ${this.link && html`<hebb-lab loading="eager" link=${this.link} home=${homeOf(this.lab) ?? ''}></hebb-lab>`}</div>`;
  }

  render(view: View): TemplateResult {
    const toggle = (event: Event): void => {
      this.open = (event.target as HTMLDetailsElement).open;
      this.lab.update();
    };
    return html`<details class="embed" .open=${this.open} @toggle=${toggle}><summary>Embed in a course</summary>
      ${this.open ? this.builder(view) : nothing}</details>`;
  }
}
