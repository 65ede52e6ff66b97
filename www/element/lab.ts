// One figure's state on the page, and what the reader's actions do. Views read it; `update` redraws them.

import type { ReactiveElement } from 'lit';
import type { LabStatus } from '../api/element.d.ts';
import { Simulation, type View } from '../client/simulation.ts';
import { keyValue } from '../figures/run.ts';
import type { Tool, ToolName } from '../panels/tools.ts';
import type { Answer, Arguments, Method } from '../worker/protocol.ts';

const FILM_MILLISECONDS = 160;

export class Lab {
  readonly host: ReactiveElement & { home: string };
  readonly prefersDark = matchMedia('(prefers-color-scheme: dark)');
  readonly framed = window.parent !== window;

  /** A link that could not be opened, or a simulator that could not run. It takes the figure's place. */
  error?: Error;
  /** An action that was refused, leaving the run as it was. With a `key`, it belongs to that control. */
  problem?: { key?: string; message: string };
  note?: string;
  /** A file on its way in. */
  opening?: { name: string; progress?: number; control: AbortController };
  /** What the reader has put in a control, until the simulator agrees. */
  readonly drafts = new Map<string, string>();
  fromHere = false;
  /** Whether the reader has moved on to another experiment, which the Back button should undo. */
  movedOn = false;
  selected = 0;
  /** The link to go on from, after the element has been moved. */
  resume?: string;
  pinned?: { link: string; step?: number; simulation: Simulation };
  footage?: { id: string; pixels?: Uint8Array };
  film = { tick: 0, playing: !this.still, timer: 0 };
  toolName?: ToolName;
  readonly tools = new Map<ToolName, Tool>();
  private running?: Simulation;
  private loads = 0;

  constructor(host: Lab['host']) {
    this.host = host;
  }

  readonly update = (): void => this.host.requestUpdate();

  get ownsPage(): boolean {
    return this.host.hasAttribute('page');
  }

  get still(): boolean {
    return matchMedia('(prefers-reduced-motion: reduce)').matches;
  }

  get dark(): boolean {
    const theme = this.view ? keyValue(this.view.description, 'theme') : 'auto';
    // A page may have chosen for all its figures, as the element that owns one does.
    const pages = this.ownsPage ? '' : document.documentElement.style.colorScheme;
    const chosen = [theme, pages].find((scheme) => scheme === 'light' || scheme === 'dark');
    return chosen ? chosen === 'dark' : this.prefersDark.matches;
  }

  get started(): boolean {
    return this.running !== undefined;
  }

  get simulation(): Simulation {
    this.running ??= new Simulation((failure) => this.changed(failure));
    return this.running;
  }

  get view(): View | undefined {
    return this.running?.view;
  }

  get status(): LabStatus {
    if (this.error) return 'error';
    if (!this.view || this.loads > 0) return 'loading';
    return this.simulation.settled ? this.view.snapshot.status : 'running';
  }

  get atRest(): View | undefined {
    return ['paused', 'done'].includes(this.status) ? this.view : undefined;
  }

  send<M extends Method>(method: M, ...args: Arguments<M>): Promise<Answer<M>> {
    this.update();
    return this.simulation.send(method, ...args);
  }

  /** Sends a command, and shows why if it is refused. */
  act<M extends Method>(method: M, ...args: Arguments<M>): Promise<boolean> {
    return this.attempt(() => this.send(method, ...args));
  }

  async attempt(action: () => Promise<unknown>, key?: string): Promise<boolean> {
    // A refused value goes when its message does.
    if (this.problem?.key && this.problem.key !== key) this.drafts.delete(this.problem.key);
    this.problem = undefined;
    try {
      await action();
      return true;
    } catch (thrown) {
      const { name, message } = thrown as Error;
      if (name !== 'AbortError' && name !== 'Closed') this.problem = { key, message };
      return false;
    } finally {
      this.update();
    }
  }

  /** Gives the error, if the link is refused. */
  async load(link: string): Promise<Error | undefined> {
    this.loads++;
    this.error = undefined;
    const error = await this.send('load', link, this.still).catch((error: Error) => error);
    this.loads--;
    this.afresh();
    if (error && error.name !== 'Closed') this.error = error;
    return error ?? undefined;
  }

  /** Opens a run that a tool has offered, and brings the figure into sight. */
  async visit(link: string, playing = false): Promise<void> {
    if (!(await this.act('visit', link, this.still || !playing))) return;
    this.afresh(true);
    this.reveal('.run');
  }

  focus(selector: string): void {
    this.host.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }

  reveal(selector: string): void {
    const behavior = this.still ? 'instant' : 'smooth';
    this.host.renderRoot.querySelector(selector)?.scrollIntoView({ block: 'nearest', behavior });
  }

  /** Whether a new value for this control applies from the present step, rather than from the start. */
  appliesFromHere(key: string): boolean {
    const snapshot = this.view?.snapshot;
    return this.fromHere && snapshot?.status === 'paused' && snapshot.knobs.some(([knob]) => knob === key);
  }

  async set(key: string, value: string): Promise<void> {
    this.drafts.set(key, value);
    const method = this.appliesFromHere(key) ? 'changeFromHere' : 'set';
    const accepted = await this.attempt(() => this.send(method, key, value), key);
    if (accepted && this.drafts.get(key) === value) this.drafts.delete(key);
    if (accepted && key === 'data') this.afresh(true);
  }

  async openFile(file: File): Promise<void> {
    this.opening?.control.abort();
    const opening: Lab['opening'] = { name: file.name, control: new AbortController() };
    this.opening = opening;
    this.update();
    await this.attempt(async () => {
      const { openFile } = await import('../client/files.ts');
      const note = await openFile(this.simulation, file, opening.control.signal, (progress) => {
        opening.progress = progress;
        this.update();
      });
      this.afresh(true);
      this.note = note;
    });
    if (this.opening === opening) this.opening = undefined;
    this.update();
  }

  async openTool(name: ToolName | undefined): Promise<void> {
    this.tool?.leave?.();
    this.toolName = name;
    await this.attempt(async () => {
      if (!name) return;
      const { createTool } = await import('../panels/tools.ts');
      if (!this.tools.has(name)) this.tools.set(name, createTool(name, this));
      if (this.toolName === name) this.tool?.enter?.();
    });
    await this.host.updateComplete;
  }

  get tool(): Tool | undefined {
    return this.toolName && this.tools.get(this.toolName);
  }

  rest(resting: boolean, inView: boolean): void {
    this.running?.rest(resting);
    this.pinned?.simulation.rest(resting);
    const { film } = this;
    const rolls = inView && !document.hidden && film.playing && this.view?.description.video !== undefined;
    if (rolls === (film.timer !== 0)) return;
    window.clearInterval(film.timer);
    const advance = (): void => {
      film.tick++;
      this.update();
    };
    film.timer = rolls ? window.setInterval(advance, FILM_MILLISECONDS) : 0;
  }

  /** Frees every worker. */
  close(): void {
    if (this.view && !this.error) this.resume = this.view.snapshot.link;
    this.opening?.control.abort();
    for (const tool of this.tools.values()) tool.stop?.();
    this.running?.close();
    this.pinned?.simulation.close();
    this.running = this.pinned = this.toolName = undefined;
    this.rest(true, false);
  }

  /** Forgets what belonged to the last run. */
  private afresh(movedOn = false): void {
    this.movedOn ||= movedOn;
    this.drafts.clear();
    this.error = this.problem = this.note = undefined;
    this.update();
  }

  private changed(failure?: Error): void {
    this.error = failure ?? this.error;
    if (this.view && !this.error) this.follow(this.view);
    this.update();
  }

  /** Keeps all that hangs on the run in step with it. */
  private follow({ description, snapshot }: View): void {
    const { pinned, video, sweep, outputs } = description;
    this.selected = Math.min(this.selected, outputs - 1);

    if (this.pinned?.link !== pinned?.link) {
      this.pinned?.simulation.close();
      this.pinned = pinned && { link: pinned.link, simulation: new Simulation(this.update, this.simulation.file) };
      this.tellPinned('load', pinned?.link ?? '', true);
    }
    const step = snapshot.status === 'done' ? Number.POSITIVE_INFINITY : snapshot.position;
    if (this.pinned && this.pinned.step !== step) {
      this.pinned.step = step;
      this.tellPinned('seek', step);
    }

    if (video && this.footage?.id !== video.id) {
      const footage: Lab['footage'] = { id: video.id };
      this.footage = footage;
      void this.attempt(async () => {
        footage.pixels = await this.simulation.ask('export', 'pixels');
      });
    }

    if (sweep?.[0] !== this.sweep) {
      this.sweep = sweep?.[0];
      if (sweep) void this.openTool(sweep[1] ? 'map' : 'seeds');
    }
  }

  /** The link of the last sweep that was asked for. */
  private sweep?: string;

  private tellPinned<M extends Method>(method: M, ...args: Arguments<M>): void {
    this.pinned?.simulation.send(method, ...args).catch(({ name, message }: Error) => {
      if (name !== 'Closed') this.problem = { message: `The pinned run: ${message}` };
    });
  }
}
