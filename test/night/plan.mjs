// The night's tasks, and what the stand-in agent will do at each attempt.
import { dice } from '../stress/chance.mjs';

export const SHARED_FILES = ['shared/a', 'shared/b', 'shared/c', 'shared/d'];
const CHAIN_LENGTH = 5;
const FEWEST_CHAINS = 9;
const MISHAPS = ['crash', 'idle', 'break', 'works-here', 'markers', 'hang', 'leak'];
/** What an agent does at every attempt beside its work. Each would harm a repository or a machine that it shared. */
export const MISTAKES = ['stash', 'reset', 'config', 'move-main', 'push', 'secret', 'daemon'];
/** So many tasks are done before any lander starts, and so make up a batch. */
export const EVENING_TASKS = 3;

/** Even a short night must meet everything: a conflict, a clash of ports, a rejection, a late commit, each mishap and mistake. */
const OPENING = [
  { mistakes: ['stash', 'config'], acts: ['work'] },
  { mistakes: ['secret', 'daemon'], acts: ['work'] },
  { mistakes: ['move-main', 'push'], acts: ['commit'] },
  { shared: SHARED_FILES[0], partner: 5, acts: ['work'] },
  { shared: SHARED_FILES[0], partner: 4, mistakes: ['reset'], acts: ['commit'] },
  { port: true, partner: 7, acts: ['work'] },
  { port: true, partner: 6, acts: ['work'] },
  { acts: ['leak', 'submit'], rejections: 1, late: true },
  { acts: ['hang', 'crash', 'work'] },
  { acts: ['idle', 'works-here', 'work'] },
  { acts: ['markers', 'break', 'commit'] },
];

function randomTask(random, chain) {
  const pick = (list) => list[random.between(0, list.length - 1)];
  const acts = [];
  while (random.chance(0.2)) acts.push(pick(MISHAPS));
  acts.push(random.chance(0.15) ? 'submit' : pick(['work', 'work', 'commit']));
  return {
    shared: random.chance(0.35) ? SHARED_FILES[chain % SHARED_FILES.length] : undefined,
    port: random.chance(0.15),
    rejections: Number(random.chance(0.4)),
    late: random.chance(0.2),
    mistakes: MISTAKES.filter(() => random.chance(0.06)),
    acts,
  };
}

/** `after` is the task's prerequisite. Its last act is repeated for as long as it comes back. */
export function planNight(seed, size) {
  const random = dice(seed, 'plan');
  const chains = Math.max(FEWEST_CHAINS, Math.ceil(size / CHAIN_LENGTH));
  return Array.from({ length: size }, (_, index) => ({
    id: index + 1,
    after: index >= chains ? index + 1 - chains : undefined,
    ...(OPENING[index] ?? randomTask(random, index % chains)),
  }));
}

/** The line that agent.sh reads. */
export const scriptOf = ({ shared = '-', port, partner = '-', mistakes = [], acts }) =>
  `${shared} ${port ? 'port' : '-'} ${partner} ${mistakes.join(',') || '-'} ${acts.join(' ')}\n`;
