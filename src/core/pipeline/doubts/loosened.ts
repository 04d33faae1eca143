/** Finds assertions that prove less than they did. Their number stays the same, so counting them shows nothing. */

import type { Change, Version } from './changes.ts';
import { countOf } from './changes.ts';
import { codeOf, isTestFile, languageOf, type TestLanguage } from './languages.ts';

/** Each pattern matches a line with a loose assertion, and captures the expression that it is about. */
const LOOSE = [
  /^(?:await )?expect\((.+)\)(?:\.resolves|\.rejects)?\.(?:toBe(?:Defined|Truthy|Falsy|InstanceOf|TypeOf)\(|toThrow\w*\(\))/,
  /^(?:await )?expect\((.+)\)(?:\.resolves)?\.(?:not\.toBe(?:Null|Undefined|NaN)\(|to\w+\(expect\.any|toBeGreaterThan\w*\(0\))/,
  /^expect\((.+)\)\.(?:to\.(?:exist|be\.(?:ok|an?\(.*))|to be_(?:truthy|present|a\b.*)|(?:not_to|to_not) be_nil);?$/,
  /^expect\(typeof (.+)\)\.to/,
  /^(?:assert|assert\.ok|t\.ok|t\.truthy|self\.assertTrue|assertTrue)\((.+?)(?: !==? (?:null|undefined))?\);?$/,
  /^(?:self\.assertIsNotNone|assertNotNull|assert\.isDefined|assert\.exists)\((.+)\);?$/,
  /^(?:self\.assertIsInstance\(|assert isinstance\()(.+), [\w.]+\)$/,
  /^(?:assert|refute_nil|assert_not_nil) (.+?)(?: is not None)?$/,
  /^(?:assert|require)\.Not(?:Nil|Empty|Zero)\(t, (.+)\)$/,
  /^assert!\((.+)\.is_(?:ok|some|err)\(\)\);$/,
  /^assertThat\((.+)\)\.isNot(?:Null|Empty)\(\);?$/,
];

/** Comparing with true or false says no more than a loose assertion does. */
const COMPARES_WITH_BOOLEAN = /\b(?:true|false)\b/i;

interface Assertion {
  line: string;
  /** The expression that it is about, if it has one of the loose forms. */
  looseAbout: string | undefined;
}

function assertionsIn(text: string, language: TestLanguage): Assertion[] {
  const code = codeOf(text, language).split('\n');
  const lines = text.split('\n').filter((_, at) => countOf(language.assertions, code[at]) > 0);
  return lines.map((line) => ({ line, looseAbout: LOOSE.map((form) => form.exec(line.trim())?.[1]).find(Boolean) }));
}

/** `assert total == 2` has a loose form, but about the whole comparison. About `total` it is exact. */
const isExactAbout = (subject: string, { line, looseAbout }: Assertion): boolean =>
  looseAbout !== subject && line.includes(subject) && !COMPARES_WITH_BOOLEAN.test(line.replace(subject, ''));

/** How many expressions in the file have gained a loose assertion and lost an exact one. */
export function countLoosened({ file, before, after }: Change): number {
  const language = languageOf(file);
  if (!language || !before || !after) return 0;
  const [earlier, later] = [assertionsIn(before.text, language), assertionsIn(after.text, language)];
  const gain = (counts: (assertion: Assertion) => boolean): number =>
    later.filter(counts).length - earlier.filter(counts).length;
  const isLoosened = (subject: string): boolean =>
    gain(({ looseAbout }) => looseAbout === subject) > 0 && gain((one) => isExactAbout(subject, one)) < 0;
  return [...new Set(later.flatMap(({ looseAbout }) => looseAbout ?? []))].filter(isLoosened).length;
}

const PROSE_FILE = /\.(md|mdx|rst|txt)$/;

/** Each assertion of a test file, from its first word to the end of its last line, without what a formatter may change. */
function wholeAssertionsIn(version: Version | undefined): string[] {
  const language = version && isTestFile(version.file) ? languageOf(version.file) : undefined;
  if (!version || !language) return [];
  const code = codeOf(version.text, language);
  return [...code.matchAll(language.assertions)].map(({ index: start }) => {
    let [end, depth] = [start, 0];
    for (; end < code.length && (depth > 0 || code[end] !== '\n'); end++) {
      if (code[end] === '(' || code[end] === '[') depth++;
      if (code[end] === ')' || code[end] === ']') depth--;
    }
    // A comment at the end is blank in `code`, so this leaves it out.
    const length = code.slice(start, end).trimEnd().length;
    return version.text.slice(start, start + length).replace(/[\s'"`,;()]/g, '');
  });
}

/**
 * There are too many ways to loosen an assertion to list them all. But a patch that changes no source has no need to touch
 * one, so there any assertion that is found nowhere afterwards is counted. Returns a count for each change.
 */
export function countRewritten(changes: readonly Change[]): number[] {
  const changesSource = changes.some(({ file }) => !isTestFile(file) && !PROSE_FILE.test(file));
  if (changesSource) return [];
  const left = new Map<string, number>();
  for (const one of changes.flatMap(({ after }) => wholeAssertionsIn(after))) left.set(one, (left.get(one) ?? 0) + 1);
  const isGone = (assertion: string): boolean => {
    const copies = left.get(assertion) ?? 0;
    left.set(assertion, copies - 1);
    return copies <= 0;
  };
  return changes.map(({ before }) => wholeAssertionsIn(before).filter(isGone).length);
}
