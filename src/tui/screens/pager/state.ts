import type { Card } from '../../../core/index.ts';

export interface PagerState {
  card: Card;
  content: string;
  /** The part of `content` that `rows` holds, broken to `width`. */
  source: string;
  rows: readonly string[];
  width: number;
  scroll: number;
  /** The scroll at which the last row shows. */
  end: number;
  running: boolean;
}

export const HEADING_ROWS = 1;

export const isAtEnd = ({ scroll, end }: PagerState): boolean => scroll >= end;
