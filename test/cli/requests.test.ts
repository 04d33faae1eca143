/** What each face says about pull requests. */
import { expect, test } from 'vitest';
import { briefText } from '../../src/commands/shell/output/brief.ts';
import { digestText } from '../../src/commands/shell/output/digest.ts';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { statusHint, statusText } from '../../src/commands/shell/output/status.ts';
import { taskTable } from '../../src/commands/shell/output/tasks.ts';
import * as core from '../../src/core/index.ts';
import { asJson } from '../../src/mcp/replies/shorten.ts';
import { testBoard } from '../support/board.ts';
import { fleetOn } from '../support/fleet.ts';
import { actingOn } from '../tui/acting.ts';

/** A task for each request, done under `--pr`. With null, it has yet to be proposed. */
function proposed(...requests: (object | null)[]) {
  const board = testBoard();
  const fleet = fleetOn(board);
  const ann = board.as('ann');
  for (const request of requests) {
    const { id } = core.addTask(ann, { title: 'Job' });
    fleet.finish(fleet.take({ pr: true }));
    if (request) fleet.propose(id, request);
  }
  const screen = (language = 'en', width = 120) => ({
    ...screenFor(width, { NO_COLOR: '1' }, language),
    now: board.clock(),
  });
  const task = (id = 1) => core.showTask(ann, { id });
  const why = (id = 1, lang = 'en') =>
    core
      .explainTask(ann, { id, lang })
      .reasons.map(({ message }) => message)
      .join('\n');
  const faces = (language = 'en') => [
    statusText(screen(language), core.overview(ann, {})),
    digestText(screen(language), core.digest(ann, {})),
    briefText(screen(language), task()),
    taskTable(screen(language), [task()]),
    why(1, language),
  ];
  return { ...fleet, board, ann, screen, task, why, faces };
}

test.each([
  [{ checks: 'unseen' }, 'PR 41 is open, checks not seen yet', 'PR 41 已提交'],
  [{ checks: 'pending' }, 'PR 41 waits for checks', 'PR 41 等待检查'],
  [{ review: 'required' }, 'PR 41 waits for review, checks passed', 'PR 41 等待审阅，检查已通过'],
  [{ review: 'required', reviewers: ['bo', 'cy'] }, 'PR 41 waits for bo, cy, checks passed', '等待 bo, cy 审阅'],
  [{ review: 'approved' }, 'PR 41 waits to be merged, checks passed, approved', 'PR 41 等待合并'],
  [{ auto_merge: true }, 'PR 41 will merge by itself', 'PR 41 将自动合并'],
  [{ checks: 'not_run', failed_checks: ['lint'] }, 'PR 41 needs you, lint did not run', 'lint 未运行'],
])('every face says whom a request waits for: %j', (request, en, zh) => {
  const { faces } = proposed(request);
  for (const text of faces()) expect(text).toContain(en);
  for (const text of faces('zh')) expect(text).toContain(zh);
  for (const text of faces()) expect(text.replace('Landed 0', '')).not.toMatch(/landed|Nothing needs you/i);
});

test('no hint names a plain land, before or after the request is opened', () => {
  for (const request of [null, {}]) {
    const { ann, task, why } = proposed(request);
    for (const said of [statusHint(core.overview(ann, {})).en, core.finishCaveat(task()).en, why()])
      expect(said).toContain('`t2a land --pr`');
  }
});

test('a dependent names the request that it waits for, and a merged task its commit', () => {
  const { ann, why, land, task, screen } = proposed({ review: 'required' });
  core.addTask(ann, { title: 'Next', dependsOn: [1] });
  expect(why(2)).toContain('#1: PR 41 waits for review');
  land(1);
  expect(why()).toContain('#1 is done. Landed on main as bbbbbbbbbbbb.');
  expect(briefText(screen(), task())).toContain('Pull request: https://github.localhost/acme/shop/pull/41');
});

test('a request that needs a person comes first, and counts on the board', () => {
  const { ann, screen, board } = proposed({}, { checks: 'not_run' }, null);
  expect(statusText(screen(), core.overview(ann, {}))).toMatch(/Pull requests\n +#2 .*\n +#1 /);
  expect(digestText(screen(), core.digest(ann, {}))).toMatch(/Open PRs 2.*Needs you\n +#2 .*Pull requests\n +#1 /s);
  expect(actingOn(1, {}, board).app.state.overview.needYou).toBe(1);
});

test('the filter finds open requests, and its negation finds tasks that never had one', () => {
  const { ann } = proposed({}, null);
  const found = (where: string) => core.listTasks(ann, { where, status: 'done' }).items.map(({ id }) => id);
  expect([found('is:proposed'), found('-is:proposed'), found('is:unlanded').sort()]).toEqual([[1], [2], [1, 2]]);
});

test("GitHub's text stays text, and an MCP reply leaves out the bookkeeping", () => {
  const name = 'li\x1b[2Jnt\nPull requests';
  const { faces, task, board } = proposed({ checks: 'not_run', failed_checks: [name], delivered: ['comment:7'] });
  const ui = actingOn(1, { width: 100 }, board);
  ui.press('F');
  for (const text of [...faces(), ui.screen()]) expect(text).not.toMatch(/\p{Cc}\[2J|nt\nPull/u);
  expect(asJson(task())).toContain('"checks":"not_run"');
  expect(asJson(task())).not.toContain('comment:7');
});

test('the board shows a request on its card and in the fleet, and proposes what has none', () => {
  const { board } = proposed({ review: 'required', reviewers: ['bo'] }, null);
  const open = (id: number) => {
    const ui = actingOn(id, { width: 200, height: 50 }, board);
    ui.app.update({ launcher: { bin: 'never-started', workspace: board.workspace } });
    return ui;
  };
  const ui = open(1);
  expect(ui.screen()).toContain('PR 41 waits for bo');
  ui.press('S');
  expect(ui.screen()).toContain('#1 has an open pull request');
  ui.press('F');
  expect(ui.screen()).toMatch(/#2 Job.*#1 Job.*PR 41 waits for bo/s);
  const other = open(2);
  other.press('S');
  expect(other.screen()).toContain('Propose #2?');
});
