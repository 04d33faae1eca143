/** The extra step in importing a plan: finding which of its tasks are already on the board. */
import type { Tx } from '../../board/transaction.ts';
import type { SourceBatch, SourceFile } from './batch.ts';
import type { Format } from './formats.ts';
import { earlierChecklist, withPlanKeys } from './plan-keys.ts';
import { markdown } from './readers/markdown.ts';
import { labelOf } from './readers/plan/labels.ts';
import { READ_AS_CHECKLIST, stillAChecklist } from './readers/plan/wording.ts';

export interface PlanSource {
  format: Format;
  /** Whether the caller chose the format. */
  isNamed: boolean;
  files: SourceFile[];
  /** Absolute, or "" for a stream. */
  path: string;
}

/** A file that came in as a checklist stays one, because its items would otherwise be on the board twice. */
export function placedPlan(
  { db }: Tx,
  projectOf: () => number,
  batch: SourceBatch,
  { format, isNamed, files, path }: PlanSource,
): { format: Format; batch: SourceBatch } {
  if (format === 'markdown' && !isNamed && batch.tasks.some(({ labels }) => labelOf(labels[0] ?? ''))) {
    // Its headings are numbered, so it may have been meant as a plan.
    return { format, batch: { ...batch, reading: READ_AS_CHECKLIST } };
  }
  if (!['plan', 'kanban', 'ralph'].includes(format)) return { format, batch };
  const projectId = projectOf();
  const mayBeChecklist = !isNamed && format !== 'ralph';
  const checklist = mayBeChecklist && earlierChecklist(db, projectId, () => markdown.read(files), format === 'plan');
  if (checklist) return { format: 'markdown', batch: { ...checklist, reading: stillAChecklist(format) } };
  return { format, batch: withPlanKeys(db, projectId, batch, path) };
}
