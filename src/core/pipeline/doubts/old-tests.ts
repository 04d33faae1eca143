/** Makes a commit that has the work's code and the base's tests. It is on no branch, so the work itself is never touched. */

import path from 'node:path/posix';
import type { Entry } from '../../git/blobs.ts';
import { treeWith, writeBlob } from '../../git/blobs.ts';
import type { Committer } from '../../git/commits.ts';
import { commitTree } from '../../git/commits.ts';
import type { Change } from './changes.ts';
import { withOldEmbeddedTests } from './embedded.ts';
import { isTestFile } from './languages.ts';

/** A new file that the test runner loads by itself can change what the old tests do. */
const reachesOldTests = ({ file, after }: Change): boolean =>
  /(^|\/)(conftest\.py$|__init__\.py$|__mocks__\/|spec\/support\/|src\/test\/resources\/META-INF\/)/.test(file) ||
  (file.endsWith('_test.go') && /^func (init|TestMain)\(/m.test(after?.text ?? '')) ||
  // A class among the tests hides the real one of the same name.
  /src\/test\/.*(?<!Tests?|IT)\.(java|kt)$/.test(file);

/** A Rust file under `src` is named by a `mod` line, and the crate does not compile without it. */
const isRustModule = (file: string): boolean => /(^|\/)src\/.*\.rs$/.test(file);

const moveOf = ({ before, file }: Change): string => `${path.dirname(before?.file ?? file)}\0${path.dirname(file)}`;

/** Returns nothing if the patch leaves the old tests as they were. `files` are those that differ from the work. */
export async function commitWithOldTests(
  by: Committer,
  commit: string,
  changes: readonly Change[],
): Promise<{ commit: string; files: string[] } | undefined> {
  const [removed, restored, files]: [Entry[], Entry[], string[]] = [[], [], []];
  const isRenamed = ({ before, file }: Change): boolean => before !== undefined && before.file !== file;
  const movesOfCode = new Set(changes.filter((one) => isRenamed(one) && !isTestFile(one.file)).map(moveOf));
  for (const change of changes) {
    const { file, before, after } = change;
    if (!isTestFile(before?.file ?? file)) {
      const text = before && after && withOldEmbeddedTests(before, after);
      if (!after || text === undefined || text === after.text) continue;
      restored.push({ ...after, id: await writeBlob(by.root, text) });
      files.push(file);
    } else if (!before) {
      // A new test may need a helper that is about to be put back, or hold a test that was moved from an old file.
      if (after && !isRustModule(file)) removed.push(after);
      if (after?.text && reachesOldTests(change)) files.push(file);
    } else if (after && isRenamed(change) && isTestFile(file) && movesOfCode.has(moveOf(change))) {
      // The test has moved along with its code, and would not find that code from its old place.
      restored.push({ ...before, file });
      if (before.id !== after.id) files.push(file);
    } else {
      if (after && isTestFile(file) && !isRustModule(file)) removed.push(after);
      restored.push(before);
      files.push(file);
    }
  }
  if (files.length === 0) return undefined;
  const tree = await treeWith(by.root, commit, removed, restored);
  return { commit: await commitTree(by, tree, [commit], 'Put the old tests back'), files };
}
