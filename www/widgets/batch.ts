// A panel's work on the pool, with its progress and a way to cancel it.

import { html, nothing } from 'lit';
import { inParallel, type Work } from '../client/pool.ts';
import { grouped } from '../figures/marks.ts';
import type { Lab } from '../panels/contract.ts';

const REDRAW_MILLISECONDS = 200;

export class Batch {
  /** Changes whenever there is more to draw. */
  version = 0;
  private readonly lab: Lab;
  private state?: { control: AbortController; count: number; done: number; running: boolean };

  constructor(lab: Lab) {
    this.lab = lab;
  }

  get running(): boolean {
    return this.state?.running ?? false;
  }

  /** A warning, while any run is missing. */
  get shortfall(): string | undefined {
    const { count = 0, done = 0 } = this.state ?? {};
    return done < count ? `Incomplete: ${grouped(done)} of ${grouped(count)} runs.` : undefined;
  }

  /** A file's name, which says if runs are missing from it. */
  fileName(stem: string, ending: string): string {
    const { count = 0, done = 0 } = this.state ?? {};
    return `${stem}${done < count ? `-incomplete-${done}-of-${count}` : ''}.${ending}`;
  }

  /** `refresh` is called before each redraw. */
  async run(
    { count, job, ...rest }: Omit<Work, 'file' | 'signal'>,
    refresh = async (): Promise<void> => {},
  ): Promise<void> {
    this.cancel();
    const state = { control: new AbortController(), count, done: 0, running: true };
    this.state = state;
    const redraw = async (): Promise<void> => {
      await refresh().catch(() => {});
      this.version++;
      this.lab.update();
    };
    const counted: Work['job'] = async (channel, first, end) => {
      const pace = await job(channel, first, end);
      state.done += pace?.done ?? 1;
      return pace;
    };
    const timer = setInterval(redraw, REDRAW_MILLISECONDS);
    try {
      void redraw();
      await inParallel({ ...rest, count, job: counted, file: this.lab.run.file, signal: state.control.signal });
    } finally {
      clearInterval(timer);
      await redraw();
      state.running = false;
      this.lab.update();
    }
  }

  cancel(): void {
    this.state?.control.abort();
  }

  render(): unknown {
    if (!this.state) return nothing;
    const { count, done, running } = this.state;
    if (!running) {
      const ending = done < count ? `Stopped after ${grouped(done)} of` : 'Finished';
      return html`<span class="hint" role="status">${ending} ${grouped(count)} runs.</span>`;
    }
    return html`<progress aria-label="Runs done" max=${count} value=${done}></progress>
      <span class="hint">${grouped(done)} of ${grouped(count)}</span>
      <button @click=${() => this.cancel()}>Cancel</button>`;
  }
}
