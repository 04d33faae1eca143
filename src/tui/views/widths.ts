/** The widths at which every view changes its shape. */
import type { Size } from '../draw/picture.ts';

/** About a phone's. */
export const isCompact = ({ width }: Size): boolean => width < 56;

/** Enough for the statuses side by side. */
export const isWide = ({ width }: Size): boolean => width >= 110;
