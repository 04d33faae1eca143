import type { Card } from '../../../core/index.ts';
import type { Row } from './rows.ts';

export interface PagerState {
  subject: 'output' | 'diff';
  card: Card;
  content: string;
  /** The part of `content` that `rows` holds, broken to `width`. */
  source: string;
  rows: readonly Row[];
  width: number;
  scroll: number;
  /** The scroll at which the last row shows. */
  end: number;
  running: boolean;
}

export const HEADING_ROWS = 1;

export const isAtEnd = ({ subject, scroll, end }: PagerState): boolean => subject === 'output' && scroll >= end;
