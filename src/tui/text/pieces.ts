import { cells } from './cells.ts';

/** The part of a line that one row shows. */
export interface Piece {
  whole: string;
  start: number;
  end: number;
}

/** Breaks a line at the edge, or after a space close to it. Code keeps its spacing, and a megabyte takes no time. */
export function piecesOf(whole: string, width: number): Piece[] {
  const pieces: Piece[] = [];
  let [start, used] = [0, 0];
  if (/^[ -~]*$/.test(whole)) {
    while (start + width < whole.length) {
      const nearEdge = start + Math.ceil(width * 0.75);
      const space = whole.slice(nearEdge, start + width).lastIndexOf(' ');
      const end = space < 0 ? start + width : nearEdge + space + 1;
      pieces.push({ whole, start, end });
      start = end;
    }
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
