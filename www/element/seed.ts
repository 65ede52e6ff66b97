// The reader's own seed, kept from page to page. A sandbox or a private window may have no storage for it.

const NAME = 'hebblab-seed';

export function storedSeed(): string | null {
  try {
    return localStorage.getItem(NAME);
  } catch {
    return null;
  }
}

export function storeSeed(seed: string): void {
  try {
    localStorage.setItem(NAME, seed);
  } catch {
    // The simulator still holds it for as long as the page is open.
  }
}
