import { type DOMElement, useCursor } from 'ink';
import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Point } from '../geometry.ts';
import { positionOf } from '../mouse/hit-test.ts';

/** Puts the terminal's real cursor, which input methods follow, at a point in a box. One component at a time may. */
export function useCaret(box: RefObject<DOMElement | null>, caret: Point): void {
  const [origin, setOrigin] = useState<Point>();
  useCursor().setCursorPosition(origin && { x: origin.x + caret.x, y: origin.y + caret.y });
  useLayoutEffect(() => {
    const found = box.current && positionOf(box.current);
    if (found && (found.x !== origin?.x || found.y !== origin.y)) setOrigin(found);
  });
}
