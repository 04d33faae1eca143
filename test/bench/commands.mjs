// The agent's commands, on every size and shape of board. `--quick` leaves out the million.
import { rmSync } from 'node:fs';
import { makeBoard, SHAPE_NAMES } from './boards.mjs';
import { interleave, peakMb, report, t2a } from './measure.mjs';

const SIZES = [100, 10_000, 100_000, ...(process.argv.includes('--quick') ? [] : [1_000_000])];
const ROUNDS = 15;

/** Each command in turn on one board, as an agent would use them: each works on what the one before returned. */
function loopOn(db, size) {
  let id;
  const call = (...args) => {
    const { ms, stdout } = t2a(db, ['task', ...args.map(String), '--json']);
    id = [JSON.parse(stdout).data].flat()[0].id;
    return ms;
  };
  const steps = {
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
  return Object.entries(steps).map(([name, step]) => [`${name} ${size}`, step]);
}

function heaviestMb(db) {
  const [{ id }] = JSON.parse(t2a(db, ['task', 'ready', '--limit', '1', '--json']).stdout).data;
  const lines = ['ready --limit 20', `claim ${id}`, `heartbeat ${id}`, `show ${id}`, `done ${id}`, 'next', 'add More'];
  return Math.max(...lines.map((line) => peakMb(db, ['task', ...line.split(' '), '--json'])));
}

export default async function commands() {
  for (const shape of SHAPE_NAMES) {
    const boards = new Map(SIZES.map((size) => [size, makeBoard(size, shape)]));
    const cases = Object.fromEntries([...boards].flatMap(([size, db]) => loopOn(db, size)));
    const ms = await interleave(cases, ROUNDS);
    for (const name of new Set(Object.keys(cases).map((key) => key.split(' ')[0]))) {
      const times = SIZES.map((size) => ms[`${name} ${size}`]);
      const note = `${times.map((time) => time.toFixed(0)).join(' / ')} ms`;
      report(`${shape}: ${name}, 100,000 tasks`, ms[`${name} 100000`] / ms.baseline, '× node', { most: 2.2, note });
      report(
        `${shape}: ${name}, 100 to ${SIZES.at(-1).toLocaleString('en')} tasks`,
        times.at(-1) / times[0],
        '× growth',
        { most: 1.15 },
      );
    }
    report(`${shape}: peak memory, 100,000 tasks`, heaviestMb(boards.get(100_000)), 'MB', {
      most: 80,
      note: `node -e 0: ${ms.baseline.toFixed(1)} ms`,
    });
    for (const db of boards.values()) rmSync(db);
  }
}
