// `next` and `done` on boards of epics, deferred tasks and deep nesting.
import { rmSync } from 'node:fs';
import { makeBoard } from './boards.mjs';
import { median, medianRatio, report, sample, t2a } from './measure.mjs';

const SIZE = 100_000;
const ROUNDS = 21;

/** Each shape, with what must be true of a task that `next` takes from it. */
const BOARDS = {
  '1,000 epics': { shape: 'epics', fits: (task) => task.parent_id !== null },
  '90% deferred': { shape: 'deferred', fits: (task) => task.id > SIZE * 0.9 },
  '90% in deferred epics': { shape: 'deferredEpics', fits: (task) => task.id > SIZE * 0.9 },
  'nested 20 deep': { shape: 'nested', fits: (task) => task.ancestors.length === 19 },
};

export default async function planning() {
  for (const [name, { shape, fits }] of Object.entries(BOARDS)) {
    const db = makeBoard(SIZE, shape);
    let task;
    const next = () => {
      const { ms, stdout } = t2a(db, ['task', 'next', '--json']);
      task = JSON.parse(stdout).data;
      if (!fits(task)) throw new Error(`${name}: next took task ${task.id}, which it should have passed over`);
      return ms;
    };
    const done = () => t2a(db, ['task', 'done', String(task.id), '--result', 'Refunds are kept', '--json']).ms;
    const times = await sample({ next, done }, ROUNDS);
    for (const verb of ['next', 'done']) {
      const note = `${median(times[verb]).toFixed(0)} ms`;
      report(`${name}: ${verb}, 100,000 tasks`, medianRatio(times[verb], times.baseline), '× node', { most: 2, note });
    }
    rmSync(db);
  }
}
