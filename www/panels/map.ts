// The outcome over two settings at once.

import { html, nothing, type TemplateResult } from 'lit';
import type { Control } from '#wasm';
import type { View } from '../client/simulation.ts';
import { shared } from '../element/home.ts';
import { byOutcome, phaseMap, runsOf } from '../figures/map.ts';
import { choice, fieldOf } from '../widgets/controls.ts';
import { plot } from '../widgets/plot.ts';
import { printed } from '../widgets/print.ts';
import { type Results, SweepTool } from '../widgets/sweep.ts';
import type { Tool } from './tools.ts';

interface Axis {
  key: string;
  from: string;
  to: string;
  count: string;
}

/** Sixteen cells across the slider's span, on values that the slider can take. */
function axisOf({ key, slider }: Control): Axis {
  const [from, most, step] = slider ?? [0, 1, 1];
  const notches = Math.round((most - from) / step);
  const gaps = Math.min(15, notches);
  const to = Number((from + gaps * Math.floor(notches / gaps) * step).toPrecision(6));
  return { key, from: `${from}`, to: `${to}`, count: `${gaps + 1}` };
}

function field<Key extends string>(label: string, name: string, owner: Record<Key, string>, key: Key): TemplateResult {
  const write = (event: Event): void => {
    owner[key] = fieldOf(event).value;
  };
  return html`<label class="choice">${label}<input class="short" inputmode="decimal" aria-label="${name} ${label}" .value=${owner[key]} @input=${write}></label>`;
}

export class MapTool extends SweepTool implements Tool {
  protected readonly isMap = true;
  private axes: Axis[] = [];
  private readonly form = { seeds: '4' };
  private measure?: string;

  protected begin({ plan: { axes, seeds }, origin: { controls, family } }: Results): number {
    this.form.seeds = `${seeds}`;
    this.axes = axes.map(([label, values]) => {
      const key = controls.find((control) => control.label === label)?.key ?? '';
      return { key, from: values[0], to: values[values.length - 1], count: `${values.length}` };
    });
    this.measure = family === 'bars' ? undefined : Object.keys(this.lab.view?.snapshot.score.measures ?? {})[0];
    return 0;
  }

  private axis(name: string, k: number, usable: Control[]): TemplateResult {
    const choose = (key: string): void => {
      if (this.axes[1 - k].key === key) this.axes[1 - k] = this.axes[k];
      this.axes[k] = axisOf(usable.find((control) => control.key === key) ?? usable[0]);
      this.lab.update();
    };
    if (!usable.some(({ key }) => key === this.axes[k]?.key)) {
      this.axes[k] = axisOf(usable.find(({ key }) => key !== this.axes[1 - k]?.key) ?? usable[0]);
    }
    const axis = this.axes[k];
    return html`<div class="row axis">${choice(
      html`<span>${name}</span>`,
      usable.map(({ key, label }) => [key, label]),
      axis.key,
      choose,
    )}
      <div class="row">${field('from', name, axis, 'from')}${field('to', name, axis, 'to')}${field('cells', name, axis, 'count')}</div></div>`;
  }

  private map({ plan, rows }: Results): unknown {
    const pick = (region: number): void => {
      const [typical] = byOutcome(runsOf(plan, rows, plan.cells[region].index)).flat();
      if (typical) void this.lab.visit(typical.link);
    };
    const alt = `A map of outcomes over ${plan.axes.map(([label]) => label).join(' and ')}.`;
    const on = [rows, this.batch.version, this.measure];
    return plot(this.lab, phaseMap(plan, rows, this.measure), alt, { pick, captioned: true, on });
  }

  private extras(results: Results): TemplateResult {
    const { plan, rows } = results;
    const saveSvg = (): void => {
      const caption = [`Outcomes of ${plan.seeds} seeds a cell.`, shared(this.lab, plan.link)];
      this.outbox.save('map.svg', printed(phaseMap(plan, rows, this.measure), caption, 640).svg());
    };
    const shade = (measure: string): void => {
      this.measure = measure;
      this.lab.update();
    };
    const measures = Object.keys(rows.find(Boolean)?.score.measures ?? {});
    return html`${this.measure ? choice('Shade by', measures, this.measure, shade) : nothing}
      <p class="hint">A cell is divided among its seeds’ outcomes. Pick one to open a run with its commonest.</p>
      ${this.takeAway(results, 'map', html`<button @click=${saveSvg}>Save as SVG</button>`)}`;
  }

  render({ description }: View): unknown {
    const usable = description.controls.filter(({ slider, unused }) => slider && !unused);
    // Colons and commas part a link's lists, so a decimal comma is written as a point.
    const vary = (): string => this.axes.map((axis) => Object.values(axis).join(':').replaceAll(',', '.')).join();
    return html`<div class="columns map">
      <div>
        <p class="about">Which outcome do two settings give, taken together?</p>
        ${this.axis('Across', 0, usable)}${this.axis('Up', 1, usable)}
        <div class="row">${field('seeds a cell', 'Number of', this.form, 'seeds')}
          <button class="primary" @click=${() => this.study(this.form.seeds, vary())}>Draw the map</button></div>
        <div class="row">${this.batch.render()}</div>
        ${this.results && this.extras(this.results)}
      </div>
      <div>${this.results && this.map(this.results)}</div>
    </div>`;
  }
}
