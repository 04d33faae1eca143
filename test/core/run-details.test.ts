/** The subject that an agent gives for its commit, and the folder that it worked in. */
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { startRun } from '../support/runs.ts';
import { rawDatabase, soundBoard } from '../support/scenes.ts';

function running() {
  const board = soundBoard();
  const id = board.add();
  const run = startRun(board, id, 'Working');
  const db = rawDatabase(board.path);
  return { board, id, db, ...run, subjects: () => db.prepare('SELECT subject FROM runs').pluck().all() };
}

test.for([core.doneTask, core.submitTask])("a subject is one line, and is kept with the claim's run", (finish) => {
  const { id, worker, claim, subjects } = running();
  for (const subject of ['Two\nlines', ' '])
    expect(refusal(() => finish(worker, { id, claim, subject }))).toMatchObject({ code: 'USAGE' });
  finish(worker, { id, claim, subject: ' fix: count carts ' });
  finish(worker, { id, claim, result: 'Counted' });
  expect(subjects()).toEqual(['fix: count carts']);
});

test('with no run of its own, --subject goes to the latest run on a branch', async () => {
  const { board, id, db, end, subjects } = running();
  end();
  db.exec("UPDATE runs SET branch = 't2a/1'");
  core.rejectTask(board.person, { id, reason: 'Name it better' });
  const reply = await testCli(board.home).json(['task', 'submit', String(id), '--subject', 'fix: count carts']);
  expect([reply.exit, subjects()]).toEqual([0, ['fix: count carts']]);
});

test("a brief gives the latest run's folder only while it is here", async () => {
  const { board, id, db } = running();
  const folder = tempFolder();
  expect(board.show(id).folder).toBeNull();
  db.prepare('UPDATE runs SET folder = ?').run(folder);
  db.exec("UPDATE tasks SET branch = 't2a/1'");
  expect(board.show(id).folder).toBe(folder);
  expect((await testCli(board.home).text(['task', 'show', String(id)])).stdout).toContain(`Folder: ${folder}`);
  db.exec("UPDATE runs SET host = host || '-2'");
  expect(board.show(id).folder).toBeNull();
  db.exec('UPDATE runs SET host = substr(host, 1, length(host) - 2)');
  rmSync(folder, { recursive: true });
  expect(board.show(id).folder).toBeNull();
});
