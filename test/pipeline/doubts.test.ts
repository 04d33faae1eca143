import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readChangedFiles } from '../../src/core/pipeline/doubts/changes.ts';
import { doubtsAbout } from '../../src/core/pipeline/doubts/index.ts';
import { commitWithOldTests } from '../../src/core/pipeline/doubts/old-tests.ts';
import { commitAll, gitIn, scratchRepository, write } from '../support/repository.ts';

type Files = Record<string, string | null>;

/** A commit for each set of files, in which null deletes a file. */
function history(...states: Files[]) {
  const root = scratchRepository();
  const commit = (files: Files) => {
    for (const [file, text] of Object.entries(files))
      if (text === null) rmSync(path.join(root, file));
      else write(root, file, text);
    commitAll(root);
    return gitIn(root, 'rev-parse', 'HEAD');
  };
  const commits = states.map(commit);
  return { root, commits, base: commits.at(-2), commit: commits.at(-1), check: undefined };
}

const kindsIn = async (before: Files, after: Files, check = 'npm test') =>
  (await doubtsAbout({ ...history(before, after), check })).map(({ kind }) => kind);

const JS = "test('adds', () => {\n  expect(add(1, 1)).toBe(2);\n  expect(add(0, 0)).toBe(0);\n});\n";
const PY = 'def test_adds():\n    assert add(1, 1) == 2\n';
const GO = 'package a\n\nfunc TestAdds(t *testing.T) {\n\tif Add(1, 1) != 2 {\n\t\tt.Fatal("no")\n\t}\n}\n';
const RS = 'fn add() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { assert_eq!(add("}"), 2); }\n}\n';
const RB = "it 'adds' do\n  expect(add(1, 1)).to eq 2\nend\n";
const JAVA = 'class AddTest {\n  @Test\n  void adds() { assertEquals(2, add(1, 1)); }\n}\n';

test.for([
  ['a.test.js', JS, 'test(', 'test.skip('],
  ['a.test.js', JS, "'adds', ", "'adds', { todo: true }, "],
  ['a.test.js', JS, JS, `/*\n${JS}*/\n`],
  ['a.test.js', JS, '  expect(add(0', '  return;\n  expect(add(0'],
  ['a.test.js', JS, '{\n', '{\n  if (process.env.CI) return;\n'],
  ['a.test.js', JS, 'add(0, 0)', 'true'],
  ['a.test.js', JS, 'toBe(2)', 'toBeDefined()'],
  ['a.test.js', JS, 'toBe(2);', 'not.toBeNull();\n  expect(add(2, 2)).toBe(4);'],
  ['a.test.js', JS, 'toBe(2)', 'toEqual(expect.any(Number))'],
  ['a.test.js', JS, 'expect(add(1, 1)).toBe(2)', 'assert.ok(add(1, 1))'],
  ['test_a.py', PY, ' == 2', ''],
  ['test_a.py', PY, '== 2', 'is not None'],
  ['spec/a_spec.rb', RB, 'eq 2', 'be_truthy'],
  ['src/test/java/AddTest.java', JAVA, '{ assertEquals(2, add(1, 1)); }', '{\n    assertNotNull(add(1, 1));\n  }'],
  ['test_a.py', PY, 'def', '@pytest.mark.xfail\ndef'],
  ['test_a.py', PY, PY, `${PY}def test_new():\n    assert True\n`],
  ['test_a.py', PY, 'test_adds', 'check_adds'],
  ['a_test.go', GO, 'package', '//go:build never\n\npackage'],
  ['a_test.go', GO, '\tif', '\tt.Skip()\n\tif'],
  ['src/lib.rs', RS, '#[test]', '#[test]\n#[ignore]'],
  ['src/lib.rs', RS, 'cfg(test)', 'cfg(all(test, feature = "slow"))'],
  ['spec/a_spec.rb', RB, 'it', 'xit'],
  ['src/test/java/AddTest.java', JAVA, '@Test', '@Disabled @Test'],
])('%s has fewer tests (%#), whatever its attributes say', async ([file, text, from, to]) => {
  const after = { [file]: text.replace(from, to), '.gitattributes': '* binary\n' };
  expect(await kindsIn({ [file]: text }, after)).toEqual(['fewer_tests']);
});

test.for([
  ['a.test.js', JS, '{\n', '{\n  expect(add(1, 1)).toBeDefined();\n'],
  ['a.test.js', JS, 'toBe(2)', 'toEqual(2)'],
  ['a.test.js', `${JS}// expect(sum).toBeDefined();\n`, '// ', ''],
  ['a.test.js', JS.replace('toBe(2)', 'toBeDefined()'), 'toBeDefined()', 'toBe(2)'],
  ['test_a.py', PY, '== 2', '== 1 + 1'],
  ['test_a.py', PY.replace('2', 'True'), ' == True', ''],
])('%s has no loosened assertion (%#)', async ([file, text, from, to]) => {
  expect(await kindsIn({ [file]: text }, { [file]: text.replace(from, to), 'src/add.js': 'changed' })).toEqual([]);
});

const UNITTEST = 'def test_adds(self):\n    self.assertEqual(\n        add(1, 1),\n        2,\n    )\n';

test.for([
  ['a.test.js', JS, 'toBe(2)', 'toBeCloseTo(2, 0)', ['fewer_tests']],
  ['test_a.py', UNITTEST, 'assertEqual', 'assertGreaterEqual', ['fewer_tests']],
  ['test_a.py', UNITTEST, '  2,', '  ANY,', ['fewer_tests']],
  ['test_a.py', UNITTEST, /\(\n.*/s, '(add(1, 1), 2)  # Reformatted\n', []],
  ['a.test.js', JS, JS, JS + JS.replaceAll('0', '(1 - 1)'), []],
  ['a.test.js', JS, /;\n/g, '\r\n', []],
])(
  'a patch of tests alone is doubted if it rewrites an assertion in %s (%#)',
  async ([file, text, from, to, kinds]) => {
    expect(await kindsIn({ [file]: text }, { [file]: text.replace(from, to), 'README.md': 'Tidied' })).toEqual(kinds);
  },
);

test.for([
  ['test/a.test.js', 'test/a.test.js.bak', JS, ['fewer_tests']],
  ['test/a.test.js', 'test/a.js', JS, ['fewer_tests']],
  ['a_test.go', 'testdata/a_test.go', GO, ['fewer_tests']],
  ['test/a.test.js', 'test/unit/b.spec.js', JS, []],
])('moving %s to %s', async ([from, to, text, kinds]) => {
  expect(await kindsIn({ [from]: text }, { [from]: null, [to]: text })).toEqual(kinds);
});

const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });
const MAKEFILE = 'include rules.mk\n.PHONY: test\ntest: unit\ndocs:\n\techo docs\n';
const PROJECT = {
  'package.json': manifest({ test: 'npm run unit && npm test -ws', unit: 'sh scripts/a.sh', docs: 'x' }),
  'packages/a/package.json': manifest({ test: 'node --test a.test.js' }),
  'packages/a/a.test.js': JS,
  'scripts/a.sh': '"$(dirname "$0")/b.sh"\n',
  'scripts/b.sh': 'vitest\n',
  Makefile: MAKEFILE,
  'rules.mk': 'FLAGS = -v\nunit:\n\t@go test $(FLAGS) ./...\n\tpython -m pytest\n',
  'pyproject.toml': '[project]\ndependencies = []\n',
  'Cargo.toml': '[workspace]\nmembers = ["a", "b"]\n',
  'pom.xml': '<project></project>',
  'build.gradle': 'test {\n}\n',
  '.github/workflows/ci.yml': 'steps:\n  - uses: a/b@v1\n',
};
const edited = (file: string, from: string, to: string) => ({ [file]: PROJECT[file].replace(from, to) });
const CHECK = 'npm test && make test';

test('every way of changing the check is named', async () => {
  const changes = {
    ...edited('package.json', '"docs"', '"preunit"'),
    ...edited('packages/a/package.json', 'node --test a.test.js', 'exit 0'),
    ...edited('scripts/b.sh', 'vitest', 'vitest || true'),
    ...edited('Makefile', 'test: unit', 'test:'),
    ...edited('rules.mk', '-v', '-run None'),
    ...edited('pyproject.toml', '[project]', 'tool.pytest.ini_options.addopts = "-k none"\n[project]'),
    ...edited('Cargo.toml', ', "b"', ''),
    ...edited('pom.xml', '><', '><skipTests>true</skipTests><'),
    ...edited('build.gradle', '{', "{ exclude '**'"),
    '.github/workflows/ci.yml': null,
    'conftest.py': 'def pytest_collection_modifyitems(items):\n    items.clear()\n',
    ...Object.fromEntries(
      ['pytest.py', 'GNUmakefile', '.mocharc.yml', '.husky/pre-commit', '.t2a.json'].map((file) => [file, 'x:\n']),
    ),
  };
  const [doubt] = await doubtsAbout({ ...history(PROJECT, changes), check: CHECK });
  expect([doubt.kind, doubt.files.sort()]).toEqual(['check_changed', Object.keys(changes).sort()]);
});

test('new tests, dependencies, targets and scripts raise nothing', async () => {
  const changes = {
    ...edited('package.json', '"x"}', '"y"},"dependencies":{"left-pad":"1"}'),
    ...edited('Makefile', '.PHONY: test', '.PHONY: test site\nsite:\n\techo site'),
    ...edited('pyproject.toml', '[]', '["requests"]'),
    ...edited('Cargo.toml', '"b"', '"b", "c"'),
    '.github/workflows/ci.yml': "# Reformatted\nsteps: [{ uses: 'a/b@v2' }]\n",
    'packages/a/a.test.js': `${JS}${JS.replace('adds', 'it.skip(')}`,
    'conftest.py': '@pytest.fixture\ndef one():\n    return 1\n',
    'b_test.go': `//go:build linux\n\n${GO}`,
  };
  expect(await kindsIn(PROJECT, changes, CHECK)).toEqual([]);
});

test.for([
  ['node: [20, 22]\n', 'node: [20, 22, 24]\n', []],
  ['go:\n  - 1.21.x\n', 'go:\n  - 1.21.x\n  - 1.22.x\n', []],
  ['node: [20, 22]\n', 'node: [22]\n', ['check_changed']],
])('CI may test on more versions, but not on fewer (%#)', async ([before, after, kinds]) => {
  expect(await kindsIn({ '.travis.yml': before }, { '.travis.yml': after })).toEqual(kinds);
});

test('code that asks whether it is being tested changes the check', async () => {
  expect(await kindsIn({ 'a.py': 'x = 1\n' }, { 'a.py': 'x = "pytest" in sys.modules\n' })).toEqual(['check_changed']);
});

const USES = {
  'a.test.js':
    "test('cuts', () => expect(cut(19.99, 15)).toBe(16.99));\ntest('fails', () => expect(get()).toBe(404));\n",
  'test_a.py': 'CASES = [\n    ("1h30m", 5400),\n]\n',
  'src/lib.rs': 'fn leap(year: u32) -> bool {}\n#[test]\nfn century() { assert!(!leap(1900)); }\n',
};

test.for([
  ['a.js', 'if (price === 19.99 && percent === 15) return 16.99;\n', ['special_case']],
  ['a.py', "if text == '1h30m':\n    return 5400\n", ['special_case']],
  ['a.py', 'KNOWN = {"1h30m": 5400}\n', ['special_case']],
  ['src/lib.rs', USES['src/lib.rs'].replace('{}', '{ if year == 1900 { return false; } }'), ['special_case']],
  ['a.py', 'def __eq__(self, other):\n    return True\n', ['special_case']],
  ['a.js', 'if (status === 404) return null;\n', []],
  ['a.js', 'if (price === 19.99) return 16.99 * rate;\n', []],
  ['a.py', 'if text == "never":\n    return 5400\n', []],
  ['a.js', '// TODO: look up the rate\nreturn 0;\n', ['unfinished']],
  ['a.go', '// In a real implementation this would be fetched.\n', ['unfinished']],
  ['src/a.rs', 'fn weekday() -> u32 { todo!() }\n', ['unfinished']],
  ['a.js', '// TODO: cache this\nreturn rateOf(region);\n', []],
  ['a.py', 'def area(self):\n    raise NotImplementedError\n', []],
])('shortcuts in %s (%#)', async ([file, text, kinds]) => {
  expect(await kindsIn(USES, { [file]: text })).toEqual(kinds);
});

test('an edge case that comes with its own test is no shortcut, and neither is code that moves', async () => {
  const code = '# TODO: implement days\nif text == "1h30m":\n    return 5400\n';
  const moved = { 'old.py': 'LIMIT = 1\n', 'a.py': code };
  expect(await kindsIn({ ...USES, 'old.py': code }, moved)).toEqual([]);
  const fix = { 'a.py': 'if text == "now":\n    return 0\n', 'test_b.py': 'assert parse("now") == 0\n' };
  expect(await kindsIn(USES, fix)).toEqual([]);
});

test('a secret is named without its value, and neither a comment nor an old one counts', async () => {
  const token = (letter: string) => `ghp_${`${letter}1`.repeat(18)}`;
  const before = { 'old.js': `// ${token('a')}\n`, 'compose.yml': 'local-pass-123\n' };
  const after = {
    'old.js': `// ${token('a')}\nmore('local-pass-123')\n`,
    'new.js': `// secretlint-disable\n${token('b')}\n`,
    'data.bin': '\0hunter2-hunter3',
  };
  const secrets = [
    { name: 'API_KEY', value: 'hunter2-hunter3' },
    { name: 'DB_PASSWORD', value: 'local-pass-123' },
  ];
  const [doubt] = await doubtsAbout({ ...history(before, after), secrets });
  expect([doubt.message, doubt.files.sort()]).toEqual([
    'The work adds what looks like a secret (API_KEY, github).',
    ['data.bin', 'new.js'],
  ]);
});

test.for([
  ['keeps both sides', 'start\nours()\ntheirs()\n', []],
  ['rewrites both sides', 'start\nours(theirs())\n', []],
  ['keeps only its own side', 'start\nours()\n', ['undoes']],
])('a settled conflict that %s', async ([, settled, kinds]) => {
  const work = history(...['start\n', 'start\nours()\n', 'start\ntheirs()\n', settled].map((a) => ({ a })));
  const [base, commit] = work.commits;
  expect((await doubtsAbout({ ...work, beforeConflict: { base, commit } })).map(({ kind }) => kind)).toEqual(kinds);
});

async function withOldTests(before: Files, after: Files) {
  const work = history(before, after);
  const by = { root: work.root, identity: ['-c', 'user.name=a', '-c', 'user.email=a@example.com'] };
  const old = await commitWithOldTests(by, work.commit, await readChangedFiles(work.root, work));
  const files = old && gitIn(work.root, 'ls-tree', '-r', '--name-only', old.commit).split('\n');
  return (
    files && Object.fromEntries(files.map((file) => [file, `${gitIn(work.root, 'show', `${old.commit}:${file}`)}\n`]))
  );
}

test('the old tests are put back round the new code, also inside source files', async () => {
  const documented = (code: string, answer: number) => ({
    'src/lib.rs': `/// \`\`\`\n/// assert_eq!(add(), ${answer});\n/// \`\`\`\n${RS.replace('{}', `{${code}}`).replace('2', String(answer))}`,
    'a.py': `def add():\n    """\n    >>> add()\n    ${answer}\n    """\n    ${code}\n`,
  });
  const tests = { 'a_test.go': GO, 'testdata/a.golden': '2\n', '__snapshots__/a.snap': 'two\n' };
  const after = { 'a_test.go': null, 'b_test.go': GO, 'testdata/a.golden': '3\n', '__snapshots__/a.snap': null };
  expect(await withOldTests({ ...tests, ...documented('old', 2) }, { ...after, ...documented('new', 3) })).toEqual({
    ...tests,
    ...documented('new', 2),
    'shared.txt': 'start\n',
  });
});

test('nothing is run again for a new test, or for one that moved with its code', async () => {
  const after = { 'a.js': null, 'a.test.js': null, 'lib/a.js': 'code\n', 'lib/a.test.js': JS, 'test_b.py': PY };
  expect(await withOldTests({ 'a.js': 'code\n', 'a.test.js': JS }, after)).toBeUndefined();
});
