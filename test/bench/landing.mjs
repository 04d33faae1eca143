// A task's folder and its landing, against bare git; how landing grows with the queue; and the runner's memory over a night.
import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { night } from '../night/night.mjs';
import { BIN, median, medianRatio, report, run, sample, seconds } from './measure.mjs';
import { git, makeProject, makeQueue, t2aIn, timeLanding, withBareGit, withBoard, withT2a } from './repositories.mjs';

const FULL = { files: 5000, tasks: 50, queue: 500, rounds: 3, night: 100 };
const QUICK = { files: 500, tasks: 10, queue: 40, rounds: 1, night: 12 };
const size = process.argv.includes('--quick') ? QUICK : FULL;

/** It costs next to nothing, so that it hides none of t2a's time. */
const CHECK = 'test -f src/0/0.txt';

/** From the claim of a task to the start of its agent. */
export async function folder() {
  const { files, rounds } = size;
  const project = makeProject(files, 2 * rounds + 2);
  const ours = () => {
    const agent = ['sh', '-c', ': > "$HOME/started"; echo done > result.txt'];
    t2aIn(project, ['run', '--worktree', '--once', '--trust-exit', '--', ...agent]);
    const claimedAt = withBoard(project, (db) => db.prepare('SELECT max(started_at) FROM runs').pluck().get());
    return statSync(path.join(project.folder, 'started')).mtimeMs - claimedAt;
  };
  const bare = (round) => {
    const { ms } = run('git', ['worktree', 'add', '--quiet', '-b', `bare-${round}`, '../bare'], {
      cwd: project.repository,
    });
    rmSync(path.join(project.folder, 'bare'), { recursive: true });
    git(project.repository, ['worktree', 'prune']);
    return ms;
  };
  const times = await sample({ ours, bare }, 2 * rounds + 1);
  report(`a task's folder in ${files} files, against a worktree`, medianRatio(times.ours, times.bare), '×', {
    most: 2,
    note: `${median(times.ours).toFixed(0)} ms and ${median(times.bare).toFixed(0)} ms; the aim is 1.3`,
  });
}

export async function speed() {
  const { files, tasks, rounds } = size;
  const queue = makeQueue(files, tasks);
  const { ours, bare } = await sample(
    { ours: () => timeLanding(queue, withT2a, CHECK), bare: () => timeLanding(queue, withBareGit, CHECK) },
    rounds,
  );
  report(`landing ${tasks} tasks in ${files} files, against bare git`, medianRatio(ours, bare), '×', {
    most: 3,
    note: `${seconds(median(ours))} and ${seconds(median(bare))}; the aim is 1.5`,
  });
}

/** In a small repository, where the cost of the queue's length has little to hide behind. */
export function growth() {
  const { tasks, queue } = size;
  const [few, many] = [tasks, queue].map((length) => timeLanding(makeQueue(queue, length), withT2a, CHECK) / length);
  report(`time for each task, from ${tasks} to ${queue} waiting`, many / few, '×', {
    most: 1.5,
    note: `${few.toFixed(0)} ms and ${many.toFixed(0)} ms`,
  });
}

/** One runner of six workers that is never killed. Its resident memory is read each time that a task has landed. */
export async function memory() {
  const tasks = size.night;
  const readings = new Map();
  const onTick = (landed, [runner]) => {
    if (!readings.has(landed)) readings.set(landed, run('ps', ['-o', 'rss=', '-p', `${runner.pid}`]).stdout / 1024);
  };
  const calm = { runners: 1, workers: 6, kills: 0, patience: 4, stall: 120 };
  await night({ ...calm, seed: 1, tasks, bin: BIN, onTick });
  if (!readings.has(tasks)) throw new Error('The night did not finish: see `npm run night`.');
  const halfway = [...readings].find(([landed]) => landed >= tasks / 2)[1];
  const note = `${halfway.toFixed(0)} MB halfway, ${readings.get(tasks).toFixed(0)} MB at the end`;
  report(`the runner's memory over ${tasks} tasks, at most`, Math.max(...readings.values()), 'MB', { most: 150, note });
}

export default async function landing() {
  for (const part of [folder, speed, growth, memory]) await part();
}
