// One command that changes every task of a board.
import { rmSync } from 'node:fs';
import { makeBoard } from './boards.mjs';
import { report, withPeak } from './measure.mjs';

const SIZES = [10_000, 100_000];

/** The board's shape, and the command. In `worst` each task waits on the next, so the order given is the wrong one. */
const CHANGES = {
  'archiving by a filter': ['flat', () => ['move', '--where', 'status:todo', 'archive', '--yes']],
  'labelling a range': ['chains', (size) => ['update', `1-${size}`, '--label', 'swept']],
  'finishing a chain': ['worst', (size) => ['move', `1-${size}`, 'done']],
  'removing a range': ['chains', (size) => ['remove', `1-${size}`, '--yes']],
};

function measure(size, shape, command) {
  const db = makeBoard(size, shape);
  const { ms, mb, stdout } = withPeak(db, ['task', ...command(size), '--json']);
  rmSync(db, { force: true });
  const changed = JSON.parse(stdout).data.length;
  if (changed !== size) throw new Error(`${command(size).join(' ')} changed ${changed} tasks`);
  return { ms, mb };
}

export default async function bulk() {
  for (const [name, [shape, command]] of Object.entries(CHANGES)) {
    const [small, large] = SIZES.map((size) => measure(size, shape, command));
    const note = `${(small.ms / 1000).toFixed(1)} s, then ${(large.ms / 1000).toFixed(1)} s and ${large.mb.toFixed(0)} MB`;
    report(`${name}, 100,000 against 10,000`, large.ms / small.ms, '×', { most: 12, note });
  }
}
