// Whether the landing queue keeps up with many workers. Agents, setups and checks only sleep, so the rest is t2a's own time.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { report, seconds } from './measure.mjs';
import {
  git,
  linesOf,
  makeProject,
  makeQueue,
  t2aIn,
  timeLanding,
  traceGit,
  withBareGit,
  withT2a,
} from './repositories.mjs';

const FILES = 100;
const OWN_FILE = 'echo done > "task-$T2A_TASK_ID.txt"';

const runArgs = (flags, agent) => ['run', ...flags, '--trust-exit', '--', 'sh', '-c', agent];
const notesOf = ({ folder }, name) => linesOf(path.join(folder, name));
const landedIn = ({ repository }) => Number(git(repository, ['rev-list', '--count', 'main'])) - 1;

/** The ideal is the busiest worker's setups, agents and checks, and then one landing. */
export function workers() {
  const [tasks, count, setup, agent, check] = [32, 16, 1, 8, 4];
  const project = makeProject(FILES, tasks);
  const lines = [`--setup=sleep ${setup}`, `--check=echo ran >> "$HOME/checks"; sleep ${check}`];
  const { ms } = t2aIn(project, runArgs([`--workers=${count}`, '--land', ...lines], `sleep ${agent}; ${OWN_FILE}`));
  assert.equal(landedIn(project), tasks);
  const idealMs = 1000 * (Math.ceil(tasks / count) * (setup + agent + check) + setup + check);
  report(`${tasks} tasks and ${count} workers, against the ideal`, ms / idealMs, '×', {
    most: 2,
    note: `${seconds(ms)} and ${seconds(idealMs)}; the aim is 1.3`,
  });
  report('checks for each of those tasks', notesOf(project, 'checks').length / tasks, '', {
    most: 1.4,
    note: 'the aim is 1.15',
  });
}

/** The agent settles a conflict by keeping both sides. */
export function conflicts() {
  const tasks = 16;
  const project = makeProject(FILES, tasks);
  const agent = `echo ran >> "$HOME/agents"; sleep 1; list=src/0/0.txt
    kept=$(grep -v '^[<=>]' $list); echo "$kept" > $list
    grep -qx "Task $T2A_TASK_ID" $list || echo "Task $T2A_TASK_ID" >> $list`;
  t2aIn(project, runArgs([`--workers=${tasks}`, '--land', '--check=test -f src/0/0.txt'], agent));
  assert.equal(git(project.repository, ['grep', '--count', '-h', '^Task', 'main']), String(tasks));
  report(`agent runs for ${tasks} tasks that add to one file`, notesOf(project, 'agents').length, '', { most: 31 });
}

/** Each check takes the next free number, and the seed says which numbers fail. */
function landedDespiteFlakes(tasks, seed) {
  const project = makeProject(FILES, tasks);
  mkdirSync(path.join(project.folder, 'draws'));
  for (let draw = 0; draw < 50 * tasks; draw++)
    if (createHash('sha256').update(`${seed} ${draw}`).digest().readUInt32BE() % 5 === 0)
      writeFileSync(path.join(project.folder, 'draws', `${draw}.fails`), '');
  const check = `set -C; n=0; until true 2>/dev/null > "$HOME/draws/$n"; do n=$((n + 1)); done
    sleep 0.2; test ! -e "$HOME/draws/$n.fails"`;
  t2aIn(project, runArgs(['--workers=4', '--land', `--check=${check}`], `sleep 0.4; ${OWN_FILE}`), { exit: [0, 1] });
  return landedIn(project);
}

export function flakes() {
  const tasks = 30;
  const landed = [1, 2, 3, 4, 5].map((seed) => landedDespiteFlakes(tasks, seed));
  report(`of ${tasks} tasks, landed if 1 check in 5 fails, at worst`, Math.min(...landed), '', {
    least: 27,
    note: `${landed.join(', ')} on five seeds; the aim is ${tasks}`,
  });
}

/** Only a setup adds a copy of the dependencies, so the most are there when one has just done so. */
export function folders() {
  const tasks = 30;
  const setup = 'mkdir -p node_modules; set -- ../*/node_modules; echo $# >> "$HOME/copies"';
  for (const flag of ['--land', '--submit']) {
    const project = makeProject(FILES, tasks);
    t2aIn(project, runArgs(['--workers=4', flag, `--setup=${setup}`, '--check=sleep 0.2'], `sleep 0.4; ${OWN_FILE}`));
    const copies = notesOf(project, 'copies').map(Number);
    assert.ok(copies.length >= tasks);
    report(`folders at once, 4 workers and ${tasks} tasks, ${flag}`, Math.max(...copies), '', {
      most: 10,
      note: 'the aim is 6',
    });
  }
}

export function batches() {
  const queue = makeQueue(FILES, 50);
  const [ours, bare] = [withT2a, withBareGit].map((land) => timeLanding(queue, land, 'sleep 2'));
  report(`landing ${queue.tasks} tasks with a 2 s check, against bare git`, ours / bare, '×', {
    most: 0.3,
    note: `${seconds(ours)} and ${seconds(bare)}; the aim is 0.15`,
  });
}

function reportCalls(name, project, args, most) {
  const { calls, processes } = traceGit(project, args);
  assert.equal(landedIn(project), project.tasks);
  const each = (count) => (count / project.tasks).toFixed(1);
  const countOf = (command) => calls.filter((call) => call === command).length;
  const commonest = [...new Set(calls)]
    .toSorted((a, b) => countOf(b) - countOf(a))
    .slice(0, 3)
    .map((command) => `${each(countOf(command))} ${command}`);
  const note = `${each(processes)} with those that git starts; ${commonest.join(', ')}`;
  report(name, calls.length / project.tasks, '', { most, note });
}

export function calls() {
  const flags = ['--workers=4', '--land', '--setup=true', '--check=test -d src'];
  reportCalls('git calls for each task, from claim to landing', makeProject(FILES, 16), runArgs(flags, OWN_FILE), 60);
  reportCalls('git calls to land each of 50 waiting tasks', makeQueue(FILES, 50), ['land', '--check=test -d src'], 8);
}

export default function queue() {
  for (const part of [workers, conflicts, flakes, folders, batches, calls]) part();
}
