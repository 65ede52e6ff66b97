// A button acts on what the reader has typed, even if Enter was never pressed.

import type { ReactiveElement } from 'lit';
import type { FigureRun } from './run.ts';

/** Holds a click back until the run shows every edit, and then repeats it. A refused edit cancels it. */
export function clickAfterEdits(host: ReactiveElement, run: FigureRun, signal: AbortSignal): void {
  const root = host.renderRoot as ShadowRoot;
  const hold = async (event: Event): Promise<void> => {
    const button = (event.target as Element).closest('button');
    if (!button) return;
    // Some browsers leave the focus in a box when a button is pressed, and so never commit its text.
    if (root.activeElement?.matches('input:not([type])')) button.focus({ preventScroll: true });
    const { edit } = run;
    if (!edit) return;
    event.stopImmediatePropagation();
    if (!(await edit)) return;
    await host.updateComplete;
    // A button that the edit took away would act on the run as it was before.
    if (button.isConnected) button.click();
  };
  root.addEventListener('click', hold, { capture: true, signal });
}
