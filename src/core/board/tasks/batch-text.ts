/** The items of a batch that is written as a JSON array, as JSON Lines or as a single object. */
import { T2aError } from '../../base/errors.ts';
import { checkBatchSize } from '../../base/input/values.ts';
import { checkJson, type JsonSpan } from '../../base/system/json-check.ts';
import * as say from './wording.ts';

/** All items are checked and counted before the first is built. */
export function jsonItems(text: string): Iterable<{ value: unknown; line: number }> {
  const spans: JsonSpan[] = [];
  checkJson(text, 1, (span) => checkBatchSize(spans.push(span)));
  return {
    *[Symbol.iterator]() {
      for (const { start, end, line } of spans) yield { value: JSON.parse(text.slice(start, end)), line };
    },
  };
}

export function parseJsonItems(text: string): unknown[] {
  if (!text.trim()) throw new T2aError('USAGE', say.EMPTY_BATCH);
  return Array.from(jsonItems(text.trimEnd()), ({ value }) => value);
}
