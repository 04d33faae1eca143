// What git and the board hold after a night, as plain data for the judge. It uses nothing of t2a's.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';

const PATCH = ['--unified=0', '--no-renames', '--no-prefix'];
const linesOf = (text) => text.split('\n').filter(Boolean);

/** Each line that a patch adds or removes, as "file: line". Moving a line within its file is no change. */
function changesIn(patch) {
  const [added, removed] = [[], []];
  let file;
  for (const line of linesOf(patch)) {
    if (line.startsWith('diff --git ')) file = line.split(' ')[2];
    else if (/^(\+\+\+|---) /.test(line)) continue;
    else if (line[0] === '-') removed.push(`${file}: ${line.slice(1)}`);
    else if (line[0] === '+') added.push(`${file}: ${line.slice(1)}`);
  }
  const without = (these, those) => {
    const left = [...these];
    for (const line of those) if (left.includes(line)) left.splice(left.indexOf(line), 1);
    return left;
  };
  return { added: without(added, removed), removed: without(removed, added) };
}

/** A task's `accepted` is the commit that it had handed in when it became done, if it has stayed done since. */
function readBoard(file) {
  const db = new Database(file, { readonly: true });
  const tasks = db.prepare('SELECT * FROM tasks ORDER BY id').all();
  const events = db.prepare('SELECT kind, task_id, data FROM events WHERE task_id IS NOT NULL ORDER BY id').all();
  db.close();
  const history = events.map(({ kind, task_id, data }) => ({ kind, id: task_id, after: JSON.parse(data).after ?? {} }));
  for (const task of tasks) {
    let handedIn;
    for (const { after } of history.filter(({ id }) => id === task.id)) {
      if ('pending_commit' in after) handedIn = after.pending_commit;
      if (after.status) task.accepted = after.status === 'done' ? handedIn : undefined;
    }
  }
  return { tasks, events: history };
}

export function readRecord({ folder, repository, db, env }, check) {
  const run = (program, args, options) =>
    execFileSync(program, args, { cwd: repository, env, encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
  const git = (...args) => run('git', args);
  /** Every line of every file, as "file: line". */
  const contents = (...where) => linesOf(git('grep', '-z', '-e', '', ...where)).map((line) => line.replace('\0', ': '));
  /** The same for many commits in one call. */
  const contentsOf = (commits) => {
    const all = new Map(commits.map((commit) => [commit, []]));
    for (const line of contents(...all.keys())) all.get(line.split(':', 1)[0]).push(line.slice(line.indexOf(':') + 1));
    return all;
  };

  const { tasks, events } = readBoard(db);
  const log = git('log', '--first-parent', '--reverse', '--patch', ...PATCH, '--format=%x00%H%x01%B%x01', 'main');
  const [, , ...entries] = log.split('\0').map((entry) => entry.split('\x01'));
  // The user's commits all have one message, so whatever else is on the line is t2a's.
  const commits = entries.map(([commit, message, patch]) => ({
    commit,
    byUser: message.trim() === 'Work by hand',
    code: /^T2a-Task: (\S+)$/m.exec(message)?.[1],
    ...changesIn(patch),
  }));

  const checkout = mkdtempSync(path.join(folder, 'judged-'));
  const each = `for commit; do git read-tree -u --reset $commit || exit; (${check}) >/dev/null || echo $commit; done`;
  const elsewhere = {
    GIT_DIR: path.join(repository, '.git'),
    GIT_WORK_TREE: checkout,
    GIT_INDEX_FILE: `${checkout}.index`,
  };
  const made = commits.filter(({ byUser }) => !byUser).map(({ commit }) => commit);
  const failing = linesOf(run('sh', ['-c', each, 'sh', ...made], { cwd: checkout, env: { ...env, ...elsewhere } }));

  const refs = linesOf(git('for-each-ref', '--format=%(refname)')).filter((name) => name !== 'refs/heads/main');
  const held = contentsOf(['main', ...tasks.flatMap(({ accepted }) => accepted ?? [])]);
  const worktrees = path.join(repository, '.t2a/worktrees');
  const folders = existsSync(worktrees) ? readdirSync(worktrees).filter((name) => name !== '.gitignore') : [];
  const registered = [...git('worktree', 'list', '--porcelain').matchAll(/^worktree (.*)$/gm)].slice(1);
  const untracked = linesOf(git('ls-files', '--others', '--exclude-standard'));
  return {
    tasks: tasks.map((task) => ({ ...task, acceptedLines: held.get(task.accepted) })),
    events,
    commits: commits.map((one) => ({ ...one, fails: failing.includes(one.commit) })),
    target: held.get('main'),
    index: contents('--cached'),
    disk: [
      ...contents(),
      ...untracked.flatMap((file) =>
        linesOf(readFileSync(path.join(repository, file), 'utf8')).map((line) => `${file}: ${line}`),
      ),
    ],
    refs: refs.map((name) => ({ name, added: changesIn(git('diff', ...PATCH, `main...${name}`)).added })),
    worktrees: [...new Set([...folders, ...registered.map(([, top]) => path.basename(top))])],
  };
}
