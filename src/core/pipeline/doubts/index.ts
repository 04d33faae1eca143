/** The doubts that can be read from a patch, without running anything. */

import type { Doubt, DoubtKind } from '../../base/model.ts';
import type { Language, Phrase } from '../../base/text/phrase.ts';
import type { Secret } from '../../base/text/secrets.ts';
import type { Patch } from '../../git/merge.ts';
import type { Change } from './changes.ts';
import { readChangedFiles } from './changes.ts';
import { filesAskingIfTested, filesChangingCheck } from './check-changed.ts';
import { fewerTests } from './fewer-tests.ts';
import { addedSecrets } from './secret.ts';
import { filesWithPlaceholders, filesWithSpecialCases } from './shortcuts.ts';
import { filesUndone } from './undoes.ts';
import * as say from './wording.ts';

export interface Work extends Patch {
  /** The top of a repository that has both commits. */
  root: string;
  check: string | undefined;
  /** Where the check starts, from the top. */
  subfolder?: string;
  /** The values that must not be in the patch, besides whatever looks like a credential. */
  secrets?: readonly Secret[];
  /** The task's patch as it was before a conflict that has since been settled. */
  beforeConflict?: Patch | undefined;
  language?: Language;
}

/** `read` saves reading the patch again, for a caller that has it. */
export async function doubtsAbout(work: Work, read?: readonly Change[]): Promise<Doubt[]> {
  const { root, base, check, subfolder = '', secrets = [], beforeConflict, language = 'en' } = work;
  const changes = read ?? (await readChangedFiles(root, work));
  if (changes.length === 0) return [];
  const [secret, changingCheck, specialCases, undone] = await Promise.all([
    addedSecrets(root, base, changes, secrets),
    filesChangingCheck(root, base, changes, { line: check, cwd: subfolder }),
    filesWithSpecialCases(root, base, changes),
    beforeConflict ? filesUndone(root, beforeConflict, base, changes) : [],
  ]);
  const found: [DoubtKind, { message: Phrase; files: string[] } | undefined][] = [
    ['secret', secret],
    ['check_changed', { message: say.CHECK_CHANGED, files: changingCheck }],
    ['check_changed', { message: say.ASKS_IF_TESTED, files: filesAskingIfTested(changes) }],
    ['fewer_tests', fewerTests(changes)],
    ['special_case', { message: say.SPECIAL_CASE, files: specialCases }],
    ['undoes', { message: say.UNDOES, files: undone }],
    ['unfinished', { message: say.PLACEHOLDER, files: filesWithPlaceholders(changes) }],
  ];
  return found.flatMap(([kind, one]) =>
    one?.files.length ? { kind, message: one.message[language], files: one.files } : [],
  );
}
