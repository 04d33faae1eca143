// A judge that cannot fail proves nothing: each case doctors one thing in the record of a real, sound run.
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { addTask, doneTask, heartbeatTask, logOnTask, nextTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { judge, readBoard } from './judge.mjs';
import { Ledger } from './ledger.mjs';

const VERBS = { add: addTask, next: nextTask, heartbeat: heartbeatTask, log: logOnTask, done: doneTask };

/** Ann's claim on task 1 lapses, and Bob finishes both tasks. */
async function soundRun() {
  const board = testBoard();
  const ledger = new Ledger();
  const call = async (name, verb, args) => {
    const face = { name, call: () => ({ ok: true, data: VERBS[verb](board.as(name), args) }) };
    return (await ledger.call(face, verb, args)).data;
  };
  for (const title of ['First', 'Second']) await call('ann', 'add', { title });
  ledger.edges.push([2, 1]);
  await call('ann', 'next', { lease: '1s' });
  for (const id of [1, 2]) {
    board.advance(1000);
    const held = { id, claim: (await call('bob', 'next', { lease: '1s' })).claim_id };
    await call('bob', 'heartbeat', held);
    await call('bob', 'log', { ...held, content: 'Halfway' });
    await call('bob', 'done', { ...held, result: 'Finished' });
  }
  const stored = readBoard(board.path);
  const event = (kind) => stored.events.find((one) => one.kind === `task.${kind}`);
  return {
    ...{ ledger, stored, event, path: board.path },
    told: (verb) => ledger.told.find((write) => write.verb === verb),
    drop: (kind) => stored.events.splice(stored.events.indexOf(event(kind)), 1),
    refuse: (code) => ledger.call({ name: 'ann', call: () => ({ ok: false, error: { code } }) }, 'next', {}),
  };
}

function findings({ ledger, stored }) {
  return Object.entries(judge(ledger, stored, { drained: true }))
    .flatMap(([kind, found]) => found.map((fault) => `${kind}: ${fault}`))
    .join('\n');
}

test('a sound run has no faults, whatever races were lost in it', async () => {
  const run = await soundRun();
  for (const code of ['CONFLICT', 'NO_TASK', 'KILLED']) await run.refuse(code);
  expect(findings(run)).toBe('');
});

const set = Object.assign;

test.each([
  ['double claims: task 1 was claimed while held', ({ drop }) => drop('reclaim')],
  ['double claims: task 1 was taken back before', ({ event }) => event('reclaim').ts--],
  ['double claims: task 1 was claimed after it was done', ({ stored, event }) => stored.events.push(event('claim'))],
  ['double claims: task 1 was done twice', ({ stored, event }) => stored.events.push(event('done'))],
  ['double claims: task 1 was finished by a worker', ({ event }) => set(event('done'), { actor: 'ann' })],
  ['double claims: task 1 went back', ({ event }) => set(event('heartbeat').data, { after: { claim_id: 'old' } })],
  ["double claims: task 1 was given out during another worker's lease", ({ told }) => told('next').data.lease_until++],
  [
    'double claims: two workers finished task 1',
    ({ ledger, told }) => ledger.told.push({ ...told('done'), args: { id: 1, claim: 'other' } }),
  ],
  ["lost writes: ann's add of task 2", ({ stored }) => stored.tasks.pop()],
  ["lost writes: ann's next of task 1", ({ drop }) => drop('claim')],
  ["lost writes: bob's heartbeat of task 1", ({ ledger, told }) => ledger.told.push(told('heartbeat'))],
  ["lost writes: bob's log of task 2", ({ stored }) => stored.tracks.splice(-2)],
  ["lost writes: bob's done of task 1", ({ stored }) => set(stored.tasks[0], { result: '' })],
  ["lost writes: ann's unblock", ({ ledger }) => ledger.told.push({ worker: 'ann', verb: 'unblock', args: { id: 1 } })],
  ["lock errors: ann's next: BUSY", ({ refuse }) => refuse('BUSY')],
  ["other errors: ann's next: STORAGE", ({ refuse }) => refuse('STORAGE')],
  ['torn writes: task 1 and its events', ({ drop }) => drop('done')],
  ['torn writes: the batch', ({ ledger }) => ledger.batches.push(['First', 'Missing'])],
  ['claims out of order: task 1 was claimed before task 2', ({ ledger }) => ledger.edges.push([1, 2])],
  ['tasks left undone: task 2 is in todo', ({ stored }) => set(stored.tasks[1], { status: 'todo' })],
  [
    'integrity faults: {"integrity_check":"CHECK constraint failed',
    (run) => {
      new Database(run.path).exec('PRAGMA ignore_check_constraints = ON; UPDATE tasks SET lease_until = 1').close();
      run.stored = readBoard(run.path);
    },
  ],
])('finds %s', async (finding, doctor) => {
  const run = await soundRun();
  await doctor(run);
  expect(findings(run)).toContain(finding);
});
