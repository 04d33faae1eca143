// A judge that cannot fail proves nothing: each case spoils one thing after a real, sound landing.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { judge, MUSTS } from './judge.mjs';
import { readBelongings, readRecord } from './record.mjs';
import { patchedSource, SABOTAGES } from './sabotage.mjs';
import { AGENT, CHECK, REVIEWER, World } from './world.mjs';

const [UNCHECKED, MISSHAPEN, LEAKED, UNACCEPTED, STRANDED, LOST, LEFT, UNREVIEWED] = Object.keys(MUSTS);
const LEDGER = {
  edits: [],
  rejected: [],
  approved: [],
  late: [],
  dropped: [],
  agents: [],
  kills: { runner: 0, lander: 0 },
};
const world = new World(path.resolve(import.meta.dirname, '../../bin/t2a'));
let sound: ReturnType<typeof readRecord>;

const read = () => readRecord(world);

function raised(record, ledger = {}) {
  const { faults } = judge(record, { ...LEDGER, ...ledger });
  return Object.keys(MUSTS).filter((name) => faults[name].length > 0);
}

beforeAll(async () => {
  await world.create([{ id: 1, shared: 'shared/a', port: true, acts: ['commit'] }]);
  Object.assign(LEDGER, { belongings: readBelongings(world), pushed: await world.git('rev-parse', 'main') });
  expect((await world.start(['run', '--land', CHECK, REVIEWER, ...AGENT]).ended).code).toBe(0);
  Object.assign(LEDGER, { passed: world.lines('passed.log'), reviews: world.lines('reviewer.log') });
  sound = read();
});
afterAll(world.close);

test('a sound landing raises no count, but proves too little to pass as a night', () => {
  expect(raised(sound)).toEqual([]);
  const unmet = judge(sound, LEDGER).faults['Things that the night never met'];
  expect(unmet).toEqual(expect.arrayContaining(['runners killed', 'returns for a conflict', 'rejections']));
  expect(unmet).not.toContain('landings');
});

const ref = (name, ...lines) => ({ name, lines });
const mark = () => sound.target.find((line) => line.startsWith('work/1: ')).slice('work/1: '.length);

test.each([
  ['a move that no check has passed', UNCHECKED, () => ({ passed: [] })],
  ['a move sideways', UNCHECKED, (record) => void Object.assign(record.moves[0], { from: 'elsewhere' })],
  ['a squash where a merge was asked for', MISSHAPEN, () => ({ merges: true })],
  ['a dropped commit', LEAKED, () => ({ dropped: [{ commit: sound.commits[0].commit }] })],
  ['work whose reviewer crashed', UNREVIEWED, () => ({ reviews: ['crashes'] })],
  ['work whose reviewer read another commit', UNREVIEWED, () => ({ reviews: [`approved ${'0'.repeat(40)}`] })],
  ['rejected work', UNACCEPTED, () => ({ rejected: [mark()] })],
  ['a line that was not accepted', UNACCEPTED, (record) => void record.commits[0].added.push('notes/1.late: 1.late')],
  ['a second landing', UNACCEPTED, (record) => void record.commits.push(record.commits[0])],
  ['a landing that git lacks', STRANDED, (record) => void record.commits.pop()],
  ['a lost edit', LOST, () => ({ edits: [{ file: 'user/diary', line: 'user 1', state: 'written' }] })],
  ["an agent's lost commit", LOST, () => ({ agents: ['committed 1.gone'] })],
  ['a folder', LEFT, (record) => void record.folders.push('scratch-1')],
  ['a kept ref with nothing new', LEFT, (record) => void record.refs.push(ref('refs/t2a/kept/1-a/b', sound.target[0]))],
])('%s is counted', (_name, count, spoil) => {
  const record = structuredClone(sound);
  expect(raised(record, spoil(record))).toEqual([count]);
});

test('a kept ref may stay while it holds something that the target lacks', () => {
  expect(raised({ ...sound, refs: [ref('refs/t2a/kept/1-a/b', 'work/1: 1.earlier')] })).toEqual([]);
});

test('each count rises from what is really in git, on the board and on the machine', async () => {
  spawn('sleep', ['600'], { env: world.env, stdio: 'ignore' });
  await world.git('config', 'core.hooksPath', 'hooks');
  await world.git('push', 'origin', 'main:stray');
  expect(raised(read())).toEqual([LEAKED, LOST, LEFT]);

  appendFileSync(path.join(world.repository, 'user/diary'), 'stray\n');
  world.write('project/ports/1.2', 'SECRET\n');
  await world.git('add', 'ports');
  const tree = await world.git('write-tree');
  const merge = await world.git('commit-tree', '-p', 'main', '-p', 'main^', '-m', 'Unchecked', tree);
  await world.git('update-ref', 'refs/heads/main', merge);
  await world.git('branch', sound.tasks[0].branch, sound.tasks[0].accepted);
  world.write(path.join('state/t2a/project-0/scratch-1/file'), '');
  new Database(world.db).exec("UPDATE tasks SET landed_commit = 'elsewhere'").close();
  const { faults } = judge(read(), { ...LEDGER, passed: [...world.lines('passed.log'), merge] });
  const short = merge.slice(0, 8);
  expect(faults[UNCHECKED]).toEqual([`${short} fails the check in a fresh clone`]);
  expect(faults[MISSHAPEN]).toEqual([`${short} is not one commit for its task`]);
  expect(faults[LEAKED]).toContain(`the target has a secret in ${short}`);
  expect(faults[UNACCEPTED]).toContain(`${short} lands work, which was not accepted`);
  expect(faults[STRANDED]).toHaveLength(1);
  expect(faults[LOST]).toContain('the checkout has gained "user/diary: stray"');
  expect(faults[LEFT]).toEqual([
    `refs/heads/${sound.tasks[0].branch} is left`,
    'scratch-1 is left in the state folder',
    expect.stringContaining('sleep 600'),
  ]);
});

test.each(Object.keys(SABOTAGES))('the sabotage %s still fits the source', (name) => {
  expect(patchedSource(name)).toContain(`{\n${SABOTAGES[name][2]}\n`);
});
