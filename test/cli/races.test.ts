import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { LEASE, soundBoard } from '../support/scenes.ts';

const CROWD = 16;
const ROUNDS = 6;

/** The board's clock starts in the past, so that a lease taken through it has lapsed for a real process. */
function arena() {
  const board = soundBoard({ start: Date.now() - 2 * LEASE });
  const cli = testCli(board.home);
  const race = (commands: string[]) => Promise.all(commands.map((command) => cli.json(command.split(' '))));
  const crowd = (command: string) => race(Array.from({ length: CROWD }, (_, n) => `${command} --agent worker-${n}`));
  return { ...board, race, crowd };
}

const codesOf = (replies) => replies.map((reply) => reply.error?.code ?? 'ok').sort();
const ALL_OK = Array(CROWD).fill('ok');

it('of 16 processes claiming one task, one wins and the rest exit 3', async () => {
  const { add, show, events, crowd } = arena();
  const id = add();
  const replies = await crowd(`task claim ${id}`);
  expect(replies.map(({ exit }) => exit).sort()).toEqual([0, ...Array(CROWD - 1).fill(3)]);
  expect(show(id).claim_id).toBe(replies.find(({ ok }) => ok).data.claim_id);
  expect(events({ kind: 'task.claim' })).toHaveLength(1);
});

it('16 lapsed tasks go to 16 processes, each reclaimed once', async () => {
  const { held, events, crowd } = arena();
  const ids = Array.from({ length: CROWD }, () => held().id);
  const replies = await crowd('task next');
  expect(codesOf(replies)).toEqual(ALL_OK);
  expect(replies.map(({ data }) => data.id).sort((a, b) => a - b)).toEqual(ids);
  expect(events({ kind: 'task.reclaim' }).map(({ task_id }) => task_id)).toEqual(ids);
});

it('when done races next around the end of a lease, exactly one succeeds, and a completion stands', async () => {
  const { ann, add, show, race } = arena();
  const live = { ...ann, clock: Date.now };
  for (let round = 0; round < 2 * ROUNDS; round++) {
    // The lease ends before, during or after the time that the two processes take to start.
    const { id, claim_id } = core.claimTask(live, { id: add(), lease: `${1 + round * 15}ms` });
    const commands = [`task done ${id} --claim ${claim_id} --result mine`, 'task next --agent bob'];
    const [done, next] = round % 2 ? await race(commands) : (await race(commands.reverse())).reverse();
    expect([done.exit, next.exit]).toEqual(done.ok ? [0, 2] : [3, 0]);
    expect(show(id)).toMatchObject(done.ok ? { status: 'done', result: 'mine' } : { status: 'doing', assignee: 'bob' });
  }
});

it('of two opposite edges, one is added', async () => {
  const { add, show, race } = arena();
  for (let round = 0; round < ROUNDS; round++) {
    const [one, two] = [add(), add()];
    const replies = await race([`task dep add ${one} --on ${two}`, `task dep add ${two} --on ${one}`]);
    expect(codesOf(replies)).toEqual(['INVALID_DEP', 'ok']);
    expect([...show(one).deps, ...show(two).deps]).toHaveLength(1);
  }
});

it('adds with one key all succeed, and make one task', async () => {
  const { ann, crowd } = arena();
  const replies = await crowd('task add Once --key k');
  expect(codesOf(replies)).toEqual(ALL_OK);
  expect(replies.filter(({ data }) => !data.existing)).toHaveLength(1);
  expect(core.listTasks(ann, {}).items).toHaveLength(1);
});

it('16 processes create one database and one project between them', async () => {
  const { ann, crowd } = arena();
  expect(codesOf(await crowd('task add First'))).toEqual(ALL_OK);
  expect(core.listProjects(ann).items).toMatchObject([{ name: 'default', task_count: CROWD }]);
});

it.each([1, 3] as const)('16 processes migrate a database of generation %i once', async (generation) => {
  const { path, home, events, crowd } = arena();
  writeOriginalDatabase(path, generation);
  const replies = await crowd('task list');
  expect(codesOf(replies)).toEqual(ALL_OK);
  expect(replies.map(({ data }) => data.length)).toEqual(Array(CROWD).fill(3));
  expect(events({ kind: 'db.migrate' })).toHaveLength(1);
  expect(readdirSync(join(home, 'backups'))).toHaveLength(1);
});
