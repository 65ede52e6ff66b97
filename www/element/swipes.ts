// A finger that lands on a slider may mean to scroll, so the slider waits until it moves sideways or taps.

const SLOP_PIXELS = 8;

export function guardSliders(root: EventTarget, signal: AbortSignal): void {
  let held: { slider: HTMLInputElement; value: string; wanted?: string; x: number; y: number } | undefined;
  const on = (type: string, listener: (event: PointerEvent) => void): void =>
    root.addEventListener(type, listener as EventListener, { capture: true, signal });
  const holdBack = (event: Event): void => {
    if (event.target !== held?.slider) return;
    event.stopPropagation();
    if (event.type === 'input') held.wanted = held.slider.value;
    held.slider.value = held.value;
  };
  const release = (): void => {
    const { slider, wanted } = held ?? {};
    held = undefined;
    if (!slider || wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  };
  on('pointerdown', ({ target, pointerType, x, y }) => {
    const slider = target as HTMLInputElement;
    held = pointerType === 'touch' && slider.type === 'range' ? { slider, value: slider.value, x, y } : undefined;
  });
  on('pointermove', ({ x, y }) => {
    if (held && Math.abs(x - held.x) > Math.max(SLOP_PIXELS, Math.abs(y - held.y))) release();
  });
  // A scroll ends in pointercancel and then touchend, with no pointerup.
  on('pointerup', release);
  for (const type of ['touchend', 'touchcancel'])
    on(type, () => {
      held = undefined;
    });
  for (const type of ['input', 'change']) on(type, holdBack);
}
