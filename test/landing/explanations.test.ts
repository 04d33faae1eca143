import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { scratchRepository, write } from '../support/repository.ts';
import { rawDatabase } from '../support/scenes.ts';
import { AGENT, ids, once, project, T2A } from './project.ts';

const said = async (p, ...args: string[]) => {
  const { stdout, stderr } = await p.text(args);
  return stdout + stderr;
};

test('the check is typed once, and whoever has not typed it is given the line and lands nothing', async () => {
  const p = project();
  const check = 'echo * >> "$HOME/checks"';
  await p.add('echo 1 > a');
  write(p.root, 'a', 'mine');
  expect(await said(p, 'run', '--land', '--check', check, ...AGENT)).toContain('Left: 1 waiting to land.');
  p.git('clean', '-f', 'a');
  write(p.cli.home, 'checks', '');

  // The line is on the board too, but only the user's own state may supply one.
  const stranger = { XDG_STATE_HOME: tempFolder() };
  const refused = await p.text(['land'], stranger);
  expect(refused).toMatchObject({ exit: 1, stderr: expect.stringContaining(`t2a land --check '${check}'`) });
  for (const args of [['status'], ['digest'], ['task', 'why', '1']])
    expect(await said(p, ...args)).toContain(`t2a land --check '${check}'`);
  expect([p.subjects(), p.noted('checks')]).toEqual([['Start'], '']);

  expect(await said(p, 'land')).toContain(check);
  expect([p.subjects(), p.noted('checks')]).toEqual([['Start', 'Job 1'], 'a shared.txt\n']);

  const revert = ['task', 'revert', '1', '--reason', 'no'];
  expect((await p.text(revert, stranger)).stderr).toContain(`Add --check '${check}'`);
  expect(await said(p, ...revert)).toContain(check);
  expect([p.files(), p.noted('checks')]).toEqual([['shared.txt'], 'a shared.txt\nshared.txt\n']);
  expect(await said(p, 'digest')).toMatch(/Reverted 1.*Reverted\n +#1 +Job 1/s);
});

test('work that a check held does not land once the check is left out, and --check true is not remembered', async () => {
  const p = project();
  await p.finish('echo 1 > a', 'echo 2 > b');
  await p.land('--check', 'false');
  expect(ids((await p.land('1', '--check', 'true')).landed)).toEqual([1]);
  expect((await p.land()).held).toMatchObject([{ id: 2, reason: 'target_fails' }]);
});

test('the first run says where the tasks go, and ties the project to that repository', async () => {
  const p = project();
  p.commit({ own: '' });
  await p.add('echo 1 > a', 'echo 2 > b');
  // Adding them here tied the project. It would be untied if they had been added from outside a repository.
  rawDatabase(p.cli.path).exec('DELETE FROM project_repositories');
  const run = ['run', '--project', 'default', '--land', '--once', ...AGENT];
  expect(await said(p, ...run)).toMatch(/^Tasks of the project ".+" go to the repository /);
  expect(await said(project(scratchRepository(), p.cli), ...run)).toContain('belongs to another repository');
  expect(await said(p, ...run)).not.toContain('go to the repository');
});

test.for([
  ['false', true],
  ['test ! -e a', false],
] as const)('a failed check (%s) says whether it fails without the work too', async ([check, before]) => {
  const p = project();
  await p.add('echo 1 > a');
  const run = await said(p, 'run', '--worktree', '--once', '--check', check, ...AGENT);
  for (const text of [run, (await p.show(1)).last_error])
    expect(text.includes("without this task's work")).toBe(before);
  expect(p.leftovers().join()).not.toContain('scratch-');
});

test('a task in review says that its agent changed nothing, and approving it suggests no merge', async () => {
  const p = project();
  await p.add('true');
  await p.text(['run', '--worktree', '--', 'true']);
  for (const args of [['status'], ['digest'], ['task', 'why', '1'], ['task', 'show', '1'], ['task', 'approve', '1']]) {
    const text = await said(p, ...args);
    expect(text).toMatch(/changed no/);
    expect(text).not.toContain('git merge');
  }
});

test('a dry run says that work in review would land only if it is approved', async () => {
  const p = project();
  await p.add('echo a > a');
  await p.t2a('task', 'update', '1', '--label', 'needs-review');
  await p.run();
  for (const command of ['run', 'land'])
    expect(await said(p, command, '--dry-run')).toMatch(/^if approved, would land #1/m);
  await p.t2a('task', 'approve', '1');
  expect(await said(p, 'land', '--dry-run')).toMatch(/^would land #1/m);
});

test('why names a pause, and a dry run says that it starts nothing', async () => {
  const p = project();
  await p.add('true', ['true', 1]);
  expect(await said(p, 'run', '--dry-run')).toContain('starts no agent');
  await p.t2a('pause');
  expect((await p.t2a('task', 'why', '1')).data).toMatchObject({ ready: false, reasons: [{ code: 'paused' }] });
  expect(await said(p, 'task', 'why', '2')).not.toMatch(/ready to claim|task claim/);
});

test('the runner says that a message is why it runs a task again', async () => {
  const p = project();
  await p.add(once(`env -u T2A_RUN -u T2A_CLAIM -u T2A_TASK_ID ${T2A} --agent ann task tell 1 "Use tabs"`));
  expect(await said(p, 'run', ...AGENT)).toMatch(/released #1 .*: to run again with a new message/);
});
