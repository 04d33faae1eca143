/** How the terminal's height is shared between the header, the screen and the footer. */
import type { Size } from './geometry.ts';
import type { State } from './state.ts';

export const SMALLEST: Size = { width: 30, height: 10 };

export function isTooSmall({ size, still }: State): boolean {
  return !still && (size.width < SMALLEST.width || size.height < SMALLEST.height);
}

/** Short terminals give up the rules first, and then the last event. */
export const hasRules = ({ size }: State): boolean => size.height >= 18;
export const hasEventLine = ({ size }: State): boolean => size.height >= 13;

export function bodySize(state: State): Size {
  const { width, height } = state.size;
  return { width, height: height - 2 - (hasRules(state) ? 2 : 0) - (hasEventLine(state) ? 1 : 0) };
}
