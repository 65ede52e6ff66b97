// A box that takes pasted cells, or a pasted file, as the user's data.

import { html, type TemplateResult } from 'lit';
import type { Lab } from '../panels/contract.ts';

export function pasteBox({ run }: Lab, what = 'a table'): TemplateResult {
  const paste = (event: ClipboardEvent): void => {
    const [file] = event.clipboardData?.files ?? [];
    const text = event.clipboardData?.getData('text');
    event.preventDefault();
    // A spreadsheet puts a picture of its cells on the clipboard too, so text comes first.
    if (text || file) void run.openFile(text ? new File([text], 'pasted.csv') : file);
  };
  return html`<input aria-label="Paste ${what} here" placeholder="or paste ${what} here" @paste=${paste}>`;
}
