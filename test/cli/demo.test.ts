import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startSimulation } from '../../src/commands/demo/simulation.ts';
import * as core from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { soundBoard } from '../support/scenes.ts';

function demo(language = 'en') {
  const board = soundBoard();
  const tick = startSimulation(board.person, language);
  const run = (seconds) => {
    for (let second = 0; second < seconds; second++) {
      board.advance(1000);
      tick();
    }
  };
  return { ...board, run, status: () => core.overview(board.person, {}) };
}

test.for(['en', 'zh'])(
  'in the first minute agents claim, log, ask and submit, and one dies and is replaced (%s)',
  (language) => {
    const board = demo(language);
    const start = board.events().at(-1).id;
    expect(board.status().claims.map(({ assignee }) => assignee)).toEqual(['sim-1', 'sim-2', 'sim-3']);
    board.run(60);
    const events = board.events({ after: start });
    const kinds = ['claim', 'log', 'block', 'submit', 'done', 'reclaim'].map((verb) => `task.${verb}`);
    expect(events.map(({ kind }) => kind)).toEqual(expect.arrayContaining(kinds));
    const [lapsed, ...others] = events.filter(({ kind }) => kind === 'task.reclaim');
    expect([lapsed.data.before.assignee, others]).toEqual(['sim-3', []]);
    expect(board.show(lapsed.task_id).status).toBe('done');
  },
);

test('the agents take answers, survive being stopped, and finish once a person has done their part', () => {
  const board = demo();
  core.releaseTask(board.person, { id: board.status().claims[0].id, force: true });
  for (let round = 0; round < 4; round++) {
    board.run(100);
    for (const { id, status } of board.status().needs_person) {
      if (status === 'review') core.approveTask(board.person, { id });
      else core.unblockTask(board.person, { id, answer: 'help@example.com' });
    }
  }
  expect(board.status().counts).toMatchObject({ todo: 0, doing: 0, blocked: 0, review: 0, done: 11 });
  expect(board.log(5)).toContain('Picking up from: help@example.com');
});

test('the runner is listed, its agents answer a message, and a pause stops it', () => {
  const board = demo();
  expect(board.status().runners).toMatchObject([{ name: 'sim', busy: 3, workers: 3 }]);
  const { id } = board.status().claims[1];
  core.tellTask(board.person, { id, content: 'Keep it short' });
  core.pauseWork(board.person, {});
  board.run(100);
  expect(board.log(id)).toContain('Got your message: Keep it short');
  expect(board.status().runners).toMatchObject([{ busy: 0 }]);
});

test("it says that the agents are simulated, ignores the user's board, and leaves nothing behind", async () => {
  const cli = testCli();
  const TMPDIR = path.join(cli.home, 'tmp');
  mkdirSync(TMPDIR);
  const { exit, stdout } = await cli.text(['demo'], { env: { TMPDIR, T2A_PROJECT: 'mine' } });
  expect([exit, stdout]).toEqual([0, expect.stringContaining('simulated agents')]);
  expect(readdirSync(cli.home, { recursive: true })).toEqual(['tmp']);
});
