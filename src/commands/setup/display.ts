import { type FileChange, type Phrase, plainLine } from '../../core/index.ts';
import type { Screen } from '../shell/output/screen.ts';
import * as say from './wording.ts';

interface Outcome {
  files: FileChange[];
  db: string;
  project: string | null;
  dry_run?: boolean;
}

/** What `init` and `setup` did to which files, and the board that it leads to. */
export function boardLines({ translate }: Screen, outcome: Outcome, notes: Phrase[]): string {
  const { files, db, project, dry_run: dryRun = false } = outcome;
  return [...files.map((file) => say.fileChanged(file, dryRun)), say.database(db), say.project(project), ...notes]
    .map((line) => plainLine(translate(line)))
    .join('\n');
}
