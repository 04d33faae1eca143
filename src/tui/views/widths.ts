/** The widths at which every view changes its shape. */
import type { Size } from '../draw/picture.ts';

/** About the width of a phone's terminal. */
export const isCompact = ({ width }: Size): boolean => width < 56;

/** Wide enough to show the statuses side by side. */
export const isWide = ({ width }: Size): boolean => width >= 110;
