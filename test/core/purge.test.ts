import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { cleanEnv, refusal } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';
import { startRun } from '../support/runs.ts';
import { outcome, rawDatabase, soundBoard } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';

const SECRET = 'hunter2-s3cr3t';
const remove = (session, id) => core.removeTask(session, { id, confirmed: true });
const purge = (session, id) => core.purgeTask(session, { id, confirmed: true });

/** The files whose bytes have the secret. Another process reads them, since closing a file here would drop SQLite's locks. */
const leaks = (home) =>
  spawnSync('grep', ['-rlaF', SECRET, '.'], { cwd: home, encoding: 'utf8' }).stdout.split('\n').filter(Boolean).sort();

/** Task 1 has had the secret in every place that takes text, and task 2 waits on it. */
function leaky() {
  const board = soundBoard();
  const { ann, person, add, show } = board;
  const id = add({ title: `Use ${SECRET}`, content: `${SECRET}\n`.repeat(5000), key: SECRET, labels: SECRET });
  add({ title: 'Bystander', dependsOn: [id] });
  core.claimTask({ ...ann, origin: `host:/${SECRET}` }, { id });
  core.heartbeatTask(ann, { id });
  core.logOnTask(ann, { id, content: SECRET });
  core.tellTask(person, { id, content: SECRET });
  core.blockTask(ann, { id, reason: SECRET });
  core.unblockTask(person, { id, answer: SECRET });
  core.claimTask(ann, { id });
  core.failTask(ann, { id, error: SECRET });
  const text = { diff: SECRET, activity: SECRET, conversation: SECRET, repository: `/${SECRET}` };
  startRun(board, id, SECRET, { ...text, branch: `t2a/1-${SECRET}`, work_commit: 'a'.repeat(40) }).end();
  core.saveComments(person, show(id), [{ path: 'a.ts', text: SECRET }]);
  core.updateTask(person, { id, title: 'Harmless', content: '' });
  return board;
}

it('leaves the secret in no byte of any file, while other connections stay open', () => {
  const { person, bob, home, events, show, path: file } = leaky();
  rawDatabase(file).pragma('wal_checkpoint(PASSIVE)');
  remove(person, 1);
  expect(leaks(home)).toHaveLength(4);
  const figures = () => [core.boardStats(bob, {}), core.digest(bob, {}), show(2), events({ task: 2 })];
  const before = figures();
  expect(purge(person, 1)).toMatchObject({ id: 1, runs: 1, files: 1 });
  expect(leaks(home)).toEqual([]);
  expect(figures()).toEqual(before);
  expect(events().at(-1)).toMatchObject({ kind: 'task.purge', actor: 'person', task_id: 1, detail: 'purged #1' });
  expect(events({ task: 1 }).filter(({ detail }) => /undefined|NaN/.test(detail))).toEqual([]);
});

it('erases what landing kept: the subjects, the folder, the files in conflict and the cause of a flake', () => {
  const board = soundBoard();
  const { person, add, home, show } = board;
  const [id, commit] = [add(), 'a'.repeat(40)];
  const evidence = { folder: `/${SECRET}`, commit_subject: SECRET, branch: 'work', work_commit: commit };
  const run = startRun(board, id, 'Harmless', evidence);
  core.doneTask(run.worker, { id, subject: SECRET });
  run.end();
  core.approveTask(person, { id });
  core.runnerCall(person, 'recordFlake', { task_id: id, cause: SECRET, lost_ms: 5 });
  const conflict = { reason: 'conflict', error: 'It conflicts', counted: false, files: [SECRET] };
  core.runnerCall(person, 'recordReturn', { id, commit, ...conflict });
  expect([show(id).returned, core.latestRun(person, { id }).run]).toMatchObject([
    'conflict',
    { ...evidence, subject: SECRET, conflict_files: SECRET },
  ]);
  remove(person, id);
  purge(person, id);
  expect(leaks(home)).toEqual([]);
});

it('without confirming, says what would go and changes nothing', () => {
  const { person, events } = leaky();
  remove(person, 1);
  const log = events();
  expect(refusal(() => core.purgeTask(person, { id: 1, confirmed: false }))).toMatchObject({
    code: 'CONFIRM_REQUIRED',
    message: expect.stringMatching(/would erase the text of #1.* 1 run/),
  });
  expect(events()).toEqual(log);
  expect(core.restoreTask(person, { id: 1 }).result).toBe(SECRET);
});

it('takes only a removed task, which then cannot come back, and whose id is not used again', () => {
  const { person, add, show } = soundBoard();
  const { id, code } = show(add());
  expect([id, 99].map((one) => outcome(() => purge(person, one)))).toEqual(['INVALID_STATUS', 'NOT_FOUND']);
  const { undoable } = core.withUndoRange(person, () => remove(person, id));
  purge(person, code);
  for (const call of [() => core.restoreTask(person, { id }), () => show(id)]) {
    expect(refusal(call)).toMatchObject({ code: 'NOT_FOUND', message: expect.stringContaining('was purged') });
  }
  expect(outcome(() => undoRange(person, undoable))).toBe('CONFLICT');
  expect(add()).toBe(id + 1);
});

it('names what it cannot reach', () => {
  const { person, home, add, path: file } = leaky();
  const backups = [{}, { folder: home, name: 'mine.db' }].map((where) => core.backUp(person, where).path);
  core.logOnTask(person, { id: add(), content: `As in "Use ${SECRET}".` });
  rawDatabase(file).prepare("UPDATE runs SET host = 'far', output_path = '/runs/1.log', folder = ?").run(home);
  remove(person, 1);
  const purged = purge(person, 1);
  expect(purged.not_reached).toEqual({
    ...{ backups, reports: [], branches: [`t2a/1-${SECRET}`], outputs: ['far:/runs/1.log'] },
    ...{ conversations: [SECRET], folders: [home], tasks: [3] },
  });
  const { en } = core.describePurge(purged).message;
  for (const name of [...backups, '#3', 'git history']) expect(en).toContain(name);
});

it('a run that ends after the purge adds its cost, but no text', () => {
  const board = soundBoard();
  const { person, add, home } = board;
  const run = startRun(board, add(), SECRET, { activity: SECRET });
  writeFileSync(`${run.file}.123.partial`, SECRET);
  core.removeTask(person, { id: 1, confirmed: true, force: true });
  purge(person, 1);
  expect(run.end().outcome).toBe('lost');
  expect(outcome(() => core.doneTask(run.worker, { id: 1, result: SECRET }))).toBe('NOT_FOUND');
  expect(leaks(home)).toEqual([]);
  expect(core.digest(person, {}).usage.cost_usd).toBe(0.5);
});

it('erases a task that went with its project, and what an upgrade quoted from it', () => {
  const { person, home, show, path: file } = leaky();
  const repairs = [{ table: 'tasks', id: 1, field: 'status', was: SECRET, now: 'idea' }];
  const sql = "INSERT INTO events (ts, kind, data) VALUES (0, 'db.migrate', ?)";
  rawDatabase(file).prepare(sql).run(JSON.stringify({ repairs }));
  const { backup } = core.removeProject(person, { project: show(1).project_name, confirmed: true });
  expect(purge(person, 1).not_reached.backups).toEqual([backup]);
  expect(leaks(home)).toEqual([`./${path.relative(home, backup)}`]);
});

it('fails while a reader keeps the old bytes, and finishes when repeated', () => {
  const { person, home, events, path: file } = leaky();
  remove(person, 1);
  const reader = rawDatabase(file).exec('BEGIN; SELECT count(*) FROM events');
  expect(refusal(() => purge(person, 1))).toMatchObject({
    code: 'STORAGE',
    message: expect.stringContaining('may still be in the bytes'),
    details: { obstacle: 'reader' },
  });
  expect(leaks(home)).not.toEqual([]);
  reader.exec('ROLLBACK');
  purge(person, 1);
  expect(leaks(home)).toEqual([]);
  expect(events({ kind: 'task.purge' })).toHaveLength(1);
});

it('fails when there is no room to rewrite the file, and finishes when repeated', () => {
  const { person, home, add, path: file } = soundBoard();
  remove(person, add({ title: SECRET }));
  add({ content: 'x'.repeat(1_000_000) });
  rawDatabase(file).pragma('wal_checkpoint(TRUNCATE)');
  const line = [
    '-c',
    'ulimit -f 1000; exec "$@"',
    'sh',
    process.execPath,
    BIN,
    'task',
    'purge',
    '1',
    '--yes',
    '--json',
  ];
  const { status, stdout } = spawnSync('sh', line, { cwd: home, env: cleanEnv(home), encoding: 'utf8' });
  expect([status, JSON.parse(stdout).error.details.obstacle]).toEqual([1, 'disk']);
  purge(person, 1);
  expect(leaks(home)).toEqual([]);
});

it('stays purged through an export, and when an earlier export is imported', async () => {
  const { person, home } = leaky();
  const [cli, copy] = [testCli(home), testCli()];
  const earlier = (await cli.text(['export'])).stdout;
  remove(person, 1);
  expect((await cli.json(['task', 'purge', '1'])).exit).toBe(5);
  expect((await cli.json(['task', 'purge', '1', '--yes'])).exit).toBe(0);
  expect((await cli.json(['import', '-'], { stdin: earlier })).data.inserted).toBe(0);
  expect(leaks(home)).toEqual([]);
  expect(await copy.json(['import', '-'], { stdin: (await cli.text(['export'])).stdout })).toMatchObject({ exit: 0 });
  expect((await copy.json(['task', 'restore', '1'])).error.message).toContain('was purged');
});

it("erases a real run's output", async () => {
  const cli = testCli();
  await cli.json(['task', 'add', SECRET]);
  await cli.text(['run', '--once', '--', 'cat']);
  await cli.json(['task', 'remove', '1', '--yes']);
  expect(leaks(cli.home)).toHaveLength(2);
  expect((await cli.json(['task', 'purge', '1', '--yes'])).data).toMatchObject({
    files: 1,
    not_reached: { outputs: [] },
  });
  expect(leaks(cli.home)).toEqual([]);
});

it.each([
  ['real/b.db', 'link.db'],
  ['link.db', 'real/b.db'],
  ['linked/b.db', 'real/b.db'],
])('erases the output and comments that were saved through %s, when asked through %s', async (first, second) => {
  const cli = testCli();
  const at = (name) => path.join(cli.home, name);
  const use = (name, ...args) => cli.json(['--db', at(name), ...args]);
  const { code } = (await use('real/b.db', 'task', 'add', SECRET)).data;
  symlinkSync('real/b.db', at('link.db'));
  symlinkSync('real', at('linked'));
  await cli.text(['--db', at(first), 'run', '--once', '--', 'cat']);
  const reviewer = core.openSession(core.openWorkspace({ env: cleanEnv(cli.home), cwd: cli.home, db: first }), {
    caller: 'ann',
  });
  core.saveComments(reviewer, { code }, [{ path: 'a.ts', text: SECRET }]);
  reviewer.store.close();
  await use(second, 'task', 'remove', '1', '--yes');
  expect(leaks(cli.home)).toHaveLength(3);
  expect((await use(second, 'task', 'purge', '1', '--yes')).data).toMatchObject({
    files: 1,
    not_reached: { outputs: [] },
  });
  expect(leaks(cli.home)).toEqual([]);
});

it('names the backups beside the file that a link leads to', async () => {
  const cli = testCli();
  const [real, link, backup] = ['real/b.db', 'link.db', 'real/backups/old.db'].map((name) => path.join(cli.home, name));
  await cli.json(['--db', real, 'task', 'add', SECRET]);
  await cli.json(['--db', real, 'task', 'remove', '1', '--yes']);
  symlinkSync(real, link);
  mkdirSync(path.dirname(backup));
  writeFileSync(backup, '');
  expect((await cli.json(['--db', link, 'task', 'purge', '1', '--yes'])).data.not_reached.backups).toEqual([backup]);
});
