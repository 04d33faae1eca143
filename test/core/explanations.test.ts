import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { LEASE, MINUTE, soundBoard } from '../support/scenes.ts';

const brief = ({ reasons }) =>
  reasons.map(({ task_id, code, can_move }) => `${task_id} ${code}${can_move ? ' !' : ''}`);

describe('why', () => {
  test('follows the graph down to what can move now, naming each task once', () => {
    const board = soundBoard();
    const [held, blocked, review, archived, done] = ['doing', 'blocked', 'review', 'archive', 'done'].map(board.taskIn);
    const [free, reserved] = [board.add(), board.add()];
    core.assignTask(board.ann, { id: reserved });
    const middle = board.add({ dependsOn: [held, blocked, free] });
    const goal = board.add({ dependsOn: [review, archived, done, free, reserved, middle] });
    const why = core.explainTask(board.bob, { id: goal });
    expect(why.ready).toBe(false);
    expect(brief(why)).toEqual([
      '9 waiting',
      '3 status !',
      '4 abandoned !',
      '6 waiting !',
      '7 reserved !',
      '8 waiting',
      '1 held !',
      '2 status !',
    ]);
    expect(why.reasons.map(({ message }) => message).join('\n')).toMatch(
      /archived unfinished.*reserved for ann.*held by ann \(30m left\).*Which colour/s,
    );
  });

  test('agrees with `ready` about who a reservation keeps out', () => {
    const board = soundBoard();
    const { id } = core.assignTask(board.ann, { id: board.add() });
    expect(core.explainTask(board.ann, { id })).toEqual({ ready: true, reasons: [] });
    expect(brief(core.explainTask(board.bob, { id }))).toEqual(['1 reserved']);
  });

  test.for(['idea', 'blocked', 'review', 'done', 'archive'])(
    'a task in %s is not ready because of its status',
    (status) => {
      const board = soundBoard();
      expect(brief(core.explainTask(board.bob, { id: board.taskIn(status) }))).toEqual(['1 status']);
    },
  );
});

describe('graph', () => {
  /** 1 ← 2 ← 3 ← 5, 4 ← 5, 1 ← 6, and 7 alone. */
  function shaped() {
    const board = soundBoard();
    for (const dependsOn of [[], [1], [2], [], [3, 4], [1], []]) board.add({ dependsOn });
    return board;
  }

  test('the critical path is the longest unfinished chain, first task first', () => {
    const { ann } = shaped();
    expect(core.dependencyGraph(ann, {})).toMatchObject({
      nodes: { length: 7 },
      edges: { length: 5 },
      critical_path: [1, 2, 3, 5],
    });
    core.doneTask(ann, { id: 1 });
    expect(core.dependencyGraph(ann, {}).critical_path).toEqual([2, 3, 5]);
    core.moveTask(ann, { id: 5, status: 'archive' });
    expect(core.dependencyGraph(ann, {}).critical_path).toEqual([2, 3]);
  });

  test('around one task it has what that waits on and holds up, and the path runs through it', () => {
    const graph = core.dependencyGraph(shaped().ann, { id: 4 });
    expect(graph).toMatchObject({
      focus: 4,
      nodes: [{ id: 4 }, { id: 5 }],
      edges: [{ task_id: 5, depends_on_id: 4 }],
      critical_path: [4, 5],
    });
  });

  test('a prerequisite in another project is drawn too', () => {
    const board = soundBoard();
    board.add();
    core.addProject(board.ann, { name: 'other' });
    board.add({ project: 'other', dependsOn: [1] });
    expect(core.dependencyGraph(board.ann, { project: 'other' }).critical_path).toEqual([1, 2]);
  });
});

test('stats count each day, time the work from its first claim, and charge setbacks to whoever did it', () => {
  const board = soundBoard();
  const { ann, bob, person } = board;
  const first = board.held();
  board.advance(LEASE);
  core.claimTask(bob, first);
  core.failTask(bob, { id: first.id });
  core.claimTask(bob, first);
  board.advance(10 * MINUTE);
  core.doneTask(bob, { id: first.id });

  board.advance(2 * core.DAY_MS);
  const id = board.taskIn('review');
  core.rejectTask(person, { id });
  board.advance(5 * MINUTE);
  core.submitTask(ann, { id });
  core.nextTask(bob, { status: 'review' });
  core.approveTask(bob, { id });

  const stats = core.boardStats(person, {});
  expect(stats.throughput.map(({ done }) => done)).toEqual([1, 0, 1]);
  expect(stats.cycle_time).toEqual({ count: 2, median_ms: 5 * MINUTE, p90_ms: 40 * MINUTE, mean_ms: 22.5 * MINUTE });
  expect(stats.agents).toEqual([
    { agent: 'ann', done: 1, failed: 0, lapsed: 1, sent_back: 1 },
    { agent: 'bob', done: 1, failed: 1, lapsed: 0, sent_back: 0 },
  ]);
  expect(core.boardStats(person, { since: '1h' })).toMatchObject({ done: 1, agents: [{ agent: 'ann', lapsed: 0 }] });
});

test('the overview lists holders, and what has waited longest for a person first', () => {
  const board = soundBoard();
  const quiet = core.claimTask(board.bob, { id: board.add(), lease: '5h' }).id;
  const personal = core.claimTask(board.person, { id: board.add(), lease: 'none' }).id;
  const waiting = ['review', 'blocked'].map((status) => {
    board.advance(20 * MINUTE);
    return board.taskIn(status);
  });
  const busy = board.held().id;
  board.add();
  const { counts, ready, claims, needs_person } = core.overview(board.person, {});
  expect([counts, ready]).toEqual([{ idea: 0, todo: 1, doing: 3, blocked: 1, review: 1, done: 0, archive: 0 }, 1]);
  expect(claims.map(({ id }) => id)).toEqual([quiet, personal, busy]);
  expect(needs_person.map(({ id }) => id)).toEqual([quiet, ...waiting]);
});

describe('a call that succeeds still says what the caller must know', () => {
  test('a log line tells a late or stopped holder so', () => {
    const board = soundBoard();
    const mine = board.held();
    const log = (session, authority) => core.logOnTask(session, { ...authority, content: 'note' }).claim_ended;
    expect(log(board.ann, mine)).toBeUndefined();
    board.advance(LEASE);
    expect([log(board.ann, mine), log(board.ann, { id: mine.id }), log(board.bob, { id: mine.id })]).toEqual([
      'lapsed',
      'lapsed',
      undefined,
    ]);
    core.heartbeatTask(board.ann, mine);
    core.releaseTask(board.person, { id: mine.id, force: true });
    expect([log(board.ann, mine), log(board.ann, { ...mine, claim: 'nope' })]).toEqual(['revoked', 'unknown']);
  });

  test('a repeated finish is not called recorded just because a reviewer has claimed the task', () => {
    const board = soundBoard();
    const mine = board.held();
    core.submitTask(board.ann, mine);
    core.claimTask(board.bob, { id: mine.id });
    const again = core.submitTask(board.ann, mine);
    expect([again.status, core.wasOnlyRecorded(again), core.finishCaveat(again)]).toEqual(['doing', false, undefined]);
  });

  test('a finish names unticked items, and a result that a repeat did not store', () => {
    const board = soundBoard();
    const mine = board.held({ content: '- [x] a\n- [ ] b' });
    expect(core.finishCaveat(core.doneTask(board.ann, { ...mine, result: 'one' }), 'one').en).toMatch(
      /^1 of its 2 checklist/,
    );
    expect(core.finishCaveat(core.doneTask(board.ann, { ...mine, result: 'two' }), 'two').en).toMatch(/not stored/);
  });
});

test("`update --status done --result` cannot overwrite another's finished work", () => {
  const board = soundBoard();
  const id = board.taskIn('done');
  expect(() => core.updateTask(board.bob, { id, status: 'done', result: 'mine' })).toThrow(/already finished by ann/);
  expect(board.show(id).result).toBe('The work');
  expect(board.log(id).at(-1)).toMatch(/refused.*mine/);
});
