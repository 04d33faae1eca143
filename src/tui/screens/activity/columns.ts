/** The widths of the columns that line up from row to row. */
import type { Size } from '../../geometry.ts';
import { isCompact } from '../../room.ts';
import { cells } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';

export const widest = (texts: readonly string[]): number => Math.max(0, ...texts.map(cells));

export const nameWidthOf = (names: readonly string[], room: Size): number =>
  Math.min(isCompact(room) ? 8 : 18, widest(names.map((name) => safeLine(name))));
