// The wasm glue's types use Symbol.dispose, which a user's settings may leave out.
/// <reference lib="esnext.disposable" />

import type { Score } from '#wasm';

export type { Outcome, Score } from '#wasm';

export type LabStatus = 'loading' | 'running' | 'paused' | 'done' | 'error';

export interface LabResult {
  /** With its step and fingerprint. */
  link: string;
  step: number;
  fingerprint: string;
  /** Whether the opened link's fingerprint matched, if it had one. */
  matched: boolean | undefined;
  score: Score;
  /** One array for each output. */
  weights: Float32Array[];
}

/** These bubble from the element. */
export interface LabEvents {
  'hebb-status': CustomEvent<{ status: LabStatus }>;
  /** The run has come to rest: paused, or at its end. */
  'hebb-result': CustomEvent<LabResult>;
  'hebb-error': CustomEvent<{ message: string }>;
}

export interface HebbLab extends HTMLElement {
  /** The link to open. It does not follow the reader's changes; `result()` does. */
  link: string;
  /** The address that shared links point at. */
  home: string;
  /** The address of a table, picture, video or saved frames to learn from. */
  src: string;
  readonly status: LabStatus;
  /** Undefined unless the run is at rest. */
  readonly fingerprint: string | undefined;
  play(): Promise<void>;
  pause(): Promise<void>;
  /** Rejects if the link is refused. */
  load(link: string): Promise<void>;
  /** Runs on a file's bytes. The name's ending says what kind it is. Rejects if they are refused. */
  loadData(data: Blob | BufferSource, name: string): Promise<void>;
  /** Waits until the run is at rest, even off screen. Rejects if the figure shows an error. */
  result(): Promise<LabResult>;
}

export declare const HebbLab: new () => HebbLab;

declare global {
  interface HTMLElementTagNameMap {
    'hebb-lab': HebbLab;
  }
  interface GlobalEventHandlersEventMap extends LabEvents {}
}
