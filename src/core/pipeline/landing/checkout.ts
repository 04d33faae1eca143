/** The user's own checkout of the target. It is only ever fast-forwarded, and only when nothing of theirs is in the way. */
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { plainLine } from '../../base/text/plain.ts';
import { type Hold, inTheWay } from '../../board/queue/hold.ts';
import { askGit, git, tryGit } from '../../git/run.ts';
import { checkouts, type Folder, folderAt, unfinishedOperation } from '../worktrees/folders.ts';
import { currentBranch, splitNames } from '../worktrees/repository.ts';
import { changedPaths } from '../worktrees/supplies.ts';

/** During a rebase `HEAD` is detached, but the rebase ends by moving its branch, and fails if we have moved it. */
function isRebasing({ gitFolder }: Folder, branch: string): boolean {
  return ['rebase-merge', 'rebase-apply']
    .map((state) => path.join(gitFolder, state, 'head-name'))
    .some((file) => existsSync(file) && readFileSync(file, 'utf8').trim() === `refs/heads/${branch}`);
}

export async function checkoutOf(root: string, branch: string): Promise<Folder | undefined> {
  // Asked first, because listing a night's worktrees is slow.
  if ((await currentBranch(root)) === branch) return folderAt(root);
  for (const checkout of await checkouts(root)) {
    const folder = (checkout.branch ?? branch) === branch ? await folderAt(checkout.top) : undefined;
    if (folder && (checkout.branch === branch || isRebasing(folder, branch))) return folder;
  }
  return undefined;
}

function isOnDisk(top: string, file: string): boolean {
  try {
    return Boolean(lstatSync(path.join(top, file), { throwIfNoEntry: false }));
  } catch {
    // A file stands where a folder of this path must go. Git refuses that itself, unless the commit replaces it.
    return false;
  }
}

const foldersAbove = (file: string): string[] => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));

/** What keeps the checkout from moving between two commits. */
export async function obstacleIn(folder: Folder, from: string, to: string): Promise<Hold | undefined> {
  const { top } = folder;
  if (unfinishedOperation(folder)) return { reason: 'checkout_busy', detail: top };
  const [changes, edits] = await Promise.all([
    git(top, 'diff-tree', '-r', '-z', '--name-status', from, to).then(splitNames),
    changedPaths(top, 'no'),
  ]);
  // A squash or a `stash pop` that conflicts leaves no other sign than its unmerged files.
  if (edits.some(({ state }) => /U|AA|DD/.test(state))) return { reason: 'checkout_busy', detail: top };
  const states = new Map(edits.map(({ file, state }) => [file, state]));
  const withStatus = (letter: string): string[] =>
    changes.filter((_, at) => at % 2 === 1 && changes[at - 1]?.match(letter));
  const deleted = withStatus('D');
  const occupied = withStatus('A').filter(
    (file) => !states.has(file) && isOnDisk(top, file) && !deleted.some((other) => other.startsWith(`${file}/`)),
  );
  // Git would drop a newly staged file from a folder that a file replaces, so a shared start of the path counts too.
  const changed = new Set(withStatus('.'));
  const changedFolders = new Set([...changed].flatMap(foldersAbove));
  const edited = [...states.keys()].filter(
    (file) => changed.has(file) || changedFolders.has(file) || foldersAbove(file).some((folder) => changed.has(folder)),
  );
  // A fast-forward that was cut short leaves the new files staged. Those are not the user's edits.
  const differing = edited.length
    ? splitNames(await git(top, 'diff-index', '--cached', '-z', '--name-only', to, '--'))
    : [];
  const files = [...occupied, ...edited.filter((file) => states.get(file)?.[1] !== ' ' || differing.includes(file))];
  return files.length ? inTheWay(files) : undefined;
}

/**
 * `git merge` reads the index before it locks it, and unlocks it before it moves the branch, so it can undo a `git add`
 * or a commit of the same moment. This holds the lock throughout, and merges in the lock file as `git commit` does.
 * It is an alias because git then supplies the shell, and that finishes even if the lander is killed.
 */
const LOCKED_MERGE = `alias.t2a-merge=!merge() {
  index=$1; lock=$1.lock; shift
  (set -C; : >"$lock") || { echo "Unable to create '$lock'" >&2; return 1; }
  cp -p "$index" "$lock" || { rm -f "$lock"; return 1; }
  GIT_INDEX_FILE=$lock git merge "$@"; merged=$?
  mv -f "$lock" "$index" && return $merged
}; merge`;

/** Git looks again for itself, under its own lock, so an edit made since `obstacleIn` is safe too. */
export async function fastForward(
  { top, gitFolder }: Folder,
  branch: string,
  from: string,
  to: string,
): Promise<Hold | 'moved' | undefined> {
  const unmoved = async (): Promise<boolean> =>
    (await askGit(top, 'rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD', '--')) ===
    `${from}\nrefs/heads/${branch}\n--`;
  if (!(await unmoved())) return 'moved';
  const merge = ['-c', LOCKED_MERGE, 't2a-merge', `${gitFolder}/index`];
  const safely = ['--ff-only', '--no-squash', '--no-overwrite-ignore', '--no-autostash', '--no-verify-signatures'];
  const { ok, stderr } = await tryGit(top, [...merge, '--quiet', ...safely, to], {
    env: { GIT_REFLOG_ACTION: 't2a land' },
  });
  if (ok) return undefined;
  if (!(await unmoved())) return 'moved';
  const files = [...stderr.matchAll(/^\t(.+)$/gm)].map(([, file = '']) => file);
  return files.length ? inTheWay(files) : { reason: 'git_failed', detail: plainLine(stderr, 500) };
}
