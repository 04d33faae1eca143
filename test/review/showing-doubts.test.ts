/** Wherever a doubted task is shown, its doubts come first, and stay text. */
import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { briefText } from '../../src/commands/shell/output/brief.ts';
import { digestText } from '../../src/commands/shell/output/digest.ts';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { statusText } from '../../src/commands/shell/output/status.ts';
import { whyText } from '../../src/commands/shell/output/why.ts';
import * as core from '../../src/core/index.ts';
import { promptFor } from '../../src/core/pipeline/agents/prompt.ts';
import { asJson } from '../../src/mcp/replies/shorten.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { fleetOn } from '../support/fleet.ts';
import { KEY, openOn } from '../tui/harness.ts';
import { reviewedProject } from './attempts.ts';

const doubts = [
  { kind: 'fewer_tests', message: 'It skips\x1b[2J a test.', files: ['test/cart.test.js'] },
  { kind: 'left_out', message: 'A link was left out.', files: ['odd\x1b]0;title\x07\nname'] },
];

async function doubted() {
  const p = reviewedProject({ 'test/cart.test.js': "test('total')\n" });
  p.add();
  const work = await p.start({ 'cart.js': 'bug\n', 'test/cart.test.js': "test.skip('total')\n" }, 'npm test');
  await work.handIn({ doubts });
  return p;
}

/** Tasks in review that never had a branch, each with its list of doubts. */
function inReview(...lists: object[][]) {
  const board = testBoard();
  const [ann, worker] = [board.as('ann'), board.as('worker')];
  for (const doubts of lists) {
    const { id } = core.addTask(ann, { title: 'Job' });
    const { claim } = core.runnerCall(worker, 'take', { skip: [], lease: '1h', host: 'here', folder: board.home });
    core.runnerCall(worker, 'settle', {
      id,
      claim,
      evidence: {},
      ending: { verb: 'submit', text: '', lastWords: 'Done.', doubts },
    });
    board.advance(1000);
  }
  const screen = (language = 'en') => ({ ...screenFor(80, { NO_COLOR: '1' }, language), now: board.clock() });
  return { board, ann, screen };
}

test('task show and task why give each doubt with its files, until the work is approved', () => {
  const { ann, screen } = inReview(doubts);
  const shown = (language?: string) => briefText(screen(language), core.showTask(ann, { id: 1 }));
  expect(shown().split('\n\n')[1]).toBe(
    'Doubts\n  ! It skips a test. (test/cart.test.js)\n  ! A link was left out. (odd name)',
  );
  expect(shown('zh')).toContain('疑点：测试变少、有文件未提交');
  expect(whyText(screen(), core.explainTask(ann, { id: 1 }))).toContain(
    '(Job)\nDoubt: It skips a test. (test/cart.test.js)\n',
  );
  expect(core.explainTask(ann, { id: 1 }).reasons.map(({ code }) => code)).toEqual(['status', 'doubt', 'doubt']);
  expect(JSON.parse(asJson(core.showTask(ann, { id: 1 }))).doubts, 'over MCP').toEqual(doubts);
  core.approveTask(ann, { id: 1 });
  expect(shown()).not.toMatch(/doubt/i);
});

test.each(['en', 'zh'])('the digest and the status list doubted work first, on one screen (%s)', (language) => {
  const { ann, screen } = inReview(...Array(30).fill([]), doubts);
  for (const text of [
    digestText(screen(language), core.digest(ann, {})),
    statusText(screen(language), core.overview(ann, {})),
  ]) {
    expect(text.match(/^ +#.*/m)?.[0]).toMatch(language === 'en' ? /#31 .*doubt: fewer tests/ : /#31 .*疑点：测试变少/);
    expect(text.split('\n').length).toBeLessThan(24);
  }
});

test('the digest is not calm while a reviewer holds doubted work', () => {
  const { ann, screen } = inReview(doubts);
  core.claimTask(ann, { id: 1 });
  expect(digestText(screen(), core.digest(ann, {}))).toMatch(/Doubted 1[\s\S]*Needs you\n.*#1 .*doubt: fewer tests/);
});

test('the brief after a rejection has the reason and the doubts', () => {
  const { ann } = inReview(doubts);
  expect(core.rejectTask(ann, { id: 1, reason: 'Keep the test' }).doubts).toEqual([]);
  expect(promptFor(core.showTask(ann, { id: 1 }), undefined, 'en')).toContain(
    'Keep the test\n[t2a: fewer_tests] It skips a test. (test/cart.test.js)\n[t2a: left_out]',
  );
});

test('the card names the doubts, and the review leads with them and with their files', async () => {
  const p = await doubted();
  const ui = openOn(p.board, { width: 120, height: 40 });
  expect(ui.screen()).toContain('! doubt: fewer');
  ui.press('V');
  await ui.shows('merges cleanly');
  expect(ui.screen()).toMatch(
    /! doubt: fewer tests, files left out · ✓ check passed[\s\S]*Doubts ─.*\n.*! It skips a test\./,
  );
  expect(ui.screen()).toMatch(/M test\/cart.test.js ! +\+1 -1 │.*\n.*A cart.js +\+1 │/);
  expect(ui.screen()).toMatch(/odd\^\[\]0;title\^G\^Jname[\s\S]*\+ test\.skip[\s\S]*Result[\s\S]*\+ bug/);
  ui.press('j', 'j', KEY.enter);
  expect(ui.screen()).toContain('1/2 test/cart.test.js');

  const { stdout, stderr } = await testCli().text(['task', 'diff', '1'], { env: p.board.env, cwd: p.root });
  expect(stdout, 'a piped diff is still only a patch').toMatch(/^ cart\.js +\|[\s\S]*test\.skip\('total'\)\n$/);
  expect(stderr).toContain('#1 has a doubt: fewer tests');
});

test("the review screen puts a reviewing agent's findings before the doubts", async () => {
  const p = reviewedProject({ 'test/cart.test.js': "test('total')\n" });
  p.add();
  await (await p.start({ 'cart.js': 'bug\n' })).handIn({ doubts, forReviewer: { advisory: false } });
  const critic = p.board.as('critic');
  const reviews = { host: hostname(), repository: p.root };
  const taking = { skip: [], lease: '1h', host: hostname(), folder: p.root, reviews };
  const { claim, review } = core.runnerCall(critic, 'takeReview', taking);
  core.approveTask(critic, { id: 1, claim, reason: 'The skip\x1b[2J is harmless.' });
  const ending = { verb: 'approve', text: '', reviewed: review.commit };
  core.runnerCall(critic, 'settle', { id: 1, claim, evidence: {}, ending });
  const ui = openOn(p.board, { width: 120, height: 40 });
  ui.press('V');
  await ui.shows('merges cleanly');
  expect(ui.screen()).toMatch(/Findings: reviewer approved \(critic\).*\n.*The skip.*is harmless\.[\s\S]*Doubts ─/);
});

test('task why, task show and the board suggest landing only while no lander is at work', async () => {
  const board = testBoard();
  const [fleet, ann] = [fleetOn(board), board.as('ann')];
  core.addTask(ann, { title: 'Job' });
  fleet.finish(fleet.take(), {});
  const why = () => core.explainTask(ann, { id: 1 }).reasons.at(-1)?.message;
  const screen = { ...screenFor(120, { NO_COLOR: '1' }, 'en'), now: board.clock() };
  const shown = () => briefText(screen, core.showTask(ann, { id: 1 }));
  for (const said of [why(), shown()]) expect(said).toContain('t2a land');
  fleet.reportLander({ task_ids: [1], forMs: 5000 });
  expect(why()).toBe('#1 waits to land. Landing #1 on main: checking for 5s.');
  expect(shown()).toContain('Landing #1 on main');
  expect(shown()).not.toContain('t2a land');
  const ui = openOn(board, { width: 120, height: 40 });
  ui.press(KEY.enter);
  await ui.shows('#1 waits to land. Landing #1 on main');
  expect(ui.screen()).not.toContain('t2a land');
});
