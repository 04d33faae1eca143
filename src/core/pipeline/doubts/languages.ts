/** What tests look like in each language: where they live, and how they declare, assert and skip. */

export interface TestLanguage {
  extension: RegExp;
  /** Comments and strings. */
  prose: RegExp;
  /** The paths that test runners pick up. */
  discovered: RegExp;
  cases: RegExp;
  assertions: RegExp;
  /** Whatever keeps a test from running, or from failing. */
  skips: RegExp;
}

/** Joins patterns, so that a long one can be written as a list of its cases. */
export const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
const TRIPLE_QUOTED = /"""[\s\S]*?"""|'''[\s\S]*?'''/;

const JAVASCRIPT: TestLanguage = {
  extension: /\.[cm]?[jt]sx?$/,
  prose: anyOf('g', SLASH_COMMENT, QUOTED, /`(?:\\[\s\S]|[^`\\])*`/, /\/(?<=[(,=:] ?\/)(?:\\.|[^/\\\n])+\//),
  discovered: /[._-](test|spec|cy)(-d)?\.\w+$|(^|\/)(tests?|test-[^/]+)\.\w+$|(^|\/)(tests?|specs?|__tests__|e2e)\//,
  cases: /(?<![\w.$])(?:[xf]?it|x?test|specify|t\.test|Deno\.test)(?:\.(?!describe|before|after|extend)\w+)*\s*[(`]/g,
  assertions: anyOf(
    'g',
    /\b(?:expect|expectTypeOf|assert\w*)(?:\.\w+)*\s*[(<]|\.should\b/,
    /\bt\.(?:is|not|ok|true|false|truthy|falsy|same|like|match|throws\w*|\w*[eE]qual|snapshot)\(/,
    /(?<![\w.])(?:ok|equal|(?:deep|strict|deepStrict)Equal|throws|rejects)\(/,
  ),
  skips: anyOf(
    'g',
    /\b(?:it|test|describe|suite|context|specify|t|ctx|this)(?:\.\w+)*\.(?:skip|only|todo|skipIf|runIf|fails|failing|fixme)\b/,
    /\b(?:it|test|describe)\[|(?<![\w.])(?:x(?:it|test|describe|context)|fit|fdescribe|pending|skip)\s*\(/,
    /["'`]\s*,\s*\{[^{}]*\b(?:skip|only|todo)\b(?!\s*:\s*false)[^{}]*\}\s*,\s*(?:async|function|\(|\w+\s*=>)/,
    /\bprocess\.exit\(0?\)|\bif\s*\((?:false|0)\)|\|\|\s*true\b/,
  ),
};

const PYTHON: TestLanguage = {
  extension: /\.py$/,
  prose: anyOf('g', /#.*/, TRIPLE_QUOTED, QUOTED),
  discovered: /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/,
  cases: /^[ \t]*(?:async )?def test|^class (?:Test|\w+\(.*Test)/gm,
  assertions: /\bassert\b|\bassert_?[A-Za-z]\w*\(|\bpytest\.(?:raises|warns)\(/g,
  skips: anyOf(
    'gm',
    /\bmark\.(?:skip|skipif|xfail)\b|\bpytest\.(?:skip|xfail|importorskip|exit)\(/,
    /@(?:unittest\.)?(?:skip\w*|expectedFailure)\b|\b[sS]kipTest\b|\b__test__\s*=\s*False|^def load_tests\b/,
    /\b(?:sys\.exit|os\._exit)\(0?\)|\bif (?:False|0):|\bor True\b|(?:except|suppress) ?\(?AssertionError/,
  ),
};

const GO: TestLanguage = {
  extension: /\.go$/,
  prose: anyOf('g', SLASH_COMMENT, QUOTED, /`[^`]*`/),
  discovered: /^(?!(.*\/)?_).*_test\.go$/,
  cases: /^func (?:\(.*?\) )?(?:Test|Fuzz|Example)(?![a-z]|Main\()/gm,
  assertions: /\b(?:t|tb|f)\.(?:Error|Fatal|Fail)\w*\(|\b(?:assert|require)\w*(?:\.\w+)?\(|\bExpect\(/g,
  skips: /\.Skip(?:f|Now)?\(|\bos\.Exit\(0\)|\bif false\b|&& false\b/g,
};

const RUST: TestLanguage = {
  extension: /\.rs$/,
  prose: anyOf('g', SLASH_COMMENT, /\br(#*)"[\s\S]*?"\1/, /"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/),
  discovered: /\.rs$/,
  cases: /#\[(?:\w+::)*(?:test|rstest|test_case|case|quickcheck)\b/g,
  assertions: /\b(?:prop_)?assert\w*!/g,
  skips: /#\[(?:ignore\b|cfg_attr\(.*\bignore\b)|#!?\[cfg\((?:any\(\)|false|FALSE|all\(test, *(?:any\(\)|false))/g,
};

const RUBY: TestLanguage = {
  extension: /\.rb$/,
  prose: anyOf('gm', /#.*/, /^=begin[\s\S]*?^=end|^__END__[\s\S]*/, QUOTED),
  discovered: /_(spec|test)\.rb$|(^|\/)(test|spec)_[^/]*\.rb$/,
  cases: /^[ \t]*(?:def test_|[xf]?(?:it|specify|scenario|test|example)[ (]+(?:["'{]|do\b))/gm,
  assertions: /\b(?:assert|refute)\w*|\bexpect ?[({]|\bis_expected\b|\.(?:should|must_|wont_)/g,
  skips: anyOf(
    'gm',
    /^[ \t]*(?:skip|pending|omit|x(?:it|describe|context|specify)|f(?:it|describe|context))\b(?! *=)/,
    /, *(?::(?:skip|focus|pending)\b|(?:skip|focus|pending):)|\bfilter_run_excluding\b|\bexit!?[ (]0|\bif false\b/,
  ),
};

const JAVA: TestLanguage = {
  extension: /\.(java|kt|groovy|scala)$/,
  prose: anyOf('g', SLASH_COMMENT, TRIPLE_QUOTED, QUOTED),
  discovered: /(^|\/)(src\/\w*[tT]est|tests?)\/|(Tests?|TestCase|IT)\.\w+$/,
  cases: /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b|\bpublic void test/g,
  assertions: /\b(?:assert\w*|verify|fail)\s*\(|\bassert /g,
  skips: anyOf(
    'g',
    /@(?:[\w.]+\.)?(?:Disabled\w*|Enabled(?:If|On|For)\w*|Ignore)\b|\bassume(?:True|False|That)\(/,
    /@Test\(.*enabled *= *false|\bSystem\.exit\(0\)|\bif *\(false\)|catch *\(AssertionError/,
  ),
};

export const LANGUAGES = { JAVASCRIPT, PYTHON, GO, RUST, RUBY, JAVA };

export const languageOf = (file: string): TestLanguage | undefined =>
  Object.values(LANGUAGES).find(({ extension }) => extension.test(file));

const TEST_FILE = anyOf(
  '',
  /(^|\/)(tests?|specs?|e2e|cypress|__\w*(tests|mocks|snapshots|fixtures)__|fixtures?|snapshots|goldens?)\//i,
  /(^|\/)(test[-_]?(data|utils?|helpers?|support|suite|cases)|(unit|integration)[-_]tests?|src\/\w+Test|src\/testFixtures)\//,
  /[._-](test|spec)(-d)?\.(\w*[jt]sx?|py|go|rb|rs|sh)$|\.(cy\.\w+|snap|snapshot|golden|ambr|bats|feature)$|_tests\.(py|rs)$/,
  /(^|\/)(tests?|conftest|setupTests|(jest|vitest|tests?)[.-]setup|test[-_]?(utils?|helpers?))\.(\w*[jt]sx?|py|go|rb|rs)$/,
  /(^|\/)(test_[^/]*\.(py|rb)|test-[^/]*\.[cm]?[jt]s)$|(?<!src\/main\/.*)(Tests?|TestCase)\.(java|kt)$/,
);

/** A file of tests, or one that only tests use: a helper, a fixture or a snapshot. */
export const isTestFile = (file: string): boolean => TEST_FILE.test(file);

/** The text with the inside of each string blanked, and each comment. Every character keeps its place. */
export const codeOf = (text: string, { prose }: TestLanguage): string =>
  text.replace(prose, (found) => {
    const blank = found.replace(/[^\n]/g, ' ');
    return /^["'`]/.test(found) ? `"${blank.slice(2)}"` : blank;
  });

/** Where the block ends whose `{` is the first at or after `start`. `code` must have no comments or strings. */
export function endOfBlock(code: string, start: number): number {
  let depth = 0;
  for (let at = start; at < code.length; at++) {
    if (code[at] === '{') depth++;
    else if (code[at] === '}' && --depth === 0) return at + 1;
  }
  return code.length;
}
