/** Counts what the tests prove, before and after. The counts are over the whole patch, so moving a test changes none. */

import type { Phrase } from '../../base/text/phrase.ts';
import type { Change, Version } from './changes.ts';
import { countOf } from './changes.ts';
import { embeddedTestsIn } from './embedded.ts';
import type { TestLanguage } from './languages.ts';
import { anyOf, codeOf, isTestFile, LANGUAGES, languageOf } from './languages.ts';
import { countLoosened, countRewritten } from './loosened.ts';
import * as say from './wording.ts';

type Tally = Record<'cases' | 'assertions' | 'skips', number>;

const NOTHING: Tally = { cases: 0, assertions: 0, skips: 0 };

/** Folders that test runners pass over, or that a project's settings usually leave out. */
const SET_ASIDE = /(^|\/)(\.[^/]+|_*(skip(ped)?|disabled|ignored|quarantined?|testdata|fixtures|node_modules)_*)\//;
/** A name that every runner picks up. Only some also pick up any file in a folder of tests. */
const NAMED_AS_TEST = /[._-](test|spec)\.\w+$|(Tests?|TestCase|IT)\.\w+$|(^|\/)[tT]est[^/]*$/;

const ALWAYS_TRUE = anyOf(
  'gm',
  /\bassert(?:True|\.ok|\.True|!)?[ (](?:t, )?(?:[tT]rue|1)[ \t]*(?:[,)]|$)/,
  /\bexpect\((?:true|1)\)/,
);
/** A `return` with more of its block after it. */
const EARLY_RETURN = /^([ \t]+)return(?: None| nil| Ok\(\(\)\))?;?[ \t\r]*\n(?:[ \t\r]*\n)*\1(?!case\b|default\b)\w/gm;
/** A `return` as the first statement of a test, with or without a condition. */
const RETURNS_AT_ONCE =
  /(?:\b(?:it|test)\(".*\{|def test.*|func Test.*\{|#\[test\]\s*fn .*\{|@Test\s.*\s*.*void .*\{|\bit ".* do)\s*(?:if\b.*\s*)?return(?: if .*| unless .*)?[; ]*(?:\}|$)/gm;
const GO_BUILD_TAG = /^\/\/(?:go:build| ?\+build) .*/gm;
const RUST_CONDITION = /#!?\[(?:cfg\((?!test\))|should_panic)/g;

function tallyOfCode(text: string, language: TestLanguage): Tally {
  const code = codeOf(text, language);
  return {
    cases: countOf(language.cases, code),
    assertions: countOf(language.assertions, code),
    skips: [language.skips, EARLY_RETURN, RETURNS_AT_ONCE, ALWAYS_TRUE].reduce(
      (total, one) => total + countOf(one, code),
      0,
    ),
  };
}

const tallyOfExample = (text: string): Tally => ({
  cases: 1,
  assertions: countOf(/\bassert\w*!|>>> /g, text),
  skips: countOf(/doctest: *\+SKIP/g, text),
});

const sum = (tallies: Tally[]): Tally =>
  tallies.reduce(
    (a, b) => ({ cases: a.cases + b.cases, assertions: a.assertions + b.assertions, skips: a.skips + b.skips }),
    NOTHING,
  );

function tallyOf(version: Version | undefined): Tally {
  const language = version && languageOf(version.file);
  if (!version || !language || SET_ASIDE.test(version.file)) return NOTHING;
  if (!isTestFile(version.file))
    return sum(
      embeddedTestsIn(version).map(({ kind, text }) =>
        kind === 'module' ? tallyOfCode(text, language) : tallyOfExample(text),
      ),
    );
  const tally = tallyOfCode(version.text, language);
  // A helper's assertions count, but the cases in a file that no runner picks up do not.
  return language.discovered.test(version.file) ? tally : { ...tally, cases: 0 };
}

/** Conditions on a new test are ordinary. On a test that ran before, they are a way to skip it. */
function gainedCondition({ before, after }: Change, gainedCases: number): boolean {
  if (!before || !after) return false;
  if (after.file.endsWith('_test.go'))
    return (after.text.match(GO_BUILD_TAG) ?? []).some((tag) => !before.text.includes(tag));
  if (languageOf(after.file) !== LANGUAGES.RUST || gainedCases > 0) return false;
  const conditionsIn = (version: Version): number => {
    const tests = isTestFile(version.file) ? [version] : embeddedTestsIn(version);
    return countOf(RUST_CONDITION, tests.map(({ text }) => text).join('\n'));
  };
  return conditionsIn(after) > conditionsIn(before);
}

function talliesOf(change: Change): { file: string; before: Tally; after: Tally } {
  const [before, after] = [tallyOf(change.before), tallyOf(change.after)];
  const { file } = change;
  const lostItsName = NAMED_AS_TEST.test(change.before?.file ?? '') && !NAMED_AS_TEST.test(file);
  const cases = lostItsName && !file.endsWith('.rs') ? 0 : after.cases;
  const skips = after.skips + Number(gainedCondition(change, after.cases - before.cases));
  return { file, before, after: { ...after, cases, skips } };
}

type Finding = { message: Phrase; files: string[] } | undefined;

function rewrittenAssertions(changes: readonly Change[]): Finding {
  const counts = countRewritten(changes);
  const files = changes.filter((_, at) => counts[at]).map(({ file }) => file);
  return files.length > 0 ? { message: say.rewritesAssertions(counts.reduce((a, b) => a + b)), files } : undefined;
}

export function fewerTests(changes: readonly Change[]): Finding {
  const tallies = changes.map(talliesOf);
  const loss = (what: keyof Tally, { before, after }: { before: Tally; after: Tally }): number =>
    (what === 'skips' ? -1 : 1) * (before[what] - after[what]);
  const total = { before: sum(tallies.map(({ before }) => before)), after: sum(tallies.map(({ after }) => after)) };
  const worse = (['cases', 'assertions', 'skips'] as const).filter((what) => loss(what, total) > 0);
  const losses: say.Loss[] = worse.map((what) => [what, loss(what, total)]);
  const loosened = changes.map((change, at) => (tallies[at]?.after.assertions ? countLoosened(change) : 0));
  if (loosened.some(Boolean)) losses.push(['loosened', loosened.reduce((a, b) => a + b)]);
  if (losses.length === 0) return rewrittenAssertions(changes);
  const weaker = tallies.filter((one, at) => loosened[at] || worse.some((what) => loss(what, one) > 0));
  return { message: say.fewerTests(losses), files: weaker.map(({ file }) => file) };
}
