/** Writing the board out, a piece at a time, as it stood at one moment. The database is only read. */

import path from 'node:path';
import { parseChoice } from '../../base/input/values.ts';
import { inChunks } from '../../base/system/chunks.ts';
import { namesAFolder, writeOutputFile } from '../../board/output-file.ts';
import { resolveScope, type ScopeInput } from '../../board/projects/scope.ts';
import { countTasks } from '../../board/queries/counts.ts';
import type { Session } from '../../board/session.ts';
import { eachExplainingFaults, explainingFaults } from '../../store/database/faults.ts';
import { knownFormat } from '../../store/database/format.ts';
import { csvChunks } from './csv-export.ts';
import { countCrossProjectEdges, snapshotLines } from './snapshot/write.ts';

const FORMATS = ['jsonl', 'csv'] as const;

export interface ExportInput extends ScopeInput {
  format?: string | undefined;
}

export interface ExportSummary {
  format: (typeof FORMATS)[number];
  /** Null for all projects, and when there is none. */
  project: string | null;
  tasks: number;
  /** Projects, and dependencies to or from them, that an export of one project does not include. */
  projects_left_out: number;
  dependencies_left_out: number;
}

export interface Export {
  summary: ExportSummary;
  fileName: string;
  /** Whole lines, read from the database only as they are asked for. */
  chunks: Iterable<string>;
  /** Ends the read. Until then the session can do nothing else; other connections are not held up. */
  close: () => void;
}

/** Unlike `peek`, this keeps its read transaction open while the caller waits for a slow reader. */
export function openExport(session: Session, input: ExportInput): Export {
  const format = parseChoice(input.format ?? 'jsonl', FORMATS, 'format');
  const { store } = session;
  return explainingFaults(store.path, () => {
    const db = store.database('read');
    let chunks: Generator<string> | undefined;
    const close = (): void => {
      chunks?.return(undefined);
      db.rollBack();
    };
    db.run('BEGIN');
    try {
      knownFormat(db, store.path);
      const scope = resolveScope(db, session, input);
      const { project, projectIds } = scope;
      const summary = {
        format,
        project: project?.name ?? null,
        tasks: countTasks(db, projectIds),
        projects_left_out: (db.value<number>('SELECT count(*) FROM projects') ?? 0) - projectIds.length,
        dependencies_left_out: project ? countCrossProjectEdges(db, project.id) : 0,
      };
      const lines = format === 'csv' ? csvChunks(db, scope) : snapshotLines(db, scope.onlyId);
      chunks = eachExplainingFaults(store.path, inChunks(lines));
      return { summary, fileName: `t2a-${project ? `project-${project.id}` : 'all'}.${format}`, chunks, close };
    } catch (error) {
      close();
      throw error;
    }
  });
}

/**
 * `out` is an absolute path: a file, whose `.csv` ending chooses that format, or a folder that exists or ends in a
 * slash.
 */
export function saveExport(
  session: Session,
  { out, ...input }: ExportInput & { out: string },
): ExportSummary & { path: string; bytes: number } {
  const isFolder = namesAFolder(session, out);
  const format = input.format ?? (!isFolder && /\.csv$/i.test(out) ? 'csv' : undefined);
  const { summary, fileName, chunks, close } = openExport(session, { ...input, format });
  try {
    return { ...writeOutputFile(session, isFolder ? path.join(out, fileName) : out, chunks), ...summary };
  } finally {
    close();
  }
}
