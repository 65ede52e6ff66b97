// In an iframe: the element's interface by postMessage, for the parent window and no other.

import type { HebbLab } from '../api/element.d.ts';

export function serveParent(element: HebbLab, signal: AbortSignal): void {
  // The host may be any site, or a file or sandbox with no origin to name.
  const post = (hebblab: string, fields: object): void => parent.postMessage({ hebblab, ...fields }, '*');
  const methods = ['play', 'pause', 'load', 'result'] as const;
  let stoppedBySlide = false;

  async function hear({ source, data }: MessageEvent): Promise<void> {
    if (source !== parent) return;
    const method = methods.find((name) => name === data?.hebblab);
    if (method) {
      await element[method](data.link ?? '').then(
        (result) => post('reply', { id: data.id, result }),
        ({ message }: Error) => post('reply', { id: data.id, error: message }),
      );
    } else if (data === 'slide:stop' && element.status === 'running') {
      stoppedBySlide = true;
      await element.pause();
    } else if (data === 'slide:start' && stoppedBySlide) {
      stoppedBySlide = false;
      await element.play();
    }
  }

  window.addEventListener('message', hear, { signal });
  element.addEventListener('hebb-status', ({ detail }) => post('status', detail), { signal });
  element.addEventListener('hebb-result', ({ detail }) => post('result', { result: detail }), { signal });
  element.addEventListener('hebb-error', ({ detail }) => post('error', detail), { signal });
  const observer = new ResizeObserver(() =>
    post('height', { height: Math.ceil(element.getBoundingClientRect().height) }),
  );
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
}
