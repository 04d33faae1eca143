/** The extra step in importing a plan: finding which of its tasks are already on the board. */
import type { Tx } from '../../../board/transaction.ts';
import type { Reader, SourceBatch } from '../batch.ts';
import { markdown } from '../readers/markdown.ts';
import { labelOf } from '../readers/plan/labels.ts';
import { READ_AS_CHECKLIST, stillAChecklist } from '../readers/plan/wording.ts';
import { bulletsIfAny, plan } from '../readers/plan.ts';
import type { Format } from '../sources/formats.ts';
import { origins } from './earlier.ts';
import { earlierChecklist, withPlanKeys } from './plan-keys.ts';

export interface PlanSource {
  format: Format;
  /** Whether the caller chose the format. */
  isNamed: boolean;
  /** Reads the file again, in another format. */
  readWith: (reader: Reader) => SourceBatch;
  /** Absolute, or "" for a stream. */
  path: string;
}

/**
 * The files that people edit, and that the board therefore follows. Another tool's export only ever adds tasks, since
 * it may be any part of that tool's store.
 */
const FOLLOWED: readonly Format[] = ['plan', 'kanban', 'ralph', 'markdown'];

/**
 * A file is read as it was the last time, unless the caller names a format. Otherwise its tasks would all be replaced.
 */
export function matchedToEarlierImport(
  { db }: Tx,
  projectOf: () => number,
  batch: SourceBatch,
  { format, isNamed, readWith, path }: PlanSource,
): { format: Format; batch: SourceBatch } {
  if (!FOLLOWED.includes(format)) return { format, batch };
  const projectId = projectOf();
  const readAs = (as: Format, read: SourceBatch): ReturnType<typeof matchedToEarlierImport> => ({
    format: as,
    batch: withPlanKeys(db, projectId, read, { path, format: as, named: isNamed }),
  });
  if (isNamed || format === 'ralph') return readAs(format, batch);
  const last = origins(db, projectId).findLast((origin) => path && origin.path === path);
  if (format !== 'plan' && last?.format === 'plan') {
    // One tick makes a list of bullets look like a checklist, from which the plain bullets would be archived.
    const asBullets = readAs('plan', readWith(bulletsIfAny));
    const ticked = new Set(batch.tasks.map(({ where }) => where));
    const known = [...(asBullets.batch.edition?.pairs.keys() ?? [])];
    if (known.some(({ epic, where }) => !epic && !ticked.has(where))) return asBullets;
  }
  if (format === 'markdown') {
    if (last?.named && last.format === 'plan') return readAs('plan', readWith(plan));
    // If its headings are numbered, it may have been meant as a plan.
    const isNumbered = batch.tasks.some(({ labels }) => labelOf(labels[0] ?? ''));
    return readAs(format, isNumbered ? { ...batch, reading: READ_AS_CHECKLIST } : batch);
  }
  const checklist =
    last?.format !== format && earlierChecklist(db, projectId, () => readWith(markdown), format === 'plan');
  return checklist ? readAs('markdown', { ...checklist, reading: stillAChecklist(format) }) : readAs(format, batch);
}
