// Landing, against a bare git script; how its time grows with the queue; and the runner's memory over a night.
//
// Both sides start from copies of one repository, with `main` checked out and a branch of one commit for each task,
// and no task has a worktree. Each makes a scratch worktree, then merges, checks and fast-forwards task by task, and
// removes the branches and the scratch worktree. The check costs next to nothing, so that it hides none of t2a's time.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { night } from '../night/night.mjs';
import { makeBoard } from './boards.mjs';
import { BIN, median, medianRatio, report, run, sample, scratch, t2a } from './measure.mjs';

const FULL = { files: 5000, tasks: 50, queue: 500, rounds: 3, night: 100 };
const QUICK = { files: 500, tasks: 10, queue: 40, rounds: 1, night: 12 };
const CHECK = 'test -f src/0/0.txt';
const BARE_SCRIPT = `set -e
git worktree add --quiet --detach ../scratch main
branches=$(git for-each-ref --format='%(refname:short)' refs/heads/t2a)
for branch in $branches; do
  git -C ../scratch merge --quiet --no-ff --no-edit "$branch"
  (cd ../scratch && sh -c '${CHECK}')
  git merge --quiet --ff-only "$(git -C ../scratch rev-parse HEAD)"
done
git branch --quiet -D $branches
git worktree remove ../scratch`;

const git = (cwd, args, input) => run('git', args, { cwd, input }).stdout.toString().trim();

/** A folder with a repository, and a board on which each of its branches waits to land. Task n changes file n. */
function makeQueue(files, tasks) {
  const folder = mkdtempSync(path.join(scratch, 'queue-'));
  const repository = path.join(folder, 'project');
  git(folder, ['init', '--quiet', '--initial-branch=main', 'project']);
  const settings = { 'user.name': 'Bench', 'user.email': 'bench@example.com', 'maintenance.auto': 'false' };
  for (const setting of Object.entries(settings)) git(repository, ['config', ...setting]);
  const commit = (branch) => `commit refs/heads/${branch}\ncommitter Bench <bench@example.com> now\ndata 4\nWork\n`;
  const file = (n, text) => `M 644 inline src/${Math.floor(n / 50)}/${n}.txt\ndata <<END\n${text} ${n}\nEND\n`;
  const first = Array.from({ length: files }, (_, n) => file(n, 'File'));
  const work = Array.from(
    { length: tasks },
    (_, n) => `${commit(`t2a/${n + 1}`)}from refs/heads/main\n${file(n, 'Task')}`,
  );
  git(repository, ['fast-import', '--quiet', '--date-format=now'], [commit('main'), ...first, ...work].join(''));
  git(repository, ['reset', '--quiet', '--hard']);

  cpSync(makeBoard(tasks), path.join(folder, 'board.db'));
  const db = new Database(path.join(folder, 'board.db'));
  const finish = db.prepare(`UPDATE tasks SET status = 'done', done_at = created_at + id, landing = 'waiting',
    branch = @branch, pending_commit = @commit WHERE 't2a/' || id = @branch`);
  for (const line of git(repository, ['branch', '--list', '--format=%(refname:short) %(objectname)', 't2a/*']).split(
    '\n',
  )) {
    const [branch, commit] = line.split(' ');
    finish.run({ branch, commit });
  }
  db.prepare(`INSERT INTO runs (task_id, claim_id, worker, host, started_at, ended_at, branch, base, target, work_commit)
    SELECT id, 'c' || id, 'bench', 'bench', created_at, done_at, branch, ?, 'main', pending_commit FROM tasks`).run(
    git(repository, ['rev-parse', 'main']),
  );
  db.close();
  return { folder, tasks };
}

const withT2a = (cwd) => t2a(path.join(cwd, '../board.db'), ['land', '--project=bench', `--check=${CHECK}`], { cwd });
const withBareGit = (cwd) => run('sh', ['-c', BARE_SCRIPT], { cwd });

/** Lands a copy of the queue, and refuses to time a landing that left anything out. */
function timeLanding({ folder, tasks }, land) {
  const copy = `${folder}-copy`;
  cpSync(folder, copy, { recursive: true, preserveTimestamps: true });
  const repository = path.join(copy, 'project');
  git(repository, ['update-index', '--refresh']);
  const { ms } = land(repository);
  const landed = git(repository, ['grep', '--files-with-matches', '^Task']).split('\n').length;
  const left = git(repository, ['branch', '--list', 't2a/*']);
  if (landed !== tasks || left) throw new Error(`${landed} of ${tasks} tasks landed, and this is left: ${left}`);
  rmSync(copy, { recursive: true });
  return ms;
}

/** One runner of six workers that is never killed. Its resident memory is read each time that a task has landed. */
async function runnerMemory(tasks) {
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
  const size = process.argv.includes('--quick') ? QUICK : FULL;
  const { files, tasks, queue, rounds } = size;
  const large = makeQueue(files, tasks);
  const { ours, bare } = await sample(
    { ours: () => timeLanding(large, withT2a), bare: () => timeLanding(large, withBareGit) },
    rounds,
  );
  report(`landing ${tasks} tasks in ${files} files, against bare git`, medianRatio(ours, bare), '×', {
    most: 3,
    note: `${(median(ours) / 1000).toFixed(1)} s and ${(median(bare) / 1000).toFixed(1)} s; the aim is 1.5`,
  });

  // A small repository, in which the cost of the queue's length has little to hide behind.
  const [few, many] = [tasks, queue].map((length) => timeLanding(makeQueue(queue, length), withT2a) / length);
  report(`time for each task, from ${tasks} to ${queue} waiting`, many / few, '×', {
    most: 1.5,
    note: `${few.toFixed(0)} ms and ${many.toFixed(0)} ms`,
  });
  await runnerMemory(size.night);
}
