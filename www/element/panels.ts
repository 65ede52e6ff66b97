// Which panels are on show. This makes each when it is first wanted, and calls its hooks.

import type { View } from '../client/simulation.ts';
import type { Lab, Panel, PanelEntry } from '../panels/contract.ts';

export class OpenPanels {
  readonly entries: PanelEntry[];
  /** The name of the tool that the reader has opened. */
  tool?: string;
  /** The tool that the link last named, if it had a toolbar to open it in. */
  private linked?: string;
  private readonly lab: Lab;
  private readonly adopt: (css: string) => void;
  private readonly made = new Map<PanelEntry, Panel>();
  /** The panels on show, each with the last view that it was told of. */
  private readonly shown = new Map<PanelEntry, View>();
  /** What the link last asked of each tool. */
  private readonly requests = new Map<PanelEntry, string | undefined>();
  /** The panels whose code has been sent for, so that a failure is not tried again at every frame. */
  private readonly sentFor = new Set<PanelEntry>();

  constructor(entries: PanelEntry[], lab: Lab, adopt: (css: string) => void) {
    this.entries = entries;
    this.lab = lab;
    this.adopt = adopt;
  }

  /** Resolves once the tool's code is here, or has failed to come. */
  async open(name?: string): Promise<void> {
    this.tool = name;
    const entry = this.entries.find((each) => each.name === name);
    // This also clears the last tool's refusal, and tries again after a failure.
    await (entry ? this.load(entry) : this.lab.run.attempt(async () => {}));
  }

  /** Brings every panel up to date, before the view is drawn. */
  follow(view: View): void {
    const hasToolbar = this.lab.shows('tools');
    const open = this.lab.viewKey('open');
    const linked = hasToolbar && open !== 'none' ? open : undefined;
    if (linked !== this.linked && linked !== this.tool) void this.open(linked);
    this.linked = linked;
    for (const entry of this.entries) {
      const request = entry.request?.(view.description);
      const isFree = hasToolbar && !linked && !this.lab.shows(entry.name);
      if (isFree && request && request !== this.requests.get(entry)) void this.open(entry.name);
      this.requests.set(entry, request);
    }
    const wanted = this.entries.filter(({ always, name }) => always || this.lab.shows(name));
    for (const entry of this.shown.keys()) {
      if (wanted.includes(entry)) continue;
      this.shown.delete(entry);
      this.made.get(entry)?.leave?.();
    }
    for (const entry of wanted) this.show(entry, view);
  }

  /** The panel, if it is on show. */
  get(entry: PanelEntry): Panel | undefined {
    return this.shown.has(entry) ? this.made.get(entry) : undefined;
  }

  close(): void {
    for (const panel of this.made.values()) panel.stop?.();
    this.shown.clear();
    this.tool = this.linked = undefined;
  }

  private show(entry: PanelEntry, view: View): void {
    if (!this.made.has(entry)) {
      if (typeof entry.code === 'function') this.made.set(entry, entry.code(this.lab));
      else if (!this.sentFor.has(entry)) void this.load(entry);
    }
    const [panel, last] = [this.made.get(entry), this.shown.get(entry)];
    if (!panel || last === view) return;
    this.shown.set(entry, view);
    if (!last) panel.enter?.(view);
    panel.changed?.(view);
  }

  private load(entry: PanelEntry): Promise<unknown> {
    this.sentFor.add(entry);
    return this.lab.run.attempt(async () => {
      if (typeof entry.code === 'function') return;
      const [make, css] = await entry.code.load();
      this.adopt(css);
      if (!this.made.has(entry)) this.made.set(entry, make(this.lab));
    });
  }
}
