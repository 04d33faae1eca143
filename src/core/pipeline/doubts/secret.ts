/** Finds the secrets that a patch adds. It gives their names and files, and never their values. */

import type { Phrase } from '../../base/text/phrase.ts';
import type { Secret } from '../../base/text/secrets.ts';
import { commitHasText } from '../../git/blobs.ts';
import type { Change } from './changes.ts';
import * as say from './wording.ts';

/** Secretlint has further rules for files of these names. All the others are scanned as one text, which is much faster. */
const SCANNED_ALONE = /(\.npmrc|package(-lock)?\.json)$/;

const longestLineOf = (text: string): string => text.split('\n').reduce((a, b) => (b.length > a.length ? b : a));

export async function addedSecrets(
  root: string,
  base: string,
  changes: readonly Change[],
  known: readonly Secret[],
): Promise<{ message: Phrase; files: string[] } | undefined> {
  const written = changes.flatMap(({ before, after }) => (after?.text && after.id !== before?.id ? after : []));
  if (written.length === 0) return undefined;
  const { credentialsIn } = await import('./credentials/main.ts');
  const together = written.flatMap(({ file, text }) => (SCANNED_ALONE.test(file) ? [] : text)).join('\n\n');
  const texts = [{ file: 'patch', text: together }, ...written.filter(({ file }) => SCANNED_ALONE.test(file))];
  const candidates = [...known];
  for (const { file, text } of texts) candidates.push(...(await credentialsIn(file, `\n${text}`)));

  const [names, files] = [new Set<string>(), new Set<string>()];
  // Of two names for one value, the variable's says more than the rule's.
  for (const [value, name] of new Map(candidates.reverse().map(({ value, name }) => [value, name]))) {
    const holders = written.filter(({ text }) => text.includes(value));
    if (holders.length === 0 || changes.some(({ before }) => before?.text.includes(value))) continue;
    // What the repository has already, such as the password of a test database, is no secret.
    if (await commitHasText(root, base, longestLineOf(value))) continue;
    names.add(name);
    for (const { file } of holders) files.add(file);
  }
  return names.size > 0 ? { message: say.addsSecret([...names].sort()), files: [...files] } : undefined;
}
