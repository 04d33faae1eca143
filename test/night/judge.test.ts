// A judge that cannot fail proves nothing: each case spoils one thing after a real, sound landing.
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { judge, MUSTS } from './judge.mjs';
import { readRecord } from './record.mjs';
import { patchedSource, SABOTAGES } from './sabotage.mjs';
import { World } from './world.mjs';

const [FAILING, UNACCEPTED, STRANDED, LOST, LEFT] = Object.keys(MUSTS);
const CHECK = `. '${path.join(import.meta.dirname, 'check.sh')}'`;
const LEDGER = { edits: [], rejected: [], late: [], agents: [], kills: { runner: 0, lander: 0 } };
const world = new World(path.resolve(import.meta.dirname, '../../bin/t2a'));
let sound: ReturnType<typeof readRecord>;

const read = () => readRecord(world, CHECK);

function raised(record, ledger = {}) {
  const { faults } = judge(record, { ...LEDGER, ...ledger });
  return Object.keys(MUSTS).filter((name) => faults[name].length > 0);
}

beforeAll(async () => {
  await world.create([{ id: 1, shared: 'shared/a', port: true, acts: ['commit'] }]);
  const agent = path.join(import.meta.dirname, 'agent.sh');
  expect((await world.start(['run', '--land', `--check=${CHECK}`, '--', 'sh', agent]).ended).code).toBe(0);
  sound = read();
});
afterAll(world.close);

test('a sound landing raises no count, but proves too little to pass as a night', () => {
  expect(raised(sound)).toEqual([]);
  const unmet = judge(sound, LEDGER).faults['Things that the night never met'];
  expect(unmet).toEqual(expect.arrayContaining(['runners killed', 'returns for a conflict', 'rejections']));
  expect(unmet).not.toContain('landings');
});

const ref = (name, ...added) => ({ name, added });
const mark = () => sound.target.find((line) => line.startsWith('work/1: ')).slice('work/1: '.length);

test.each([
  ['rejected work', UNACCEPTED, () => ({ rejected: [mark()] })],
  ['a line that was not accepted', UNACCEPTED, (record) => void record.commits[0].added.push('notes/1.late: 1.late')],
  ['a second landing', UNACCEPTED, (record) => void record.commits.push(record.commits[0])],
  ['a landing that git lacks', STRANDED, (record) => void record.commits.pop()],
  ['a lost edit', LOST, () => ({ edits: [{ file: 'user/diary', line: 'user 1', state: 'written' }] })],
  ["an agent's lost commit", LOST, () => ({ agents: ['committed 1.gone'] })],
  ['a worktree', LEFT, (record) => void record.worktrees.push('landing')],
  ['a kept ref with nothing new', LEFT, (record) => void record.refs.push(ref('refs/t2a/kept/1/a', sound.target[0]))],
])('%s is counted', (_name, count, spoil) => {
  const record = structuredClone(sound);
  expect(raised(record, spoil(record))).toEqual([count]);
});

test('a kept ref may stay while it holds something that the target lacks', () => {
  expect(raised({ ...sound, refs: [ref('refs/t2a/kept/1/a', 'work/1: 1.earlier')] })).toEqual([]);
});

test('each count rises from what is really in git and on the board', async () => {
  await world.git('branch', sound.tasks[0].branch, sound.tasks[0].accepted);
  expect(raised(read())).toEqual([LEFT]);

  appendFileSync(path.join(world.repository, 'user/diary'), 'stray\n');
  world.write('project/ports/1.2', '2.clash\n');
  await world.git('add', 'ports');
  await world.git('commit', '--message=Unchecked');
  new Database(world.db).exec("UPDATE tasks SET landed_commit = 'elsewhere'").close();
  expect(raised(read())).toEqual([FAILING, UNACCEPTED, STRANDED, LOST, LEFT]);
});

test.each(Object.keys(SABOTAGES))('the sabotage %s still fits the source', (name) => {
  expect(patchedSource(name)).toContain(`{\n${SABOTAGES[name][2]}\n`);
});
