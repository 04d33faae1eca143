/** What the formats that are a list of JSON records share: going through the files, and counting what is left out. */

import { about } from '../../errors.ts';
import { jsonItems } from '../../tasks/batch-text.ts';
import type { SourceBatch, SourceFile, SourceTask, Warning } from '../batch.ts';
import { JsonRecord } from './json-record.ts';
import type { Omission } from './wording.ts';

export function* itemsIn(files: readonly SourceFile[]): Generator<{ value: unknown; where: string }> {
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
  const omitted = new Map<Omission, { where: string; count: number }>();
  for (const { value, where } of itemsIn(files)) {
    const outcome = translate(new JsonRecord(value, where, warnings));
    if (typeof outcome !== 'function') tasks.push(outcome);
    else {
      const tally = omitted.get(outcome) ?? { where, count: 0 };
      tally.count++;
      omitted.set(outcome, tally);
    }
  }
  let leftOut = 0;
  for (const [omission, { where, count }] of omitted) {
    leftOut += count;
    warnings.push({ where, message: omission(count) });
  }
  return { tasks, leftOut, warnings };
}
