// What git and the board hold after a night, as plain data for the judge. It uses nothing of t2a's.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { BY_HAND } from './world.mjs';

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

function runnerIn({ repository, env }) {
  return (program, args, cwd = repository) =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

const isT2as = (ref) => /^refs\/(heads\/)?t2a\//.test(ref);

/** What is the user's in their repository, apart from main and its files, as lines. */
export function readBelongings(world) {
  const git = (...args) => linesOf(runnerIn(world)('git', args));
  const moves = (ref) => isT2as(ref) || /^refs\/(heads|remotes\/origin)\/main /.test(ref);
  return [
    ...git('for-each-ref', '--format=%(refname) %(objectname)').filter((ref) => !moves(ref)),
    ...git('stash', 'list', '--format=%gd %H'),
    ...git('config', '--local', '--list'),
    ...git('config', '--global', '--list'),
    ...git('worktree', 'list', '--porcelain').filter((line) => !line.startsWith('HEAD ')),
  ];
}

/** Each move of the target that the user did not make, with the result of the check in a fresh clone. */
function readMoves(world) {
  const run = runnerIn(world);
  const reflog = linesOf(run('git', ['log', '--walk-reflogs', '--format=%H %gs', 'main'])).reverse();
  const moves = reflog.flatMap((line, at) => {
    const [to, from] = [line, reflog[at - 1]].map((entry) => entry?.split(' ')[0]);
    return line.startsWith(`${to} ${BY_HAND}`) ? [] : { from, to };
  });
  const clone = mkdtempSync(path.join(world.folder, 'judged-'));
  run('git', ['clone', '--quiet', '--shared', '--no-checkout', '.', clone]);
  // The check writes nothing, so the clone has only the files of each commit in turn.
  const each = 'for commit; do git read-tree -u --reset $commit || exit; (. "$0") >/dev/null || echo $commit; done';
  const check = path.join(import.meta.dirname, 'check.sh');
  const failing = linesOf(run('sh', ['-c', each, check, ...moves.map(({ to }) => to)], clone));
  return moves.map((move) => ({ ...move, fails: failing.includes(move.to) }));
}

/** Every commit that can be reached, with its parents and tree, and those of them that add or remove a secret. */
function readHistory(git, start) {
  const commits = linesOf(git('log', '--format=%H %T %P', start)).map((line) => line.split(' '));
  return {
    commits: Object.fromEntries(commits.map(([commit, tree, ...parents]) => [commit, { tree, parents }])),
    withSecret: linesOf(git('log', '--format=%H', '--no-patch', '-m', '-GSECRET', start)),
  };
}

/** What t2a has in its state folder for single clones. Its locks and its memory of the check are meant to stay. */
function readFolders({ state }) {
  const top = path.join(state, 't2a');
  const repositories = existsSync(top) ? readdirSync(top, { withFileTypes: true }) : [];
  return repositories
    .flatMap((entry) => (entry.isDirectory() ? readdirSync(path.join(top, entry.name)) : []))
    .filter((name) => !/^(locks|check(-times)?\.json)$/.test(name));
}

export function readRecord(world) {
  const { repository, remote, db } = world;
  const git = (...args) => runnerIn(world)('git', args);
  const remoteGit = (...args) => git('-C', remote, ...args);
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

  const refs = linesOf(git('for-each-ref', '--format=%(refname)')).filter(isT2as);
  const held = contentsOf(['main', ...refs, ...tasks.flatMap(({ accepted }) => accepted ?? [])]);
  return {
    tasks: tasks.map((task) => ({ ...task, acceptedLines: held.get(task.accepted) })),
    events,
    commits,
    moves: readMoves(world),
    history: readHistory(git, 'main'),
    remote: {
      ...readHistory(remoteGit, '--all'),
      refs: linesOf(remoteGit('for-each-ref', '--format=%(refname) %(objectname)')),
    },
    target: held.get('main'),
    index: contents('--cached'),
    disk: [
      ...contents(),
      ...linesOf(git('ls-files', '--others')).flatMap((file) =>
        readFileSync(path.join(repository, file), 'utf8')
          .trimEnd()
          .split('\n')
          .map((line) => `${file}: ${line}`),
      ),
    ],
    belongings: readBelongings(world),
    refs: refs.map((name) => ({ name, lines: held.get(name) })),
    folders: readFolders(world),
    processes: world.processes().map(({ command }) => command),
  };
}
