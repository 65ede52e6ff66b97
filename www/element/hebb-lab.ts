// <hebb-lab>: the interface that hosts see, and the element's life on a page.

import { LitElement, type TemplateResult, unsafeCSS } from 'lit';
import type { HebbLab, LabEvents, LabResult, LabStatus } from '../api/element.d.ts';
import { weightsOf } from '../figures/run.ts';
import { rowOf } from '../figures/weights.ts';
import { followAddress, linkInAddress } from './address.ts';
import { clickAfterEdits } from './edits.ts';
import { serveParent } from './frame.ts';
import type { FigureRun } from './run.ts';
import { stage } from './stage.ts';
import styles from './styles.css';
import { Workspace } from './workspace.ts';

class HebbLabElement extends LitElement implements HebbLab {
  static override styles = unsafeCSS(styles);
  static override properties = { link: {}, home: {} };
  declare link: string;
  declare home: string;

  readonly #lab = new Workspace(this);
  readonly #run = this.#lab.run;
  #connection = new AbortController();
  #waiting: ((outcome: LabResult | Error) => void)[] = [];
  #inView = false;
  /** What the last result or error event was about. */
  #reported: unknown;

  constructor() {
    super();
    this.link = '';
    this.home = '';
  }

  get status(): LabStatus {
    return this.#run.status;
  }

  get fingerprint(): string | undefined {
    return this.#run.atRest?.snapshot.fingerprint;
  }

  async play(): Promise<void> {
    await this.#start().send('play');
  }

  async pause(): Promise<void> {
    await this.#start().send('pause');
  }

  async load(link: string): Promise<void> {
    if (!this.isConnected) this.#start();
    const error = await this.#run.load(String(link));
    if (error) throw error;
  }

  async result(): Promise<LabResult> {
    this.#start();
    const outcome = await new Promise<LabResult | Error>((resolve) => {
      this.#waiting.push(resolve);
      this.requestUpdate();
    });
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const [{ signal }, lab] = [this.#connection, this.#lab];
    const redraw = (): void => this.requestUpdate();
    const observer = new IntersectionObserver((entries) => {
      this.#inView = entries[entries.length - 1].isIntersecting;
      redraw();
    });
    observer.observe(this);
    const schemeObserver = new MutationObserver(redraw);
    if (!lab.ownsPage) schemeObserver.observe(document.documentElement, { attributeFilter: ['style'] });
    signal.addEventListener('abort', () => {
      observer.disconnect();
      schemeObserver.disconnect();
    });
    document.addEventListener('visibilitychange', redraw, { signal });
    lab.prefersDark.addEventListener('change', redraw, { signal });
    clickAfterEdits(this, this.#run, signal);
    if (lab.ownsPage) followAddress(this, lab, signal);
    if (lab.ownsPage && lab.framed) serveParent(this, signal);
    this.toggleAttribute('framed', lab.ownsPage && lab.framed);
    redraw();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
    this.#inView = false;
    this.#lab.close();
    for (const resolve of this.#waiting.splice(0)) resolve(new Error('The element was removed.'));
  }

  #start(): FigureRun {
    if (!this.isConnected) throw new Error('The element is not in a document.');
    // The attribute that opens a page gives way to keys in its address.
    if (!this.#run.started)
      void this.#run.load(this.#run.resume ?? (this.#lab.ownsPage ? linkInAddress(this.link) : this.link));
    return this.#run;
  }

  override requestUpdate(...change: Parameters<LitElement['requestUpdate']>): void {
    super.requestUpdate(...change);
    if (change[0] !== 'link' || !(#run in this) || change[1] === this.link) return;
    this.#run.resume = undefined;
    if (this.#run.started) void this.#run.load(this.link ?? '');
  }

  override willUpdate(): void {
    // A page of its own goes on with a long run in the background; a figure in someone else's rests.
    const wanted =
      (this.#inView && !document.hidden) || this.#waiting.length > 0 || (this.#lab.ownsPage && !this.#lab.framed);
    if (this.isConnected && (wanted || this.getAttribute('loading') === 'eager')) this.#start();
    this.#lab.prepare(!wanted, this.#inView);
  }

  override render(): TemplateResult {
    return stage(this.#lab);
  }

  override updated(): void {
    const { status, fingerprint } = this;
    if (fingerprint) this.setAttribute('fingerprint', fingerprint);
    else this.removeAttribute('fingerprint');
    if (this.#lab.ownsPage) document.documentElement.style.colorScheme = this.#lab.dark ? 'dark' : 'light';
    if (this.getAttribute('status') !== status) {
      this.setAttribute('status', status);
      this.#emit('hebb-status', { status });
    }
    const outcome = this.#run.error ?? this.#result();
    if (!outcome) {
      if (this.#run.view?.snapshot.playing) this.#reported = undefined;
      return;
    }
    for (const resolve of this.#waiting.splice(0)) resolve(outcome);
    const subject = outcome instanceof Error ? outcome : outcome.link;
    if (subject === this.#reported) return;
    this.#reported = subject;
    if (outcome instanceof Error) this.#emit('hebb-error', { message: outcome.message });
    else this.#emit('hebb-result', outcome);
  }

  #result(): LabResult | undefined {
    const view = this.#run.atRest;
    if (!view) return undefined;
    const { share = '', step, fingerprint = '', matched, score } = view.snapshot;
    const weights = score.roles.map((_, output) => rowOf(weightsOf(view), output).slice());
    return { link: share, step, fingerprint, matched, score, weights };
  }

  #emit<Name extends keyof LabEvents>(name: Name, detail: LabEvents[Name]['detail']): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }
}

// A course page may well include the script once for each figure.
if (!customElements.get('hebb-lab')) customElements.define('hebb-lab', HebbLabElement);
