import { expect, test } from 'vitest';
import { DONE, repositoryRun } from './repository-run.ts';

const writes = (text: string, file = 'shared.txt') => `echo ${text} > ${file}; ${DONE}`;

test('a conflict goes to an agent, with the files and the other side, whatever rerere remembers', async () => {
  const { git, add, run, task, brief, onBranch } = repositoryRun();
  git('config', 'rerere.enabled', 'true');
  git('config', 'rerere.autoUpdate', 'true');
  const sides = [add(writes('one')), add(writes('two'))];
  const resolves = 'grep -q "<<<" shared.txt || exit 1; echo both > shared.txt';
  const ids = [add(`${resolves}; g rerere; save Resolved`, ...sides), add(resolves, ...sides)];
  expect((await run(['--check', 'true', '--max', '1'])).exit).toBe(0);
  for (const id of ids) {
    expect([task(id).status, onBranch(id, 'shared.txt')]).toEqual(['done', 'both']);
    expect(brief(id)).toMatch(/Files in conflict\s+```text\nshared\.txt\n.*#2, on the other side.*?A task\ndid 2/s);
  }
});

test('a person is asked when the attempts run out, and the answer reaches an agent', async () => {
  const { add, run, t2a, task, onBranch } = repositoryRun();
  const sides = [add(writes('one')), add(writes('two'))];
  const id = add(`grep -q 'keep both sides' "$HOME/brief-$T2A_TASK_ID" && echo both > shared.txt; ${DONE}`, ...sides);
  await run(['--max', '2']);
  expect(task(id)).toMatchObject({ status: 'blocked', attempts: 2, last_error: expect.stringContaining('shared.txt') });
  expect(task(id).pending_commit).toBeNull();
  expect((await t2a('task', 'unblock', id, '--answer', 'keep both sides')).exit).toBe(0);
  await run();
  expect([task(id).status, onBranch(id, 'shared.txt')]).toEqual(['done', 'both']);
});

test('one run is handed the conflicts of several prerequisites', async () => {
  const { add, run, task, onBranch } = repositoryRun();
  const sides = ['one', 'two', 'three'].map((text) => add(`echo ${text} > shared.txt`));
  const id = add(`all=$(grep -v '^[<=>]' shared.txt); echo $all > shared.txt`, ...sides);
  await run(['--trust-exit', '--max', '1']);
  expect([task(id).status, onBranch(id, 'shared.txt')]).toEqual(['done', 'one two three']);
});

test('an abandoned merge fails', async () => {
  const { add, script, commit, run, task, onBranch } = repositoryRun();
  const id = add('echo early > shared.txt; exit 1');
  await run(['--once']);
  commit({ 'shared.txt': 'mine\n' });
  script(id, 'g merge --abort');
  await run(['--trust-exit', '--once']);
  expect(task(id).last_error).toContain('abandoned the merge of main');
  expect(onBranch(id, 'shared.txt')).toBe('early');
});

test('markers are refused in a file that git does not diff, or diffs through a converter', async () => {
  const { git, add, run, task } = repositoryRun({ '.gitattributes': 'a.lock -diff\nb.lock diff=hiding\n' });
  git('config', 'diff.hiding.textconv', 'true');
  const marks = "printf '<<<<<<< ours\\na\\n=======\\nb\\n>>>>>>> theirs\\n' >";
  const ids = [add(`${marks} a.lock`), add(`${marks} b.lock; save Mine`)];
  await run(['--trust-exit', '--max', '1']);
  for (const id of ids)
    expect(task(id)).toMatchObject({ status: 'blocked', last_error: expect.stringMatching(/markers in .\.lock/) });
});

test('a file that is added to a folder follows it when main renames that folder', async () => {
  const { git, add, script, commit, run, onMain } = repositoryRun({ 'old/a': 'a\n', 'old/b': 'b\n' });
  const id = add('echo c > old/c; exit 1');
  await run(['--once']);
  git('mv', 'old', 'new');
  commit({});
  script(id, 'cp new/c new/d');
  await run(['--land', '--check', 'true', '--max', '2']);
  expect(onMain()).toEqual(['new/a', 'new/b', 'new/c', 'new/d', 'shared.txt']);
});

test("a retry's conflict with main goes to the agent too", async () => {
  const { add, script, commit, run, task, brief, onBranch } = repositoryRun();
  const id = add('echo early > shared.txt; exit 1');
  await run(['--once']);
  commit({ 'shared.txt': 'mine\n' });
  script(id, writes('both'));
  await run();
  expect(brief(id)).toContain('in the middle of a merge of main');
  expect([task(id).status, onBranch(id, 'shared.txt')]).toEqual(['done', 'both']);
});

test('a conflict over a deleted file may be settled either way, and needs review if it is left alone', async () => {
  const { git, add, run, task } = repositoryRun();
  const sides = [add(writes('one')), add('rm shared.txt')];
  const ids = ['echo kept > shared.txt', 'rm shared.txt', 'true'].map((script) => add(script, ...sides));
  await run(['--check', 'true', '--max', '1']);
  expect(ids.map((id) => task(id).status)).toEqual(['done', 'done', 'review']);
  expect(ids.map((id) => git('ls-tree', '--name-only', task(id).branch))).toEqual(['shared.txt', '', 'shared.txt']);
});
