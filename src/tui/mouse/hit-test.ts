/** Where Ink has put things on the screen. */
import { type DOMElement, measureElement } from 'ink';
import type { Point } from '../geometry.ts';
import type { MouseTarget } from './target.ts';

/** What each `Clickable` box stands for. */
export const TARGETS = new WeakMap<DOMElement, MouseTarget | undefined>();

/** `measureElement` leaves out how far the boxes around this one have scrolled. */
export function positionOf(box: DOMElement): Point {
  let { x, y } = measureElement(box);
  for (let outer = box.parentNode; outer; outer = outer.parentNode) {
    x -= outer.style.contentOffsetX ?? 0;
    y -= outer.style.contentOffsetY ?? 0;
  }
  return { x, y };
}

/** The target of the innermost box at a point, and of the one drawn last where boxes overlap. */
export function targetAt(box: DOMElement, point: Point): MouseTarget | undefined {
  const { x, y } = positionOf(box);
  const { width, height } = measureElement(box);
  const inX = point.x >= x && point.x < x + width;
  const inY = point.y >= y && point.y < y + height;
  if ((!inX && box.style.overflowX === 'hidden') || (!inY && box.style.overflowY === 'hidden')) return undefined;
  for (const child of box.childNodes.toReversed()) {
    const target = child.nodeName === 'ink-box' ? targetAt(child, point) : undefined;
    if (target) return target;
  }
  return inX && inY ? TARGETS.get(box) : undefined;
}
