// Dragging a figure's handles, by mouse or by touch. A finger that lands anywhere else still scrolls the page.

import type { Region } from '../figures/marks.ts';

/** Told where a handle is wanted, in the figure's own units. `isFirst` is true once in each drag. */
export type Drag = (handle: string, x: number, y: number, isFirst: boolean) => void;

/** A press that wanders less than this many pixels is no drag. */
const SLOP = 3;

export function followDrags(host: HTMLElement, regions: () => Region[], drag: Drag): void {
  let held: { grip: NonNullable<Region['grip']>; pointer: number; from: number[]; hasMoved: boolean } | undefined;
  const under = (event: PointerEvent): Region | undefined => {
    const distance = ({ x, y, width, height }: Region): number =>
      Math.hypot(event.offsetX - x - width / 2, event.offsetY - y - height / 2);
    const near = regions().filter((region) => region.grip && distance(region) <= region.width / 2);
    // Where handles coincide the last is on top, so that it can be pulled clear.
    return near.reverse().sort((a, b) => Math.round(distance(a) - distance(b)))[0];
  };
  const showCursor = (event: PointerEvent): void => {
    host.style.cursor = held ? 'grabbing' : under(event) ? 'grab' : '';
  };
  host.addEventListener('pointerdown', (event) => {
    const region = under(event);
    if (!region?.grip || held || event.button !== 0) return;
    held = { grip: region.grip, pointer: event.pointerId, from: [event.pageX, event.pageY], hasMoved: false };
    (event.target as Element).setPointerCapture(event.pointerId);
    event.preventDefault();
    showCursor(event);
  });
  host.addEventListener('touchstart', (event) => held && event.preventDefault(), { passive: false });
  host.addEventListener('pointermove', (event) => {
    showCursor(event);
    if (held?.pointer !== event.pointerId) return;
    // Measured from the press, since the figure itself moves whenever the verdict above it gains a line.
    const [dx, dy] = [event.pageX - held.from[0], event.pageY - held.from[1]];
    if (!held.hasMoved && Math.hypot(dx, dy) < SLOP) return;
    const { handle, place, unit } = held.grip;
    const pixels = (unit * host.getBoundingClientRect().width) / host.clientWidth;
    drag(handle, place[0] + dx / pixels, place[1] - dy / pixels, !held.hasMoved);
    held.hasMoved = true;
  });
  for (const type of ['pointerup', 'pointercancel'] as const)
    host.addEventListener(type, (event) => {
      if (held?.pointer === event.pointerId) held = undefined;
      showCursor(event);
    });
}
