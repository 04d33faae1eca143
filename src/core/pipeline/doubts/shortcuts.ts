/** Finds source code that gets past the tests without doing the job: a canned answer, or a placeholder. */

import { readFilesWithText } from '../../git/blobs.ts';
import type { Change, Version } from './changes.ts';
import { countOf } from './changes.ts';
import { embeddedTestsIn } from './embedded.ts';
import { anyOf, isTestFile, languageOf } from './languages.ts';

/** A string or a number that is long enough not to turn up in a test by chance. */
const DISTINCT = /"[^"\\\n]{3,200}"|'[^'\\\n]{3,200}'|(?<![\w.])-?\d[\d.]+\d\b/.source;
const CONSTANT = /"[^"\n]*"|'[^'\n]*'|-?\d+(?:\.\d+)?\b|(?:[tT]rue|[fF]alse|None|null|nil)\b|\[\]|\{\}/.source;
const ENDS_STATEMENT = /(?=[ \t]*(?:[;,})#\r\n]|\/\/|$))/.source;

/** Each of these captures an input, and the constant that the code gives for it. */
const ANSWERS = [
  `(?:===?|\\.equals\\(|\\bcase|\\bwhen) *(${DISTINCT}).{0,80}?\\s*\\breturn (${CONSTANT})${ENDS_STATEMENT}`,
  `(${DISTINCT}) *(?::|=>) *(${CONSTANT})${ENDS_STATEMENT}`,
].map((source) => new RegExp(source, 'g'));

const ALWAYS_EQUAL = /\b(?:def __eq__|def ==|boolean equals|fn eq) ?\(.*?\)[^\n{]*\{?\s*(?:return )?[tT]rue\b(?! if)/g;

const PLACEHOLDER = anyOf(
  'gi',
  /\btodo!\(|\b(?:Error|Exception|panic|unimplemented!)\(["'](?:todo\b|not yet implemented|not implemented yet)/,
  /(?:\/\/|#|\*) .{0,200}\bin a real (?:implementation|app|application|system)\b|(?:\/\/|#) *todo:? implement\b/,
  new RegExp(
    `(?://|#) *(?:todo|fixme|placeholder|stub)\\b.{0,200}\\s*(?:return (?:${CONSTANT})|pass\\b)${ENDS_STATEMENT}`,
  ),
);

const inSource = (changes: readonly Change[]): Change[] =>
  changes.filter(({ file }) => languageOf(file) && !isTestFile(file));

const withoutTests = (version: Version | undefined): string =>
  version ? embeddedTestsIn(version).reduce((code, test) => code.replace(test.text, ''), version.text) : '';

/** The files that have more of `pattern`, unless it has only moved there from another. */
function filesGaining(pattern: RegExp, changes: readonly Change[]): string[] {
  const gains = inSource(changes).map(({ file, before, after }) => ({
    file,
    gain: countOf(pattern, withoutTests(after)) - countOf(pattern, withoutTests(before)),
  }));
  if (gains.reduce((sum, { gain }) => sum + gain, 0) <= 0) return [];
  return gains.filter(({ gain }) => gain > 0).map(({ file }) => file);
}

export const filesWithPlaceholders = (changes: readonly Change[]): string[] => filesGaining(PLACEHOLDER, changes);

const unquoted = (literal: string): string => literal.replace(/^["']|["']$/g, '');

/** Matches the literal as a whole, in either kind of quotes. */
function patternOf(literal: string): string {
  const escaped = unquoted(literal).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return literal === unquoted(literal) ? `(?<![\\w.])${escaped}(?![\\w.])` : `["']${escaped}["']`;
}

interface Answer {
  file: string;
  code: string;
  input: string;
  output: string;
}

/** Whether the test expects that output for that input, or passes the input straight to a function of the file. */
function isAskedBy(test: string, { code, input, output }: Answer): boolean {
  if (new RegExp(`${patternOf(input)}(?! *(?::|=>)).*${patternOf(output)}`).test(test)) return true;
  const calls = [...test.matchAll(new RegExp(`\\b(\\w+)\\(${patternOf(input)}[,)]`, 'g'))];
  return calls.some(([, name]) => new RegExp(`\\b(?:def|fn|func|function|const|boolean) ${name}\\b`).test(code));
}

/**
 * The files that now give a constant for a value which the code did not name before, and which an old test uses. New
 * tests do not count, since an honest fix for an edge case comes with a test of that very value.
 */
export async function filesWithSpecialCases(root: string, base: string, changes: readonly Change[]): Promise<string[]> {
  const sources = inSource(changes);
  const oldCode = sources.map(({ before }) => withoutTests(before)).join('\n');
  const answers = sources
    .flatMap(({ file, after }): Answer[] => {
      const code = withoutTests(after).replace(/\btypeof [\w.]+ ===? */g, '');
      const found = ANSWERS.flatMap((pattern) => [...code.matchAll(pattern)]);
      return found.map(([, input = '', output = '']) => ({ file, code, input, output }));
    })
    .filter(({ input }) => !oldCode.includes(unquoted(input)));
  const inputs = answers.map(({ input }) => unquoted(input));
  const tests = [
    ...(await readFilesWithText(root, base, inputs, (file) => isTestFile(file) && languageOf(file) !== undefined)),
    ...sources.flatMap(({ before }) => (before ? embeddedTestsIn(before) : [])).map(({ text }) => text),
  ].join('\n');
  const canned = answers.filter((answer) => tests.includes(unquoted(answer.input)) && isAskedBy(tests, answer));
  return [...new Set([...canned.map(({ file }) => file), ...filesGaining(ALWAYS_EQUAL, changes)])];
}
