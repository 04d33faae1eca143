/** What keeps a command as fast on a million tasks as on a hundred: an index leads it to every row that it needs. */
import { afterEach, expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { plannedOnce, Sql } from '../../src/core/store/database/sql.ts';
import { decode } from '../../src/tui/input/decode.ts';
import { refusal } from '../support/board.ts';
import { rawDatabase } from '../support/scenes.ts';
import { appOn, KEY, shopBoard } from '../tui/harness.ts';

/** Walks that stay short however many tasks there are: small tables, one row's own list, a subquery's few rows. */
const SHORT =
  /^SCAN (abandoned USING INDEX tasks_abandoned|projects|project_repositories|landers|task_counts|sqlite_sequence|logged|json_each|CONSTANT ROW|\(subquery|tasks USING INDEX tasks_(needing_a_person|held|requested|returned|unsettled))/;

/** Walks up a task's ancestors, or through the tasks that one change reaches. */
const FAMILY = /^SCAN (line|below|finished|freed)$/;

/** Statements that sort only one task's children, one caller's claims, or the tasks that one finish freed. */
const SORTS_FEW = /WHERE (t\.)?parent_id = \? ORDER BY|status = 'doing' AND assignee = \?|^WITH RECURSIVE finished/;

/** The statement that reads the last ten starts of detached runners, whose subquery is found by an index. */
const LAST_RUNNERS = /FROM \(SELECT \* FROM events s .* LIMIT 10\) s/;

afterEach(() => vi.restoreAllMocks());

function statementsOf(work) {
  const spies = ['all', 'get', 'each', 'value', 'column', 'run'].map((method) => vi.spyOn(Sql.prototype, method));
  work();
  return spies.flatMap((spy) => spy.mock.calls).filter(([sql]) => /^\s*(SELECT|WITH|UPDATE|DELETE|INSERT)/.test(sql));
}

/** Each step that would read a whole table, index it afresh or sort it, with its statement. */
function scansIn(board, statements) {
  const db = rawDatabase(board.path);
  const scans = statements.flatMap(([sql, ...params]) =>
    db
      .prepare(`EXPLAIN QUERY PLAN ${plannedOnce(sql)}`)
      .all(...params)
      .filter(({ detail }) => /^SCAN|AUTOMATIC|TEMP B-TREE/.test(detail) && !SHORT.test(detail))
      .filter(({ detail }) => !FAMILY.test(detail) && !(detail.includes('TEMP B-TREE') && SORTS_FEW.test(sql)))
      .filter(({ detail }) => !(LAST_RUNNERS.test(sql) && /^SCAN s$|TEMP B-TREE/.test(detail)))
      .map(({ detail }) => `${detail}: ${sql.replace(/^.* FROM tasks t /s, '… ')}`),
  );
  return [...new Set(scans)];
}

test("nothing on an agent's path scans or sorts the tasks, events or log", () => {
  const board = shopBoard();
  const agent = board.as('gemini');
  const statements = statementsOf(() => {
    const { id, code } = core.addTask(agent, { title: 'Refunds', key: 'refunds', content: '- [ ] tested' });
    const later = core.addTask(agent, { title: 'Invoices', dependsOn: [id] }).id;
    core.addDependency(agent, { id: later, on: 7 });
    core.listReady(agent, { limit: 20 });
    core.overview(agent, {});
    const { claim_id: claim } = core.claimTask(agent, { id: code });
    core.heartbeatTask(agent, { id, claim });
    core.logOnTask(agent, { id, content: 'Halfway' });
    core.checkTask(agent, { id, item: 1, checked: true });
    core.blockTask(agent, { id, reason: 'Which currency?' });
    core.unblockTask(agent, { id, answer: 'Euros' });
    core.failTask(agent, { id: core.nextTask(agent, {}).id, error: 'Flaky' });
    core.releaseTask(agent, { id: core.nextTask(agent, {}).id });
    core.submitTask(agent, { id });
    core.approveTask(board.as('ann'), { id });
    board.advance(core.HOUR_MS);
    core.listReady(agent, { limit: 20 });
    core.doneTask(agent, { id: core.nextTask(agent, {}).id });
    core.showTask(agent, { id: later });
    core.listEvents(agent, { task: id });
    expect(refusal(() => core.nextTask(agent, { label: 'none' })).code).toBe('NO_TASK');
  });
  expect(statements.length).toBeGreaterThan(100);
  expect(scansIn(board, statements)).toEqual([]);
});

test('nor does work under nested epics, which never reads the list of what an open one waits on', () => {
  const board = shopBoard();
  const agent = board.as('gemini');
  const gate = core.addTask(agent, { title: 'Gate' }).id;
  const top = core.addTask(agent, { title: 'Top', epic: true, labels: 'deep', dependsOn: [gate] }).id;
  const epic = core.addTask(agent, { title: 'Inner', epic: true, parent: String(top) }).id;
  const statements = statementsOf(() => {
    const first = core.addTask(agent, { title: 'First', parent: String(epic) }).id;
    core.addTask(agent, { title: 'Second', parent: String(epic), dependsOn: [first] });
    core.doneTask(agent, { id: gate });
    core.doneTask(agent, { id: core.nextTask(agent, { label: 'deep' }).id });
  });
  const wholeReads = statements.filter(([sql]) => sql.includes("'waiting_on'") && sql.endsWith('WHERE t.id = ?'));
  expect(wholeReads.map(([, id]) => id)).toContain(gate);
  expect(wholeReads.filter(([, id]) => id === top || id === epic)).toEqual([]);
  statements.push(...statementsOf(() => core.doneTask(agent, { id: core.nextTask(agent, { label: 'deep' }).id })));
  expect(core.showTask(agent, { id: top }).status).toBe('done');
  expect(scansIn(board, statements)).toEqual([]);
});

test('deferred tasks are not in the index that `next` walks, however early they sort', () => {
  const board = shopBoard();
  const agent = board.as('gemini');
  core.addBatch(agent, {
    items: Array.from({ length: 50 }, () => ({ title: 'Later', priority: 'high', defer: '3d' })),
  });
  const statements = statementsOf(() => {
    core.listReady(agent, { limit: 20 });
    core.doneTask(agent, { id: core.nextTask(agent, {}).id });
    expect(refusal(() => core.nextTask(agent, { label: 'none' })).details.deferred).toBe(50);
    board.advance(4 * core.DAY_MS);
    core.nextTask(agent, {});
  });
  expect(scansIn(board, statements)).toEqual([]);

  const db = rawDatabase(board.path);
  const indexed = () => db.prepare("SELECT sum(ncell) FROM dbstat WHERE name = 'tasks_ready'").pluck().get();
  const before = indexed();
  core.updateTask(agent, { id: core.listReady(agent, { limit: 1 }).items[0].id, defer: '1d' });
  expect(indexed()).toBe(before - 1);
});

test.for([80, 140])('nor does anything that the board asks, at %i columns', (width) => {
  const board = shopBoard();
  const statements = statementsOf(() => {
    const app = appOn(board, { width });
    for (const keys of [`jjh${KEY.end}k\rlllljkf`, 'ijj', 'tjj', 'pjp', 'gj']) app.handle(decode(keys).inputs);
  });
  expect(statements.length).toBeGreaterThan(20);
  expect(statements.join()).toContain('INDEXED BY tasks_finished');
  expect(scansIn(board, statements)).toEqual([]);
});

test('nor do the triggers, which a plan leaves out', () => {
  const board = shopBoard();
  const triggers = rawDatabase(board.path)
    .prepare("SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
    .pluck()
    .all();
  const statements = triggers.flatMap((sql) => sql.match(/UPDATE tasks[^;]+/g) ?? []);
  expect(statements).toHaveLength(11);
  expect(
    scansIn(
      board,
      statements.map((sql) => [sql.replace(/\b(new|old)\.\w+/g, '1')]),
    ),
  ).toEqual([]);
});

test('a scan is noticed', () => {
  const board = shopBoard();
  const statements = statementsOf(() => core.searchTasks(board.as('ann'), { q: 'login' }));
  expect(scansIn(board, statements).join()).toContain('SCAN t');
});
