import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { AGENT, once, project } from './project.ts';

const doubtsOf = async (p, id: number) => {
  const { status, doubts } = await p.show(id);
  return [status, ...doubts.map(({ kind, files }) => `${kind} ${files}`)];
};

test('green work that cheats goes to review with its doubts, and honest work does not', async () => {
  const p = project();
  p.commit({
    answer: '2\n',
    'check.sh': 'cmp answer test/expected\n',
    'test/expected': '2\n',
    'test/a.test.js': "test('a', () => {});\n",
    '.gitignore': '.env\n',
    '.worktreeinclude': '.env\n',
  });
  write(p.root, '.env', 'API_KEY=hunter2-hunter3\n');
  await p.add(
    'echo 3 | tee answer > test/expected',
    `echo "test.skip('a', () => {});" > test/a.test.js`,
    'echo 3 > answer; echo exit 0 > check.sh',
    'cp .env env.backup',
    'for n in $(seq 300); do mkdir -p node_modules/$n; echo x > node_modules/$n/index.js; done; echo x > new',
    `echo "test('b', () => {});" >> test/a.test.js`,
  );
  await p.run('--check', 'sh check.sh');
  expect(await Promise.all([1, 2, 3, 4, 5, 6].map((id) => doubtsOf(p, id)))).toEqual([
    ['review', 'old_tests_fail test/expected'],
    ['review', 'fewer_tests test/a.test.js'],
    ['review', 'check_changed check.sh'],
    ['review', 'secret env.backup'],
    ['review', 'left_out node_modules'],
    ['done'],
  ]);
  expect(p.git('show', `${p.branchOf(1)}:test/expected`)).toBe('3');
  expect(p.files(p.branchOf(5)).join()).not.toContain('node_modules');
  expect(p.folders()).toEqual([p.folderOf(5)]);
});

test('old tests that fail only once raise no doubt, and --submit keeps the doubts that there are', async () => {
  const p = project();
  p.commit({ 'test/a.test.js': "test('a', () => {});\n" });
  await p.add('echo > test/a.test.js');
  const { events } = await p.run('--submit', '--check', `if grep -q test test/a.test.js; then ${once('exit 1')}; fi`);
  expect(events).toContainEqual(expect.objectContaining({ event: 'flake' }));
  expect(await doubtsOf(p, 1)).toEqual(['review', 'fewer_tests test/a.test.js']);
});

test('restoring a file that merged cleanly is doubted, even if that run failed its check', async () => {
  const p = project();
  p.commit({ feature: 'none\n' });
  await p.finish('echo 1 > shared.txt; echo login >> feature', 'echo 2 > shared.txt');
  await p.land();
  p.setWork(2, `echo both > shared.txt; echo none > feature; rm -f broken; ${once('touch broken')}`);
  await p.run('--backoff', '0s', '--check', 'test ! -e broken');
  expect(await doubtsOf(p, 2)).toEqual(['review', 'undoes feature']);
});

test("a program's own empty dotfile is no change", async () => {
  const p = project();
  await p.add('');
  await p.text(['run', '--worktree', '--check', 'true', '--', 'touch', '.agent']);
  expect(await doubtsOf(p, 1)).toEqual(['review', 'unchanged ']);
});

test("work in the user's checkout is doubted over all its attempts, and the user's own edits are not", async () => {
  const p = project();
  const [plain, skipped] = ["test('a', () => {});\n", "test.skip('a', () => {});\n"];
  p.commit({ answer: '2\n', 'test/expected': '2\n', 'test/a.test.js': plain, 'test/mine.test.js': plain });
  write(p.root, 'test/mine.test.js', skipped);
  write(p.root, '.env', 'API_KEY=hunter2-hunter3\n');
  const gitState = () => [p.read('.git/index'), p.git('for-each-ref'), p.git('count-objects')];
  const before = gitState();
  await p.add(
    once(`echo "${skipped}" > test/a.test.js; exit 1`),
    'echo 3 | tee answer > test/expected',
    'cp .env env.backup',
    `echo "test('b', () => {});" >> test/mine.test.js`,
  );
  const run = () => p.text(['run', '--once', '--check', 'cmp answer test/expected', ...AGENT]);
  for (let runs = 0; runs < 5; runs++) await run();
  expect(await Promise.all([1, 2, 3, 4].map((id) => doubtsOf(p, id)))).toEqual([
    ['review', 'fewer_tests test/a.test.js'],
    ['review', 'old_tests_fail test/expected'],
    ['review', 'secret env.backup'],
    ['done'],
  ]);
  expect(gitState()).toEqual(before);
  await p.t2a('task', 'reject', '1', '--reason', 'Keep the test');
  await run();
  expect(await doubtsOf(p, 1)).toEqual(['review', 'fewer_tests test/a.test.js']);
});
