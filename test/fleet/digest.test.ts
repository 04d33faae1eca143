import { expect, test } from 'vitest';
import { digestText } from '../../src/commands/shell/output/digest.ts';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { statsText } from '../../src/commands/shell/output/stats.ts';
import { statusText } from '../../src/commands/shell/output/status.ts';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { reportText } from '../support/scenes.ts';

const { HOUR_MS, MINUTE_MS, runnerCall } = core;

/** A day-old task, and then 100 runs: of every ten, one fails, one asks, one goes to review, and one is still going. */
function night() {
  const board = testBoard();
  const ann = board.as('ann');
  core.doneTask(ann, core.addTask(ann, { title: 'Yesterday' }));
  board.advance(24 * HOUR_MS);
  for (let n = 0; n < 100; n++) {
    const { id } = core.addTask(ann, { title: `Move the checkout's step ${n} to the new payment service` });
    const program = n % 2 ? 'codex' : 'claude';
    const worker = board.as(`${program}-k3x9a7bq-1`);
    const skip = Array.from({ length: id }, (_, earlier) => earlier);
    const { claim } = runnerCall(worker, 'take', { skip, lease: 'none', host: 'studio', folder: '/', program });
    const db = ann.store.database('write');
    db.run(
      'UPDATE runs SET activity = ?, activity_at = ? WHERE task_id = ?',
      'Edit src/pay/cart.ts',
      board.clock(),
      id,
    );
    board.advance(5 * MINUTE_MS);
    if (n % 10 === 3) continue;
    const judged = { verb: 'done', text: '', checked: 'passed' };
    const ending = [
      { verb: 'fail', checked: 'failed', text: 'The check exited with code 1: 2 tests failed' },
      { verb: 'block', text: 'Which currency do refunds use?' },
      { ...judged, verb: 'submit' },
    ][n % 10];
    runnerCall(worker, 'settle', { id, claim, ending: ending ?? judged, evidence: {} });
    db.run(
      'UPDATE runs SET input_tokens = 9000, output_tokens = 1000, cost_usd = ? WHERE task_id = ?',
      n % 2 ? null : 0.1,
      id,
    );
    if (n % 10 < 6) continue;
    db.run("UPDATE tasks SET pending_commit = 'abc', landing = 'waiting' WHERE id = ?", id);
    if (n % 10 < 9) runnerCall(ann, 'recordLanding', { id, commit: 'abc', landed: 'def', into: 'main', keep: false });
  }
  for (const program of ['claude', 'codex']) {
    const runner = board.as(`${program}-k3x9a7bq`);
    const waitMs = program === 'codex' ? HOUR_MS : 0;
    runnerCall(runner, 'reportRunner', { host: 'studio', program, workers: 12, termMs: HOUR_MS, waitMs });
    runnerCall(runner, 'recordLimit', { waitMs: HOUR_MS });
  }
  board.advance(20 * MINUTE_MS);
  core.pauseWork(ann, { for: '1h', reason: 'Release in progress' });
  return { ...board, ann };
}

test('a night of 100 tasks is counted, and fits one screen', () => {
  const { ann, clock } = night();
  const digest = core.digest(ann, {});
  const lists = [digest.done, digest.landed, digest.failed, digest.asked, digest.needs_person, digest.unlanded];
  expect(lists.map(({ length }) => length)).toEqual([60, 30, 10, 10, 20, 10]);
  const usage = { input_tokens: 810_000, output_tokens: 90_000, cost_usd: 5 };
  expect(digest).toMatchObject({ runs: 90, uncounted_runs: 40, limited_ms: 20 * MINUTE_MS, usage });
  expect(core.digest(ann, { since: '2d' }).done).toHaveLength(61);
  expect(core.digest(ann, { since: '1m' })).toMatchObject({
    done: [],
    limited_ms: MINUTE_MS,
    usage: { cost_usd: null },
  });

  const stats = core.boardStats(ann, {});
  expect(stats.programs).toMatchObject([
    { program: 'claude', runs: 50, done: 40, failed: 10, mean_ms: 5 * MINUTE_MS, usage: { cost_usd: 5 } },
    { program: 'codex', runs: 40, done: 30, failed: 0, usage: { input_tokens: 360_000, cost_usd: null } },
  ]);
  for (const language of core.LANGUAGES) {
    for (const width of [40, 80]) {
      const screen = { ...screenFor(width, { NO_COLOR: '1' }, language), now: clock() };
      const texts = [digestText(screen, digest), statusText(screen, core.overview(ann, {}))];
      for (const text of texts) expect(text.split('\n').length).toBeLessThan(24);
      const lines = [...texts, statsText(screen, stats, false)].join('\n').split('\n');
      expect(lines.filter((line) => core.displayWidth(line) > width)).toEqual([]);
    }
  }
});

test('a wait for a limit counts until it ends, or until its runner gives up', () => {
  const { as, advance } = testBoard();
  core.addTask(as('ann'), { title: 'One' });
  runnerCall(as('a'), 'recordLimit', { waitMs: MINUTE_MS });
  advance(HOUR_MS);
  runnerCall(as('b'), 'recordLimit', { waitMs: HOUR_MS });
  advance(2 * MINUTE_MS);
  runnerCall(as('b'), 'recordLimit', { waitMs: 0 });
  advance(HOUR_MS);
  expect(core.digest(as('ann'), {}).limited_ms).toBe(3 * MINUTE_MS);
});

test("a held task's activity is its holder's last log line under this claim", () => {
  const { as, advance } = testBoard();
  const bob = as('bob');
  core.logOnTask(bob, { id: core.addTask(bob, { title: 'One' }).id, content: 'Before' });
  advance(1);
  core.claimTask(bob, { id: 1 });
  expect(core.overview(bob, {}).claims).toMatchObject([{ activity: '', activity_at: null }]);
  core.logOnTask(bob, { id: 1, content: 'Wrote the parser\nand more' });
  core.logOnTask(as('ann'), { id: 1, content: 'Looks good' });
  expect(core.overview(bob, {}).claims[0].activity).toMatch(/^Wrote the parser/);
});

test('events and reports take --since', async () => {
  const { as, advance } = testBoard();
  const ann = as('ann');
  for (const title of ['Old', 'Remarked']) core.addTask(ann, { title });
  advance(2 * HOUR_MS);
  core.logOnTask(ann, { id: 2, content: 'Hm' });
  core.addTask(ann, { title: 'New' });
  expect(core.listEvents(ann, { since: '1h' }).items.map(({ task_id }) => task_id)).toEqual([3, 2]);
  const followed = [];
  for await (const { task_id } of core.followEvents(ann, { since: '1h', limit: 2 })) followed.push(task_id);
  expect(followed).toEqual([2, 3]);
  expect(reportText(ann, { since: '1h' }).match(/^### .*/gm)).toEqual(['### #2 Remarked', '### #3 New']);
  expect(refusal(() => reportText(ann, { since: '1h', task: 1 }))).toMatchObject({ code: 'USAGE' });
});

test('a finished plan of three tasks counts as three, without its epic', () => {
  const ann = testBoard().as('ann');
  const epic = core.addTask(ann, { title: 'Sign-in', epic: true });
  const tasks = ['a', 'b', 'c'].map((title) => core.addTask(ann, { title, parent: String(epic.id) }));
  for (const task of tasks) core.doneTask(ann, task);
  expect(core.showTask(ann, epic).status).toBe('done');
  expect(core.digest(ann, {}).done).toHaveLength(3);
  expect(core.boardStats(ann, {})).toMatchObject({ done: 3, throughput: [{ done: 3 }] });
  expect(reportText(ann, { deliverables: true })).toContain('| 3 |');
});
