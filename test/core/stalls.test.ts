import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { liveRunners, reportRunner } from '../../src/core/board/runs/fleet/runners.ts';
import { peek, write } from '../../src/core/board/transaction.ts';
import { nextLapse } from '../../src/core/board/workflow/lapses.ts';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { refusal, START, testBoard } from '../support/board.ts';

/** Ann holds the only task, with a lease of 20 s. */
function heldBoard() {
  const board = testBoard();
  const [ann, bob] = [board.as('ann'), board.as('bob')];
  core.addTask(ann, { title: 'Held' });
  const mine = { id: 1, claim: core.nextTask(ann, { lease: '20s' }).claim_id };
  const other = new Database(board.path);
  onTestFinished(() => void other.close());
  return {
    ...board,
    ...{ ann, bob, mine, other },
    /** What Bob gets when he asks for work. */
    steal() {
      try {
        return core.nextTask(bob, {}).id;
      } catch (error) {
        return error.code;
      }
    },
    longWrite(ms: number, end = () => {}) {
      write(bob, () => {
        board.advance(ms);
        end();
      });
    },
    failToRenew() {
      expect(refusal(() => core.heartbeatTask({ ...ann, lockWaitMs: 0 }, mine)).code).toBe('BUSY');
    },
  };
}

describe('time under a held lock', () => {
  it.each([
    ['commits', undefined],
    ['is refused', new core.T2aError('USAGE', core.inputWording.notTogether(['a', 'b']))],
    ['fails', new Error('a fault')],
  ])('lapses nobody when a long write %s, though another writer comes first', (_how, error) => {
    const { ann, bob, mine, steal, longWrite, clock } = heldBoard();
    if (error) {
      const fail = () => {
        throw error;
      };
      expect(refusal(() => longWrite(45_000, fail))).toBe(error);
    } else longWrite(45_000);
    expect(core.listReady(bob, {}).items).toEqual([]);
    expect(steal()).toBe('NO_TASK');
    expect(core.heartbeatTask(ann, mine)).toMatchObject({ lapses: 0, lease_until: clock() + 20_000 });
  });

  it('lapses nobody who was kept out by another program, or by a writer that was killed', () => {
    const { ann, mine, other, steal, advance, failToRenew } = heldBoard();
    other.exec('BEGIN IMMEDIATE');
    advance(7000);
    failToRenew();
    advance(3_600_000);
    failToRenew();
    other.close();
    expect(steal()).toBe('NO_TASK');
    expect(core.doneTask(ann, mine)).toMatchObject({ status: 'done', lapses: 0 });
  });

  it.each([
    [25_000, 25_000],
    [3_600_000, 60_000],
  ])('of %i ms gives a dead holder %i ms more', (stallMs, graceMs) => {
    const { bob, steal, longWrite, advance } = heldBoard();
    longWrite(stallMs);
    expect(peek(bob, ({ db, now }) => nextLapse(db, now))).toBe(START + stallMs + graceMs);
    advance(graceMs - 1);
    expect(steal()).toBe('NO_TASK');
    advance(1);
    expect(steal()).toBe(1);
  });

  it('gives a holder that got BUSY a minute to come back', () => {
    const { ann, mine, other, steal, advance, failToRenew } = heldBoard();
    other.exec('BEGIN IMMEDIATE');
    failToRenew();
    advance(15_000);
    expect(refusal(() => core.heartbeatTask({ ...ann, lockWaitMs: 1000 }, mine)).code).toBe('BUSY');
    other.close();
    advance(59_999);
    expect(steal()).toBe('NO_TASK');
    advance(1);
    expect(steal()).toBe(1);
  });

  it('keeps the first grace through a second stall', () => {
    const { steal, longWrite } = heldBoard();
    longWrite(25_000);
    longWrite(40_000);
    expect(steal()).toBe('NO_TASK');
  });

  it('does not save a lease that had already run out', () => {
    const { other, steal, advance, failToRenew } = heldBoard();
    advance(20_000);
    other.exec('BEGIN IMMEDIATE');
    failToRenew();
    advance(30_000);
    failToRenew();
    other.exec('ROLLBACK');
    expect(steal()).toBe(1);
  });

  it('is not time behind many quick writers', () => {
    const { other, steal, advance, failToRenew, path } = heldBoard();
    for (let turn = 0; turn < 3; turn++) {
      other.exec(`BEGIN IMMEDIATE; UPDATE projects SET name = 'name${turn}'`);
      failToRenew();
      other.exec('COMMIT');
      advance(7000);
    }
    expect(existsSync(`${path}-stall`)).toBe(false);
    expect(steal()).toBe(1);
  });

  it('is known through a link to the database', () => {
    const { home, env, path, clock, longWrite } = heldBoard();
    symlinkSync(path, `${home}/link.db`);
    const workspace = core.openWorkspace({ env, cwd: home, db: `${home}/link.db` });
    const linked = core.openSession(workspace, { caller: 'cy', clock });
    onTestFinished(() => linked.store.close());
    longWrite(25_000);
    expect(refusal(() => core.nextTask(linked, {})).code).toBe('NO_TASK');
  });

  it.each(['', 'nonsense', `0 ${START + 3_600_000}`])('is not believed from a note that says %j', (note) => {
    const { path, steal, advance } = heldBoard();
    writeFileSync(`${path}-stall`, note);
    advance(20_000);
    expect(steal()).toBe(1);
  });

  it('keeps a runner on the list until the grace ends', () => {
    const { ann, longWrite, advance } = heldBoard();
    const listed = () => peek(ann, (tx) => liveRunners(tx, undefined)).length;
    reportRunner(ann, { host: 'here', program: 'sh', workers: 1, termMs: 20_000, waitMs: 0 });
    longWrite(25_000);
    expect(listed()).toBe(1);
    advance(25_000);
    expect(listed()).toBe(0);
  });
});

describe('a dry run', () => {
  const close = (session, id) => core.doneTask(session, { id, force: true });

  it('answers as the real change does while another has the lock, and leaves nothing behind', () => {
    const { bob, other, home } = heldBoard();
    core.addTask(bob, { title: 'Second' });
    const from = Buffer.from('- [ ] New\n');
    const files = readdirSync(home);
    other.exec('BEGIN IMMEDIATE');
    const { tasks, ...imported } = importTasks(bob, { from, name: 'list.md', dryRun: true });
    const changed = core.changeTasks(bob, { ids: [1, 2], dryRun: true }, close);
    other.exec('ROLLBACK');
    expect(readdirSync(home)).toEqual(files);
    expect(tasks).toMatchObject([{ id: 3, title: 'New' }]);
    expect(core.changeTasks(bob, { ids: [1, 2] }, close).outcomes).toEqual(changed.outcomes);
    expect(importTasks(bob, { from, name: 'list.md' })).toEqual(imported);
  });

  it('lets others write while it works', () => {
    const { ann, bob } = heldBoard();
    core.changeTasks(bob, { ids: [1], dryRun: true }, (session, id) => {
      const result = close(session, id);
      core.addTask(ann, { title: 'Meanwhile' });
      return result;
    });
    expect(
      core
        .listTasks(bob, {})
        .items.map(({ status }) => status)
        .sort(),
    ).toEqual(['doing', 'todo']);
  });
});
