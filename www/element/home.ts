// Where links point, so that whoever receives one can open it.

import type { Lab } from './lab.ts';

/** The address of a hosted Hebb Lab, if one is known. */
export function homeOf({ host }: Lab): string | undefined {
  // The hosted build's scripts are in assets/, beside its page.
  const given = host.home || HEBBLAB_URL || (HOSTED ? new URL('..', import.meta.url).href : '');
  if (!given || !URL.canParse(given, document.baseURI)) return undefined;
  const url = new URL(given, document.baseURI);
  url.hash = '';
  return ['http:', 'https:'].includes(url.protocol) ? url.href : undefined;
}

/** With no home, bare keys, which any copy's "Open link" box takes. */
export function shared(lab: Lab, link: string): string {
  const home = homeOf(lab);
  return home ? `${home}#${link}` : link;
}
