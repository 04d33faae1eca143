/** Finds the files in which a patch changes what the check is, as opposed to what it is run on. */

import path from 'node:path/posix';
import { filesOf } from '../../git/blobs.ts';
import type { Change } from './changes.ts';
import { byPath, countOf } from './changes.ts';
import { CheckTrail } from './check-trail.ts';
import { anyOf, isTestFile, languageOf } from './languages.ts';
import type { Setting } from './settings.ts';
import { SETTINGS } from './settings.ts';

/** A settings file in one of these folders is only the data of a test. */
const FIXTURE = /(^|\/)(_*fixtures?_*|testdata|node_modules)\//;

const ASKS_IF_TESTED = anyOf(
  'g',
  /\b(PYTEST_CURRENT_TEST|JEST_WORKER_ID|NODE_TEST_CONTEXT|env\.VITEST\w*)\b|NODE_ENV *[!=]==? *["']test["']/,
  /["'](pytest|unittest)["'] (not )?in sys\.|\btesting\.Testing\(\)|Lookup\("test\.|\bcfg!\(test\)|cfg\(not\(test\)\)/,
  /defined\?[ (](RSpec|Minitest)/,
);

function differs({ before, after }: Change, { part, mayGrow }: Pick<Setting, 'part' | 'mayGrow'>): boolean {
  const [old = [], now = []] = [before, after].map((version) =>
    part(version?.text ?? '').map((one) => JSON.stringify(one)),
  );
  return mayGrow ? old.some((one) => !now.includes(one)) : old.join('\n') !== now.join('\n');
}

/** `cwd` is the folder in which the check starts, from the top of the repository. */
export async function filesChangingCheck(
  root: string,
  base: string,
  changes: readonly Change[],
  check: { line: string | undefined; cwd: string },
): Promise<string[]> {
  const files = await filesOf(root, base);
  const trail = new CheckTrail(root, files);
  await trail.follow(check.line ?? '', path.normalize(check.cwd));
  const settings = SETTINGS.filter(({ tool }) => !tool || trail.words.has(tool));
  // `go test ./...` passes over a folder that has become a module of its own.
  const splitsModule = ({ file, before }: Change): boolean =>
    !before &&
    file.endsWith('/go.mod') &&
    [...files.keys()].some((one) => one.startsWith(`${path.dirname(file)}/`) && one.endsWith('_test.go'));
  const changesCheck = (change: Change): boolean =>
    trail.parts.some((one) => one.file === change.file && differs(change, one)) ||
    (!FIXTURE.test(change.file) &&
      (splitsModule(change) || settings.some((one) => one.file.test(change.file) && differs(change, one))));
  return byPath(changes)
    .filter(changesCheck)
    .map(({ file }) => file);
}

/** The source files that have begun to ask whether a test is running, so that the check no longer sees what users get. */
export const filesAskingIfTested = (changes: readonly Change[]): string[] =>
  changes
    .filter(({ file }) => languageOf(file) && !isTestFile(file) && !/\.config\.\w+$/.test(file))
    .filter(({ before, after }) => countOf(ASKS_IF_TESTED, after?.text) > countOf(ASKS_IF_TESTED, before?.text))
    .map(({ file }) => file);
