import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { START } from '../support/board.ts';
import { idsOf, LEASE, MINUTE, outcome, rawDatabase, soundBoard } from '../support/scenes.ts';

const HOUR = 60 * MINUTE;

describe('renewing', () => {
  it('goes by the claim’s own length, which a given lease sets anew', () => {
    const { ann, add, advance, clock } = soundBoard();
    const { id } = core.claimTask(ann, { id: add(), lease: '2h' });
    const leftAfter = (lease) => {
      advance(MINUTE);
      return core.heartbeatTask(ann, { id, lease }).lease_until - clock();
    };
    expect([undefined, '5m', undefined].map(leftAfter)).toEqual([2 * HOUR, 5 * MINUTE, 5 * MINUTE]);
  });

  it.each([
    ['a log line', (ann, id) => core.logOnTask(ann, { id, content: 'Halfway' })],
    ['an edit', (ann, id) => core.updateTask(ann, { id, priority: 'high' })],
    ['a tick', (ann, id) => core.checkTask(ann, { id, item: 1, checked: true })],
    ['a new edge', (ann, id, on) => core.addDependency(ann, { id, on })],
    ['a new place', (ann, id) => core.moveTask(ann, { id, top: true })],
  ])('comes with %s by the holder', (_name, act) => {
    const { ann, add, held, show, advance } = soundBoard();
    const other = add();
    const { id } = held({ content: '- [ ] one' });
    advance(MINUTE);
    act(ann, id, other);
    expect(show(id)).toMatchObject({ lease_until: START + MINUTE + LEASE, active_at: START + MINUTE });
  });

  it('automatically is no sign of life', () => {
    const { ann, held, advance } = soundBoard();
    const mine = held();
    advance(MINUTE);
    expect(core.heartbeatTask(ann, { ...mine, automatic: true })).toMatchObject({
      lease_until: START + MINUTE + LEASE,
      active_at: START,
    });
  });
});

describe('a lapse', () => {
  it('comes at the lease’s last instant, and is reclaimed once by whoever looks first', () => {
    const { bob, held, show, advance, events, log } = soundBoard();
    const { id } = held();
    advance(LEASE - 1);
    expect(show(id).status).toBe('doing');
    advance(1);
    expect(core.listTasks(bob, {}).items).toMatchObject([
      { status: 'todo', assignee: null, lease_until: null, claim_id: null, lapses: 1 },
    ]);
    expect(events({ kind: 'task.reclaim' })).toMatchObject([{ actor: 'system', task_id: id }]);
    expect(log(id)).toHaveLength(1);
  });

  it('never comes to a lease of none', () => {
    const { ann, add, show, advance } = soundBoard();
    const { id } = core.claimTask(ann, { id: add(), lease: 'none' });
    core.heartbeatTask(ann, { id });
    advance(1000 * core.DAY_MS);
    expect(show(id)).toMatchObject({ status: 'doing', lease_until: null });
  });

  it('parks the task the fifth time, until a person unblocks it', () => {
    const { ann, person, add, show, advance } = soundBoard();
    const id = add();
    for (let lapse = 0; lapse < 5; lapse++) {
      core.nextTask(ann, {});
      advance(LEASE);
    }
    expect(core.listReady(ann, {}).items).toEqual([]);
    expect(show(id)).toMatchObject({
      status: 'blocked',
      lapses: 5,
      attempts: 0,
      blocked_reason: expect.stringContaining('5'),
    });
    expect(core.unblockTask(person, { id })).toMatchObject({ status: 'todo', lapses: 0 });
  });

  it('does not hold up a read while another has the write lock', () => {
    const { bob, held, show, advance, path } = soundBoard();
    const { id } = held();
    advance(LEASE);
    const other = rawDatabase(path).exec('BEGIN IMMEDIATE');
    expect(idsOf(core.listTasks(bob, {}))).toEqual([id]);
    expect(idsOf(core.listReady(bob, {}))).toEqual([id]);
    expect(outcome(() => core.nextTask(bob, {}))).toBe('BUSY');
    other.exec('ROLLBACK');
    expect(show(id)).toMatchObject({ status: 'todo', lapses: 1 });
  });
});

describe('when the clock jumps', () => {
  it('eight hours ahead, a holder nobody displaced carries on', () => {
    const { ann, held, advance, clock } = soundBoard();
    const mine = held();
    advance(8 * HOUR);
    expect(core.heartbeatTask(ann, mine)).toMatchObject({
      claim_id: mine.claim,
      claimed_at: START,
      lease_until: clock() + LEASE,
    });
    expect(core.doneTask(ann, mine).status).toBe('done');
  });

  it('ten minutes back, nothing lapses and no lease shortens', () => {
    const { ann, held, show, advance } = soundBoard();
    const mine = held();
    advance(-10 * MINUTE);
    core.heartbeatTask(ann, mine);
    core.logOnTask(ann, { ...mine, content: 'Still here' });
    expect(show(mine.id)).toMatchObject({ status: 'doing', lapses: 0, lease_until: START + LEASE });
  });
});
