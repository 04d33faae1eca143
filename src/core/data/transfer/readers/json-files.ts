/** What the formats that are a list of JSON records share: going through the files, and counting what is left out. */

import { about, T2aError } from '../../../base/errors.ts';
import { isRecord } from '../../../base/system/decoding.ts';
import { jsonItems } from '../../../board/tasks/batch-text.ts';
import { oneWarningFor, type SourceBatch, type SourceFile, type SourceTask, type Warning } from '../batch.ts';
import { JsonRecord } from './json-record.ts';
import { FENCED_JSON, type Omission, unknownDocument } from './wording.ts';

export type FoundItem = { value: unknown; where: string };

const MOST_LISTS_NAMED = 5;

/** JSON that was copied from a chat is often still inside a code fence. */
export function refuseFencedJson({ name, text }: SourceFile): void {
  const fence = /^ {0,3}(?:```|~~~).*\n\s*(?:\{|\[\s*\{)/m.exec(text);
  if (fence) throw new T2aError('USAGE', FENCED_JSON).at(`${name}:${text.slice(0, fence.index).split('\n').length}`);
}

/** An object that names no task, but holds lists of objects, is some other tool's whole board. */
function refuseDocument(value: unknown, where: string): void {
  if (!isRecord(value) || Object.keys(value).some((key) => /^(?:title|uuid|_type|status|depends_on)$/i.test(key)))
    return;
  const lists = Object.keys(value).filter((key) => Array.isArray(value[key]) && isRecord(value[key][0]));
  if (lists.length) throw new T2aError('USAGE', unknownDocument(lists.slice(0, MOST_LISTS_NAMED))).at(where);
}

export function* itemsIn(files: readonly SourceFile[]): Generator<FoundItem> {
  for (const file of files) {
    refuseFencedJson(file);
    let mayBeDocument = file.text.trimStart().startsWith('{');
    for (const { value, line } of about(file.name, () => jsonItems(file.text))) {
      if (mayBeDocument) refuseDocument(value, `${file.name}:${line}`);
      mayBeDocument = false;
      yield { value, where: `${file.name}:${line}` };
    }
  }
}

export function readRecords(
  files: readonly SourceFile[],
  translate: (record: JsonRecord) => SourceTask | Omission,
): SourceBatch {
  const tasks: SourceTask[] = [];
  const warnings: Warning[] = [];
  const omitted = new Map<Omission, string[]>();
  for (const { value, where } of itemsIn(files)) {
    const outcome = translate(new JsonRecord(value, where, warnings));
    if (typeof outcome !== 'function') tasks.push(outcome);
    else if (!omitted.get(outcome)?.push(where)) omitted.set(outcome, [where]);
  }
  for (const [omission, places] of omitted) warnings.push(...oneWarningFor(places, omission));
  return { tasks, leftOut: [...omitted.values()].flat().length, warnings };
}
