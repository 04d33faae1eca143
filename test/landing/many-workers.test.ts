import { createServer } from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { gitIn, write } from '../support/repository.ts';
import { ids, project } from './project.ts';

const waitUntil = (condition: string) => `until [ ! -d "$HOME" ] || ${condition}; do sleep 0.05; done`;
/** Goes on only when this many shell lines have reached it. */
const meet = (place: string, count: number) =>
  `mkdir -p "$HOME/${place}/$T2A_TASK_ID"; ${waitUntil(`[ $(ls "$HOME/${place}" | wc -l) -ge ${count} ]`)}`;
const eventsOf = (events, name: string) => events.filter(({ event }) => event === name);
const linesIn = (text: string) => text.trim().split('\n');

test('workers check side by side, and what they finish together lands with one more check', async () => {
  const p = project();
  await p.add('touch a', 'touch b', 'touch c', 'touch d');
  const check = `${meet('checking', 4)}; echo ? >> "$HOME/checked"`;
  expect(await p.run('--workers', '4', '--land', '--check', check)).toMatchObject({ exit: 0 });
  expect(linesIn(p.noted('checked')).sort()).toEqual(['a', 'a b c d', 'b', 'c', 'd']);
});

test('tasks that all add a line to one file take turns, so that none settles its conflict twice', async () => {
  const p = project();
  const keepBothSides = `kept=$(grep -v '^[<=>]' shared.txt); echo "$kept" > shared.txt`;
  const addLine = 'grep -qx $T2A_TASK_ID shared.txt || echo $T2A_TASK_ID >> shared.txt';
  await p.add(...Array(5).fill(`${meet('working', 5)}; ${keepBothSides}; ${addLine}`));
  const { exit, events } = await p.run('--workers', '5', '--land', '--check', 'test -e shared.txt');
  expect([exit, eventsOf(events, 'started').length]).toEqual([0, 9]);
  expect(new Set(ids(eventsOf(events, 'returned'))).size).toBe(4);
  expect(linesIn(p.read('shared.txt')).sort()).toEqual(['1', '2', '3', '4', '5', 'start']);
});

/** A check of which these runs fail, counting from 1. */
const failingOn = (...runs: number[]) =>
  `echo >> "$HOME/count"; case $(($(wc -l < "$HOME/count"))) in ${runs.join('|')}) echo "Error: port in use"; exit 1;; esac`;

test("a check that fails once is a flake, in a worker's run and at landing, and approved work stays approved", async () => {
  const p = project();
  await p.add('touch a');
  const check = ['--check', failingOn(1, 3)];
  const { events } = await p.run('--submit', ...check);
  expect(eventsOf(events, 'flake')).toMatchObject([{ task_id: 1, cause: 'Error: port in use' }]);
  await p.t2a('task', 'approve', '1');
  expect(await p.land(...check)).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
  expect(await p.show(1)).toMatchObject({ attempts: 0, returns: 0 });
  expect((await p.text(['digest'])).stdout).toContain('port in use');
});

test('a flake in a batch charges nobody, even if it strikes again in the halves', async () => {
  const p = project();
  await p.finish('touch a', 'touch b', 'touch c');
  const { exit, landed } = await p.land('--check', failingOn(1, 2, 4));
  expect([exit, ids(landed)]).toEqual([0, [1, 2, 3]]);
});

const freePort = () =>
  new Promise<number>((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address() as { port: number };
      server.close(() => resolve(port));
    });
  });

test("a syntax error that another task's server on a fixed port let pass does not land, and the others do", async () => {
  const p = project();
  const port = await freePort();
  const node = `"${process.execPath}"`;
  p.commit({
    'server.cjs': "require('./app.cjs');\n",
    'app.cjs': `require('net').createServer((socket) => socket.end()).listen(${port}, '127.0.0.1', () =>
      require('fs').writeFileSync(process.env.STARTED, ''));\n`,
  });
  // The first task's server stays up until the second task's check has had its answer from it.
  const check = `export STARTED="$HOME/started-$$"; (${node} server.cjs; touch "$STARTED") > /dev/null 2>&1 &
    ${waitUntil('[ -e "$STARTED" ]')}; ${node} -e "require('net').connect(${port}, '127.0.0.1').resume()" || exit 1
    touch "$HOME/answered-$T2A_TASK_ID"; ${waitUntil('[ -e "$HOME/answered-2" ]')}`;
  await p.add('touch a', `${waitUntil('[ -e "$HOME/answered-1" ]')}; echo '(' >> app.cjs`);
  const { events } = await p.run('--workers', '2', '--land', '--max-runs', '2', '--check', check);
  expect(eventsOf(events, 'ended').map(({ outcome }) => outcome)).toEqual(['done', 'done']);
  expect([ids(eventsOf(events, 'landed')), ids(eventsOf(events, 'returned'))]).toEqual([[1], [2]]);
  expect(p.read('app.cjs')).not.toMatch(/^\($/m);
});

test('a file that the check regenerates never lands stale', async () => {
  const p = project();
  p.commit({ 'pages/home': '', count: '1\n' });
  const settle = `if grep -q '^<' count; then echo unknown > count; fi`;
  await p.add(...['a', 'b', 'c'].map((name) => `${meet('working', 3)}; ${settle}; touch pages/${name}`));
  // Each task alone writes 2, so git merges them without a conflict.
  const check = 'set -- pages/*; echo $# > count';
  expect(await p.run('--workers', '3', '--land', '--check', check)).toMatchObject({ exit: 0 });
  const counts = linesIn(p.git('reflog', '--format=%H', 'main'))
    .slice(0, -1)
    .map((commit) => [Number(p.git('show', `${commit}:count`)), p.files(`${commit}:pages`).length]);
  expect(counts).toEqual([4, 3, 2, 1].map((count) => [count, count]));
});

/** Preloaded, this makes a wait of five minutes end once a check hangs and the test has said that the time is over. */
const FIVE_MINUTES_PASS = `const timers = require('node:timers/promises');
  const { existsSync, rmSync } = require('node:fs');
  const { setTimeout } = timers;
  const [hanging, later] = ['hanging', 'later'].map((name) => process.env.HOME + '/' + name);
  timers.setTimeout = async (ms, value, options) => {
    if (ms !== 300_000) return setTimeout(ms, value, options);
    while (!existsSync(hanging) || !existsSync(later)) await setTimeout(20, value, options);
    rmSync(hanging);
  };`;

test('a check that hangs is seen, stopped after five minutes, and called a timeout', async () => {
  const p = project();
  const check = ['--check', `if [ -e a -a -e b ]; then touch "$HOME/hanging"; ${waitUntil('false')}; fi`];
  await p.add('touch a', 'touch b');
  await p.run(...check);
  write(p.cli.home, 'clock.cjs', FIVE_MINUTES_PASS);
  const { ended } = p.start(['land', '--json', ...check], { NODE_OPTIONS: `--require "${p.cli.home}/clock.cjs"` });
  await expect
    .poll(async () => (await p.t2a('status')).data.landers, { interval: 500, timeout: 60_000 })
    .toMatchObject([{ doing: 'check', task_ids: [1, 2], since: expect.any(Number) }]);
  write(p.cli.home, 'later', '');
  expect(JSON.parse((await ended).stdout).error.details).toMatchObject({
    landed: [{ id: 1 }],
    returned: [{ id: 2, detail: expect.stringMatching(/timed out after 5 ?m/) }],
  });
  expect((await p.t2a('status')).data.landers).toEqual([]);
});

test("two clones share a board, and a runner does not fail over work that waits in the other's", async () => {
  const p = project();
  const clone = path.join(tempFolder(), 'clone');
  gitIn(p.root, 'clone', '--quiet', '.', clone);
  const other = project(clone, p.cli);
  await p.finish('touch a');
  await p.add('touch b');
  const { exit, events } = await other.run('--land');
  expect([exit, ids(eventsOf(events, 'landed')), eventsOf(events, 'held')]).toEqual([0, [2], []]);
  expect(await p.show(1)).toMatchObject({ landing: 'waiting', held_reason: null });
  expect(await p.run('--land')).toMatchObject({ exit: 0 });
  expect([p.files(), other.files()]).toEqual([
    ['a', 'shared.txt'],
    ['b', 'shared.txt'],
  ]);
});
