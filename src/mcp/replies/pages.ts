/** Replies that hold a part of something longer: a page of a list, or a piece of a text. */
import type { Hint, Page } from '../../core/index.ts';
import type { Reply } from '../tool.ts';
import * as say from '../wording.ts';
import { type Allowance, DATA_BYTES, fit, leading, sizeOf } from './shorten.ts';

/** The SDK's client drops a connection that sends it 10 MiB in one message. */
const MOST_BYTES = 4 * 1024 * 1024;

export interface ListStyle {
  rows: number;
  /** The bytes allowed for one text, tried in turn. When the last is still too much, the page ends early. */
  textBytes: readonly number[];
}

export const TASKS: ListStyle = { rows: 20, textBytes: [400, 200, 100, 40] };
export const LINES: ListStyle = { rows: 50, textBytes: [4000, 1000, 400] };
export const EVENTS: ListStyle = { rows: 50, textBytes: [400, 200, 100] };

/** Titles, names and labels identify a row, so they are never cut below this size. Only prose is. */
const NAME_BYTES = 300;
const PROSE = /(content|result|last_error|blocked_reason|held_detail|description|note)$/;

const allowing = (bytes: number): Allowance => ({
  text: (path) => (PROSE.test(path) ? bytes : Math.max(bytes, NAME_BYTES)),
  items: () => Math.max(bytes / 20, 5),
});

function rowsThatFit(rows: readonly unknown[], bytes: number): number {
  let used = 1;
  const firstOver = rows.findIndex((row) => {
    used += sizeOf(row) + 1;
    return used > bytes;
  });
  return firstOver === -1 ? rows.length : Math.max(firstOver, 1);
}

/** A `limit` above the default is a request for a bigger reply, and gets room in proportion. */
export function listReply<Query extends { limit: number | undefined; offset: number | undefined }>(
  query: Query,
  style: ListStyle,
  remedy: Hint,
  fetch: (query: Query) => Page<unknown>,
): Reply {
  const { limit = style.rows, offset = 0 } = query;
  const { items, page } = fetch({ ...query, limit, offset });
  const bytes = Math.min(DATA_BYTES * Math.max(1, limit / style.rows), MOST_BYTES);
  const { value, cut } = fit(items, style.textBytes.map(allowing), bytes);
  const shown = rowsThatFit(value, bytes);
  const total = page ? page.total : items.length;
  return {
    data: value.slice(0, shown),
    notes: [
      ...(page?.more || shown < items.length ? [say.moreRows(offset, shown, total)] : []),
      ...(cut.length > 0 ? [say.cutShort(cut.slice(0, 12), remedy)] : []),
    ],
  };
}

export interface Piece {
  text: string;
  /** The `from` of the piece after this one, or null at the end. */
  next: number | null;
}

/** `whole` yields the text in parts, so that only the piece that was asked for is kept in memory. */
export function pieceReply(whole: Iterable<string>, from: number | undefined, shape: (piece: Piece) => object): Reply {
  const start = from ?? 0;
  let [window, length] = ['', 0];
  for (const part of whole) {
    if (window.length <= DATA_BYTES) window += part.slice(Math.max(0, start - length));
    length += part.length;
  }
  const text = leading(window, DATA_BYTES);
  const next = start + text.length < length ? start + text.length : null;
  return { data: shape({ text, next }), notes: next === null ? [] : [say.moreText(next, length)] };
}
