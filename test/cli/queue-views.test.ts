/** What `status`, `digest`, `stats` and `task why` say about the landing queue. */
import { expect, test } from 'vitest';
import { digestText } from '../../src/commands/shell/output/digest.ts';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { statsText } from '../../src/commands/shell/output/stats.ts';
import { statusHint, statusText } from '../../src/commands/shell/output/status.ts';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { fleetOn } from '../support/fleet.ts';

const { MINUTE_MS: MINUTE } = core;

/** A task for each piece of evidence, done and waiting to land. */
function queueOf(...evidence: object[]) {
  const board = testBoard();
  const fleet = fleetOn(board);
  const ann = board.as('ann');
  for (const each of evidence) {
    core.addTask(ann, { title: 'Job' });
    fleet.finish(fleet.take(), each);
  }
  const screen = (language = 'en', width = 100) => ({
    ...screenFor(width, { NO_COLOR: '1' }, language),
    now: board.clock(),
  });
  return { ...fleet, board, ann, screen };
}

test('status says what the lander is doing and for how long, until it stops reporting', () => {
  const { board, ann, reportLander, screen } = queueOf({}, {});
  const status = () => core.overview(ann, {});
  expect(statusHint(status())).toBeDefined();
  reportLander({ task_ids: [1, 2], forMs: 4 * MINUTE });
  board.advance(12_000);
  expect(status().landers).toMatchObject([{ doing: 'check', task_ids: [1, 2], target: 'main' }]);
  expect(statusText(screen(), status())).toContain('Landing #1, #2 on main: checking for 4m12s\n');
  expect(statusText(screen('zh'), status())).toContain('合入 main：检查中，已 4分钟12秒');
  expect(statusHint(status()), 'nobody is told to start a second lander').toBeUndefined();

  reportLander({ task_ids: [1, 2, 3, 4], restarts: 2, target: 'ma\x1b[2Jin' });
  const narrow = statusText(screen('en', 40), status());
  expect(narrow).toMatch(/Landing 4 tasks on .*\(try\s3,\sas\sthe\starget\skeeps\smoving\)/s);
  expect(narrow.split('\n').filter((line) => line.includes('\x1b') || core.displayWidth(line) > 40)).toEqual([]);

  core.addProject(ann, { name: 'blog' });
  expect(core.overview(ann, { project: 'blog' }).landers).toEqual([]);
  board.advance(2 * MINUTE);
  expect(core.overview(ann, { allProjects: true }).landers).toEqual([]);
});

test('digest counts the flakes of its period and names them, and a purge erases the name', () => {
  const { board, ann, call, screen } = queueOf({}, {});
  const flake = (task_id: number, cause: string) => call('recordFlake', { task_id, cause, lost_ms: 1000 });
  flake(1, 'Long ago');
  board.advance(core.DAY_MS);
  expect(digestText(screen(), core.digest(ann, {}))).not.toContain('Flakes');
  flake(1, 'FAIL \x1b[2Jclock.test');
  for (const id of [1, 2]) flake(id, 'Port in use');
  const text = digestText(screen(), core.digest(ann, {}));
  expect(text).toMatch(/Flakes 3.*then passed\n +2× +Port in use +#1, #2\n +1× +FAIL .*clock.test +#1/s);
  expect(text).not.toContain('\x1b');
  core.removeTask(ann, { id: 2, confirmed: true });
  core.purgeTask(ann, { id: 2, confirmed: true });
  expect(core.digest(ann, {}).flakes.at(-1)).toEqual({ task_id: 2, cause: '', lost_ms: 1000 });
});

test('stats says where the time went', () => {
  const times = { setup_ms: MINUTE, agent_ms: 10 * MINUTE, check_ms: 2 * MINUTE };
  const { board, ann, call, land, sendBack, screen } = queueOf(times, times, { ...times, conflicted: 1 });
  call('recordFlake', { task_id: 1, cause: 'Port in use', lost_ms: 30_000 });
  board.advance(5 * MINUTE);
  land(1, 4 * MINUTE);
  board.advance(2 * MINUTE);
  sendBack(2, 'check', 'It fails');
  board.advance(10 * MINUTE);
  const stats = core.boardStats(ann, {});
  expect(stats.time).toEqual({
    ...{ agents_ms: 30 * MINUTE, setups_ms: 3 * MINUTE, checks_ms: 6 * MINUTE, landing_ms: 4 * MINUTE },
    waiting_to_land_ms: (5 + 7 + 17) * MINUTE,
    ...{ conflicts: 1, conflicts_ms: 13 * MINUTE, flakes: 1, flakes_ms: 30_000 },
  });
  expect(statsText(screen(), stats, false)).toMatch(
    /Agents +30m.*Setups +3m.*Checks +6m.*Landing +4m.*Waiting to land +29m.*1 conflict +13m.*1 flake +30s/s,
  );
  expect(core.boardStats(ann, { since: '1m' }).time).toMatchObject({ agents_ms: 0, waiting_to_land_ms: MINUTE });
  core.addProject(ann, { name: 'blog' });
  expect(new Set(Object.values(core.boardStats(ann, { project: 'blog' }).time))).toEqual(new Set([0]));
});

test.for([
  ['unpushed', '1a2b3c4d "WIP"', 'cannot land: push your own commits first', true],
  ['cannot_sign', '', 'cannot land: the signer did not answer', true],
  ['hook_refuses', 'lint: not found', 'cannot land: one of your git hooks cannot run', true],
  ['target_moving', 'main', 'cannot land: main keeps moving', true],
  ['turn', '#7', 'waits its turn: #7 is settling a conflict', false],
] as const)('a task that is held as %s says why', ([reason, detail, words, needsPerson]) => {
  const { ann, hold, screen } = queueOf({});
  hold(1, reason, detail);
  expect(statusText(screen(), core.overview(ann, {}))).toContain(words);
  expect(JSON.stringify(core.explainTask(ann, { id: 1 }))).toContain(words);
  const digest = digestText(screen(), core.digest(ann, {}));
  expect([digest.includes(words), digest.includes('Nothing needs you')]).toEqual([true, !needsPerson]);
});
