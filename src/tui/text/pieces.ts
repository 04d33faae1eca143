import { cells } from './cells.ts';

/** The part of a line that one row shows. */
export interface Piece {
  whole: string;
  start: number;
  end: number;
}

/** Breaks a line at the edge rather than at spaces: code keeps its spacing, and a megabyte takes no time. */
export function piecesOf(whole: string, width: number): Piece[] {
  const pieces: Piece[] = [];
  let [start, used] = [0, 0];
  if (/^[ -~]*$/.test(whole)) {
    for (; start + width < whole.length; start += width) pieces.push({ whole, start, end: start + width });
  } else {
    for (const { 0: letter, index } of whole.matchAll(/.\p{M}*/gsu)) {
      if (used + cells(letter) > width) {
        pieces.push({ whole, start, end: index });
        [start, used] = [index, 0];
      }
      used += cells(letter);
    }
  }
  return [...pieces, { whole, start, end: whole.length }];
}
