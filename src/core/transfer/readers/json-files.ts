/** What the formats that are a list of JSON records share: going through the files, and counting what is left out. */

import { about } from '../../errors.ts';
import { jsonItems } from '../../tasks/batch-text.ts';
import { aboutAll, type SourceBatch, type SourceFile, type SourceTask, type Warning } from '../batch.ts';
import { JsonRecord } from './json-record.ts';
import type { Omission } from './wording.ts';

export type FoundItem = { value: unknown; where: string };

export function* itemsIn(files: readonly SourceFile[]): Generator<FoundItem> {
  for (const file of files) {
    for (const { value, line } of about(file.name, () => jsonItems(file.text))) {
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
  for (const [omission, places] of omitted) warnings.push(...aboutAll(places, omission));
  return { tasks, leftOut: [...omitted.values()].flat().length, warnings };
}
