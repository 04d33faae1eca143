import type { DOMElement } from 'ink';
import { createContext, use } from 'react';

/** The part of a `ScrollArea`'s content that shows. */
export interface Viewport {
  first: number;
  height: number;
  /** How far down the content a box starts. Call it only from a layout effect. */
  topOf(box: DOMElement): number;
  /** Asks for the least scrolling that shows a line and the one after it, which takes effect in the next frame. */
  reveal(line: number): void;
}

export const ViewportContext = createContext<Viewport | undefined>(undefined);

export function useViewport(): Viewport | undefined {
  return use(ViewportContext);
}
