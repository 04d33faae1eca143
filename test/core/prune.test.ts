import { existsSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { startRun } from '../support/runs.ts';
import { MINUTE, outcome, rawDatabase, reportText, soundBoard } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';

const DAY = core.DAY_MS;
const prune = (session, olderThan = '7d') => core.prune(session, { olderThan, confirmed: true });

/** Task 1 was run ten days ago, with `beats` heartbeats. Task 2 was run just now, with one. */
function worked(beats = 3, options = {}) {
  const board = soundBoard(options);
  const [old, recent] = [10 * DAY, 0].map((wait) => {
    const id = board.add();
    const run = startRun(board, id, 'printed\n'.repeat(500), { diff: '+a line\n' });
    board.advance(MINUTE);
    core.heartbeatTask(run.worker, { id });
    if (wait) {
      rawDatabase(board.path).exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${beats - 1})
        INSERT INTO events SELECT NULL, ts, kind, actor, task_id, project_id, detail, data FROM n, events
        WHERE kind = 'task.heartbeat'`);
    }
    core.logOnTask(run.worker, { id, content: 'A note' });
    run.end();
    board.advance(wait);
    return run;
  });
  return { ...board, old, recent };
}

it('drops old heartbeats and output, and leaves every figure and every other event as it was', () => {
  const { person, events, show, old, recent } = worked();
  const figures = () => [
    core.boardStats(person, { since: '30d' }),
    core.digest(person, { since: '30d' }),
    reportText(person, {}),
    show(1),
  ];
  const [before, log] = [figures(), events()];
  expect(prune(person)).toMatchObject({ dry_run: false, heartbeats: 3, runs: 1, files: 1, obstacle: null });
  expect(figures()).toEqual(before);
  expect(events()).toEqual([
    ...log.filter(({ kind, task_id }) => kind !== 'task.heartbeat' || task_id === 2),
    expect.objectContaining({ id: log.at(-1).id + 1, kind: 'db.prune', actor: 'person' }),
  ]);
  expect([existsSync(old.file), existsSync(recent.file)]).toEqual([false, true]);
  expect(core.latestRun(person, { id: 1 }).run).toMatchObject({ output: '', diff: '+a line\n', cost_usd: 0.5 });
  expect(core.latestRun(person, { id: 2 }).run.output).toContain('printed');
  expect(prune(person)).toMatchObject({ heartbeats: 0, runs: 0, files: 0 });
  expect(events({ kind: 'db.prune' })).toHaveLength(1);
});

it('a dry run, and a prune that is not confirmed, say what would go and need no lock', () => {
  const { person, events, old, path: file } = worked();
  const log = events();
  const other = rawDatabase(file).exec('BEGIN IMMEDIATE');
  const plan = core.prune(person, { olderThan: '7d', dryRun: true, confirmed: true });
  expect(plan).toMatchObject({ dry_run: true, heartbeats: 3, runs: 1, files: 1 });
  expect(refusal(() => core.prune(person, { olderThan: '7d', confirmed: false }))).toMatchObject({
    code: 'CONFIRM_REQUIRED',
    message: expect.stringContaining('3 heartbeats and the output of 1 run'),
    details: plan,
  });
  other.exec('ROLLBACK');
  expect(outcome(() => prune(person, '30'))).toBe('USAGE');
  expect(outcome(() => core.prune(person, { olderThan: undefined, confirmed: true }))).toBe('USAGE');
  expect([events(), existsSync(old.file)]).toEqual([log, true]);
});

it('gives the space back, about as much as it foretold, and doctor suggests it only until then', async () => {
  const { person, path: file, home, as } = worked(50_000, { start: Date.now() - 100 * DAY });
  const cli = testCli(home);
  const advice = async () => (await cli.json(['doctor'])).data.checks.find(({ name }) => name === 'size');
  expect(await advice()).toMatchObject({ level: 'warn', hint: expect.stringContaining('t2a prune --older-than 30d') });
  rawDatabase(file).pragma('wal_checkpoint(TRUNCATE)');
  const size = statSync(file).size;
  const plan = core.prune(person, { olderThan: '7d', dryRun: true, confirmed: false });
  const { heartbeats, freed_bytes } = prune(person);
  expect(heartbeats).toBe(50_000);
  expect(statSync(file).size).toBeLessThan(size / 10);
  expect(freed_bytes / size).toBeCloseTo(1, 1);
  expect(plan.freed_bytes / freed_bytes).toBeCloseTo(1, 0.5);
  expect(core.addTask(as('worker'), { title: 'On a connection that stayed open' }).id).toBe(3);
  expect(await advice()).toMatchObject({ level: 'ok' });
  expect((await cli.text(['task', 'output', '1'])).stdout).toContain('has been pruned');
});

it('says when a reader kept the file from shrinking', () => {
  const { person, path: file } = worked(2000);
  const reader = rawDatabase(file).exec('BEGIN; SELECT count(*) FROM events');
  const pruned = prune(person);
  reader.exec('ROLLBACK');
  expect(pruned).toMatchObject({ heartbeats: 2000, obstacle: 'reader' });
  expect(core.describePrune(pruned).message.en).toContain('has not shrunk');
  const size = statSync(file).size + statSync(`${file}-wal`).size;
  expect(prune(person).obstacle).toBeNull();
  expect(statSync(file).size + statSync(`${file}-wal`).size).toBeLessThan(size / 3);
});

it('says when it stopped part-way, and carries on when repeated', () => {
  const { person, path: file } = worked();
  const other = rawDatabase(file).exec('BEGIN IMMEDIATE');
  const message = expect.stringContaining('earlier steps dropped is gone');
  expect(refusal(() => prune(person))).toMatchObject({ code: 'BUSY', message });
  other.exec('ROLLBACK');
  expect(prune(person)).toMatchObject({ heartbeats: 3, runs: 1, files: 0 });
});

it('a lease that runs out while the file is rewritten does not lapse', () => {
  const { workspace, held, show, advance, clock, path: file } = worked(2000);
  const task = held();
  advance(29 * MINUTE);
  // Only VACUUM changes the schema's version, so this clock jumps while that holds the lock.
  const db = rawDatabase(file);
  let version = db.pragma('schema_version', { simple: true });
  const slowRewrite = () => {
    const seen = db.pragma('schema_version', { simple: true });
    if (seen !== version) advance(2 * MINUTE);
    version = seen;
    return clock();
  };
  const session = core.openSession(workspace, { caller: 'person', clock: slowRewrite });
  prune(session);
  session.store.close();
  expect(show(task.id).lease_until).toBeLessThan(clock());
  expect(show(task.id)).toMatchObject({ status: 'doing', claim_id: task.claim, lapses: 0 });
});

it('spares a run that may still be going, and the heartbeats that undo and the story need', () => {
  const board = soundBoard();
  const { ann, bob, person, add, advance, events } = board;
  const [lapsed, killed] = [add(), add()].map((id) => startRun(board, id, 'working'));
  const revived = board.held();
  advance(DAY);
  core.heartbeatTask(ann, revived);
  core.doneTask(ann, revived);
  core.claimTask(bob, { id: 2 });
  const running = startRun(board, add(), 'working');
  const id = add();
  const { undoable } = core.withUndoRange(ann, () => core.claimTask(ann, { id }));
  for (const _ of [1, 2]) core.heartbeatTask(ann, { id });
  advance(MINUTE);
  expect(prune(person, '1s')).toMatchObject({ heartbeats: 1, files: 1 });
  expect([lapsed, killed, running].map(({ file }) => existsSync(file))).toEqual([true, false, true]);
  expect(events({ task: revived.id }).filter(({ data }) => data.after?.status === 'doing')).toHaveLength(2);
  expect(outcome(() => undoRange(ann, undoable))).toBe('CONFLICT');
});

it("deletes only this board's own files", () => {
  const { person, home, old, path: file } = worked();
  const foreign = [`${old.claim}.log`, 'runs/notes.txt', 'runs/1-canother.log'].map((name) => path.join(home, name));
  for (const one of foreign) writeFileSync(one, 'mine');
  for (const one of foreign) utimesSync(one, 1, 1);
  rawDatabase(file).prepare('UPDATE runs SET output_path = ?').run(foreign[0]);
  rmSync(old.file);
  symlinkSync(foreign[0], old.file);
  expect(prune(person)).toMatchObject({ runs: 1, files: 0 });
  for (const one of [...foreign, old.file]) expect(readFileSync(one, 'utf8')).toBe('mine');
});

it('finds the files that a removed project left', () => {
  const { person, old, show } = worked();
  core.removeProject(person, { project: show(1).project_name, confirmed: true });
  prune(person);
  expect(existsSync(old.file)).toBe(false);
});

it('a pruned board exports and imports whole', async () => {
  const { person, home } = worked();
  prune(person);
  const [from, to] = [testCli(home), testCli()];
  expect((await to.json(['import', '-'], { stdin: (await from.text(['export', '--all-projects'])).stdout })).exit).toBe(
    0,
  );
  const events = async (cli) => (await cli.json(['events', '--after', '0'])).data;
  expect(await events(to)).toEqual(await events(from));
});

it('creates no database', () => {
  const board = testBoard();
  expect(prune(board.as('ann'))).toMatchObject({ heartbeats: 0, freed_bytes: 0 });
  expect(existsSync(board.path)).toBe(false);
});

it.each(['30', '2026', '86400'])('refuses the age %s, which has no unit, and suggests days', (age) => {
  const { person, old } = worked();
  expect(refusal(() => prune(person, age))).toMatchObject({ code: 'USAGE', message: expect.stringContaining('30d') });
  expect(existsSync(old.file)).toBe(true);
});

it('removes the fingerprints that a killed runner left, by pruning and by purging', () => {
  const { person, old, recent } = worked();
  const masks = [old, recent].map(({ file }) => file.replace(/log$/, 'mask'));
  for (const mask of masks) writeFileSync(mask, '[]');
  utimesSync(masks[0], 1, 1);
  prune(person);
  expect(masks.map((mask) => existsSync(mask))).toEqual([false, true]);
  core.removeTask(person, { id: 2, confirmed: true, force: true });
  core.purgeTask(person, { id: 2, confirmed: true });
  expect(existsSync(masks[1])).toBe(false);
});
