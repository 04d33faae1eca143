/** Finds an exact assertion that was swapped for one that almost any value passes. That leaves every count as it was. */

import type { Change } from './changes.ts';
import { countOf } from './changes.ts';
import { codeOf, languageOf, type TestLanguage } from './languages.ts';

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
