/** The sizes at which screens change their shape, and how the height is shared with the header and the footer. */
import type { Size } from './geometry.ts';
import type { State } from './state.ts';

export const SMALLEST: Size = { width: 30, height: 10 };

export function isTooSmall({ size, still }: State): boolean {
  return !still && (size.width < SMALLEST.width || size.height < SMALLEST.height);
}

/** About the width of a phone's terminal. */
export const isCompact = ({ width }: Size): boolean => width < 56;

/** Wide enough to show the statuses side by side. */
export const isWide = ({ width }: Size): boolean => width >= 110;

/** A short terminal first loses the horizontal lines, and then the footer's line for the last event. */
export const hasRules = ({ size }: State): boolean => size.height >= 18;
export const hasEventLine = ({ size }: State): boolean => size.height >= 13;

/** How many lines the demo's sentence gets. */
export const captionLines = ({ size }: State): number => (isCompact(size) ? 3 : size.width < 130 ? 2 : 1);

/** The caption also has a heading. A short terminal does without it. */
export const captionHeight = (state: State): number => (state.caption && hasRules(state) ? captionLines(state) + 1 : 0);

export function bodySize(state: State): Size {
  const { width, height } = state.size;
  return {
    width,
    height: height - 2 - captionHeight(state) - (hasRules(state) ? 2 : 0) - (hasEventLine(state) ? 1 : 0),
  };
}
