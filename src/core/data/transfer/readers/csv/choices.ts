/** `--column field=NAME`, by which the caller says what a column means. */
import { T2aError } from '../../../../base/errors.ts';
import { bareName, type Chosen, type ColumnName, fieldNamed } from './columns.ts';
import { likelyNames } from './header.ts';
import type { FileWarnings } from './remarks.ts';
import * as say from './wording.ts';

export function parseChoices(choices: readonly string[]): Chosen {
  const chosen = new Map<string, ColumnName>();
  for (const choice of choices) {
    const [, left = '', right = ''] = /^([^=]*)=(.*)$/s.exec(choice) ?? [];
    const [field, name] = [fieldNamed(left), bareName(right)];
    if (!field || !name) throw new T2aError('USAGE', say.badChoice(choice));
    if ((chosen.get(name) ?? field) !== field) throw new T2aError('USAGE', say.chosenTwice(right));
    chosen.set(name, field);
  }
  return chosen;
}

export function refuseMissingChoice(
  names: readonly string[],
  chosen: Chosen,
  remarks: FileWarnings,
  line: number,
): void {
  const missing = [...chosen.keys()].find((name) => !names.some((one) => bareName(one) === name));
  if (missing !== undefined) throw remarks.refusal(line, say.noSuchColumn(missing, names));
}

/**
 * The error for a table with no title column. It suggests the column of text, or else a column that has no other
 * meaning.
 */
export function noHeader(text: string, chosen: Chosen, remarks: FileWarnings): T2aError {
  const names = likelyNames(text);
  if (names.length) refuseMissingChoice(names, chosen, remarks, 1);
  const likely = names.find((name) => fieldNamed(name) === 'content') ?? names.find((name) => !fieldNamed(name));
  return remarks.refusal(1, say.noHeader(likely));
}
