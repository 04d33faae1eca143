// The agent's commands, on every size and shape of board. `--quick` leaves out the million.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { makeBoard, SHAPE_NAMES } from './boards.mjs';
import { bareNode, median, medianRatio, peakMb, report, sample, t2a } from './measure.mjs';
import { makeProject } from './repositories.mjs';

const SIZES = [100, 10_000, 100_000, ...(process.argv.includes('--quick') ? [] : [1_000_000])];
const ROUNDS = 21;

/** Each command in turn on one board, as an agent would use them: each works on what the one before returned. */
function loopOn(db) {
  let id;
  const call = (...args) => {
    const { ms, stdout } = t2a(db, ['task', ...args.map(String), '--json']);
    id = [JSON.parse(stdout).data].flat()[0].id;
    return ms;
  };
  return {
    ready: () => call('ready', '--limit', 20),
    claim: () => call('claim', id),
    heartbeat: () => call('heartbeat', id),
    show: () => call('show', id),
    done: () => call('done', id, '--result', 'Refunds are kept'),
    next: () => {
      const ms = call('next');
      call('done', id);
      return ms;
    },
    // Low, so that the next round still takes one of the shape's own tasks.
    add: () => call('add', 'One more', '--priority', 'low'),
  };
}

function heaviestMb(db) {
  const [{ id }] = JSON.parse(t2a(db, ['task', 'ready', '--limit', '1', '--json']).stdout).data;
  const lines = ['ready --limit 20', `claim ${id}`, `heartbeat ${id}`, `show ${id}`, `done ${id}`, 'next', 'add More'];
  return Math.max(...lines.map((line) => peakMb(db, ['task', ...line.split(' '), '--json'])));
}

/** Text loads colour and layout code that JSON does not. */
async function claimAsText() {
  const db = makeBoard(10_000);
  const times = await sample({ text: (round) => t2a(db, ['task', 'claim', String(round + 1)]).ms }, 40);
  report('claim as text, 10,000 tasks', medianRatio(times.text, times.baseline), '× node', { most: 2.5 });
}

/** Storing text searches the repository's folders for secrets, unless a runner has done that for its agent. */
export async function repository() {
  const { folder, repository: cwd } = makeProject(5000, 100);
  writeFileSync(path.join(cwd, 'src/7/.env'), 'SHOP_KEY=sk_live_4821abc\n');
  const log = (env) => () =>
    t2a(path.join(folder, 'board.db'), ['task', 'log', '1', 'Refunds', '--json'], { cwd, env }).ms;
  const callers = {
    "a runner's agent": log({ T2A_MASK_FILE: path.join(folder, 'none.mask') }),
    'another caller': log({}),
  };
  const times = await sample(callers, 40);
  for (const name of Object.keys(callers))
    report(`log in 100 folders, by ${name}`, medianRatio(times[name], times.baseline), '× node', { most: 2 });
}

export default async function commands() {
  await claimAsText();
  await repository();
  for (const shape of SHAPE_NAMES) {
    const boards = new Map(SIZES.map((size) => [size, makeBoard(size, shape)]));
    const loops = [...boards].map(([size, db]) => [size, loopOn(db)]);
    const names = Object.keys(loops[0][1]);
    // Whatever is compared runs back to back.
    const cases = names.flatMap((name) => [
      ...loops.map(([size, steps]) => [`${name} ${size}`, steps[name]]),
      [`${name} bare`, bareNode],
    ]);
    const times = await sample(Object.fromEntries(cases), ROUNDS);
    for (const name of names) {
      const ratio = (size, other) => medianRatio(times[`${name} ${size}`], times[`${name} ${other}`]);
      const note = `${SIZES.map((size) => median(times[`${name} ${size}`]).toFixed(0)).join(' / ')} ms`;
      const largest = SIZES.at(-1);
      report(`${shape}: ${name}, 100,000 tasks`, ratio(100_000, 'bare'), '× node', { most: 2, note });
      report(`${shape}: ${name}, 100 to ${largest.toLocaleString('en')} tasks`, ratio(largest, 100), '× growth', {
        most: 1.15,
      });
    }
    const note = `node -e 0: ${median(times.baseline).toFixed(1)} ms`;
    report(`${shape}: peak memory, 100,000 tasks`, heaviestMb(boards.get(100_000)), 'MB', { most: 80, note });
    for (const db of boards.values()) rmSync(db);
  }
}
