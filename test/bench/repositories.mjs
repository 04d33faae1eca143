// Repositories with a board beside them, and a count of what t2a starts in them.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { makeBoard } from './boards.mjs';
import { run, scratch, t2a } from './measure.mjs';

export const git = (cwd, args, input) => run('git', args, { cwd, input }).stdout.toString().trim();

export const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []);

const commitOn = (branch) => `commit refs/heads/${branch}\ncommitter Bench <bench@example.com> now\ndata 4\nWork\n`;
const fileWith = (n, text) => `M 644 inline src/${Math.floor(n / 50)}/${n}.txt\ndata <<END\n${text} ${n}\nEND\n`;
const IGNORE_FILE = 'M 644 inline .gitignore\ndata <<END\nnode_modules\nEND\n';

/** A folder that holds `project`, a repository with `main` checked out, and `board.db`, on which the tasks are ready. */
export function makeProject(files, tasks) {
  const folder = mkdtempSync(path.join(scratch, 'project-'));
  const repository = path.join(folder, 'project');
  git(folder, ['init', '--quiet', '--initial-branch=main', 'project']);
  const settings = { 'user.name': 'Bench', 'user.email': 'bench@example.com', 'maintenance.auto': 'false' };
  for (const setting of Object.entries(settings)) git(repository, ['config', ...setting]);
  const contents = Array.from({ length: files }, (_, n) => fileWith(n, 'File'));
  git(
    repository,
    ['fast-import', '--quiet', '--date-format=now'],
    [commitOn('main'), IGNORE_FILE, ...contents].join(''),
  );
  git(repository, ['reset', '--quiet', '--hard']);
  cpSync(makeBoard(tasks), path.join(folder, 'board.db'));
  return { folder, repository, tasks };
}

export function withBoard({ folder }, use) {
  const db = new Database(path.join(folder, 'board.db'));
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** As `makeProject`, but each task is done, and its branch of one commit waits to land. Task n changes file n. */
export function makeQueue(files, tasks) {
  const project = makeProject(files, tasks);
  const { repository } = project;
  const work = Array.from(
    { length: tasks },
    (_, n) => `${commitOn(`t2a/${n + 1}`)}from refs/heads/main^0\n${fileWith(n, 'Task')}`,
  );
  git(repository, ['fast-import', '--quiet', '--date-format=now'], work.join(''));
  const branches = git(repository, ['branch', '--list', '--format=%(refname:short) %(objectname)', 't2a/*']);
  withBoard(project, (db) => {
    const finish = db.prepare(`UPDATE tasks SET status = 'done', done_at = created_at + id, landing = 'waiting',
      branch = @branch, pending_commit = @commit WHERE 't2a/' || id = @branch`);
    for (const [branch, commit] of branches.split('\n').map((line) => line.split(' '))) finish.run({ branch, commit });
    db.prepare(`INSERT INTO runs (task_id, claim_id, worker, host, started_at, ended_at, branch, base, target, work_commit)
      SELECT id, 'c' || id, 'bench', 'bench', created_at, done_at, branch, ?, 'main', pending_commit FROM tasks`).run(
      git(repository, ['rev-parse', 'main']),
    );
  });
  return project;
}

/** Runs t2a in the project. Its folder is also the home folder, where shell lines can leave notes. */
export const t2aIn = ({ folder, repository }, args, options = {}) =>
  t2a(path.join(folder, 'board.db'), args, {
    ...options,
    cwd: repository,
    env: { HOME: folder, T2A_PROJECT: 'bench', ...options.env },
  });

/** Runs t2a under git's own trace. Returns the commands that t2a gave, and how many gits those came to in all. */
export function traceGit(project, args) {
  const trace = path.join(project.folder, 'trace.json');
  t2aIn(project, args, { env: { GIT_TRACE2_EVENT: trace } });
  const started = linesOf(trace)
    .map((line) => JSON.parse(line))
    .filter(({ event }) => event === 'cmd_name');
  // A git that another git started has its parent's id before its own.
  return { calls: started.flatMap(({ sid, name }) => (sid.includes('/') ? [] : name)), processes: started.length };
}

export const withT2a = (project, check) => t2aIn(project, ['land', `--check=${check}`]);

/** Makes a scratch worktree, then merges, checks and fast-forwards task by task, and removes the branches and the worktree. */
export function withBareGit({ repository }, check) {
  const script = `set -e
    git worktree add --quiet --detach ../scratch main
    branches=$(git for-each-ref --format='%(refname:short)' refs/heads/t2a)
    for branch in $branches; do
      git -C ../scratch merge --quiet --no-ff --no-edit "$branch"
      (cd ../scratch && sh -c '${check}')
      git merge --quiet --ff-only "$(git -C ../scratch rev-parse HEAD)"
    done
    git branch --quiet -D $branches
    git worktree remove ../scratch`;
  return run('sh', ['-c', script], { cwd: repository });
}

/** Lands a copy of the queue, and refuses to time a landing that left anything out. */
export function timeLanding({ folder, tasks }, land, check) {
  const copy = `${folder}-copy`;
  cpSync(folder, copy, { recursive: true, preserveTimestamps: true });
  const repository = path.join(copy, 'project');
  git(repository, ['update-index', '--refresh']);
  const { ms } = land({ folder: copy, repository }, check);
  const landed = git(repository, ['grep', '--files-with-matches', '^Task']).split('\n').length;
  const left = git(repository, ['branch', '--list', 't2a/*']);
  if (landed !== tasks || left) throw new Error(`${landed} of ${tasks} tasks landed, and this is left: ${left}`);
  rmSync(copy, { recursive: true });
  return ms;
}
