/** Shorthand for tests of the core: a board that checks itself, and tasks in any state. */
import Database from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from './board.ts';

export const MINUTE = core.MINUTE_MS;
export const LEASE = 30 * MINUTE;

export const VERBS = {
  claim: core.claimTask,
  heartbeat: core.heartbeatTask,
  release: core.releaseTask,
  done: core.doneTask,
  fail: core.failTask,
  submit: core.submitTask,
  approve: core.approveTask,
  reject: core.rejectTask,
  block: core.blockTask,
  unblock: core.unblockTask,
};

/** The code that a call is refused with, or "ok". An unforeseen error fails the test. */
export function outcome(call) {
  try {
    call();
    return 'ok';
  } catch (error) {
    if (!core.isT2aError(error)) throw error;
    return error.code;
  }
}

export const reportText = (session, input) => [...core.streamReport(session, input)].join('');

export const idsOf = (page) => page.items.map((item) => item.id);

/** A connection that goes around the core, as another program would. */
export function rawDatabase(path) {
  const db = new Database(path);
  onTestFinished(() => void db.close());
  return db;
}

/** Every table, index and trigger of a database, as the SQL that made it. */
export const schemaOf = (path) =>
  rawDatabase(path).prepare('SELECT coalesce(sql, name) FROM sqlite_schema ORDER BY name').pluck().all();

/** A test board whose invariants must all hold when the test ends. */
export function soundBoard(options = {}) {
  const board = testBoard(options);
  const [ann, bob, person] = ['ann', 'bob', 'person'].map(board.as);
  onTestFinished(() => expect(core.findViolations(person)).toEqual([]));

  const add = (fields = {}) => core.addTask(person, { title: 'A task', ...fields }).id;
  const show = (id) => core.showTask(person, { id });
  const events = (query = {}) => core.listEvents(person, { after: 0, limit: 10_000, ...query }).items;
  return {
    ...board,
    ann,
    bob,
    person,
    add,
    show,
    events,
    log: (id) => show(id).tracks.map((track) => track.content),
    /** A new task that ann holds, as the arguments that name her claim. */
    held(fields = {}) {
      const id = add(fields);
      return { id, claim: core.claimTask(ann, { id }).claim_id };
    },
    /** A task that ann has brought to this status. */
    taskIn(status) {
      if (status === 'idea' || status === 'todo' || status === 'archive') return add({ status });
      const id = add();
      core.claimTask(ann, { id });
      const verb = { blocked: 'block', review: 'submit', done: 'done' }[status];
      if (verb) VERBS[verb](ann, { id, result: 'The work', reason: 'Which colour?' });
      return id;
    },
    /** Runs a call that must leave the task and the audit log as they were, and returns its outcome. */
    unchangedBy(id, call) {
      const before = [show(id), events()];
      const code = outcome(call);
      expect([show(id), events()]).toEqual(before);
      return code;
    },
  };
}
