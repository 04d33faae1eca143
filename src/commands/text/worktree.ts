import { type Phrase, phrase, plainLine, shellWord, type Wording, wording } from '../../core/index.ts';

export function notRepository(cwd: string, said: string): Wording {
  return wording(
    phrase(
      `--worktree needs a git checkout, and ${cwd} is not in one that git can use (${plainLine(said, 300)}).`,
      `--worktree 需要 git 工作区，但 ${cwd} 不在 git 可用的工作区中（${plainLine(said, 300)}）。`,
    ),
    phrase('Run it inside your repository, or leave out --worktree.', '请在仓库内运行，或去掉 --worktree。'),
  );
}

export const NO_COMMITS = wording(
  phrase(
    '--worktree starts from HEAD, and this branch has no commits yet.',
    '--worktree 从 HEAD 开始，但当前分支还没有提交。',
  ),
  phrase('Make a first commit, then run it again.', '请先提交一次，再重新运行。'),
);

export const NAME_TAKEN = wording(
  phrase(
    'A branch named t2a keeps git from making task branches, which are named t2a/….',
    '已有名为 t2a 的分支，git 因此无法创建名为 t2a/… 的任务分支。',
  ),
  phrase('Rename it with `git branch -m t2a <new name>`.', '请用 `git branch -m t2a <新名称>` 重命名。'),
);

export function notWorktree(folder: string): Wording {
  return wording(
    phrase(
      `${folder} is no longer this repository's worktree, so nothing was committed.`,
      `${folder} 已不是本仓库的工作树，因此没有提交任何内容。`,
    ),
    phrase('Its files are still there.', '其中的文件仍然保留。'),
  );
}

function thenUnblock(id: number, en: string, zh: string): Phrase {
  return phrase(`${en}, then run \`t2a task unblock ${id}\`.`, `${zh}，然后运行 \`t2a task unblock ${id}\`。`);
}

export function mergeConflict(id: number, folder: string, branch: string, files: readonly string[]): Phrase {
  const named = files.slice(0, 5).map((file) => plainLine(file, 100));
  const list = named.join(', ') + (files.length > named.length ? ` +${files.length - named.length}` : '');
  const merge = `git -C ${shellWord(folder)} merge ${shellWord(branch)}`;
  return thenUnblock(
    id,
    `Merging ${branch} conflicts in ${list}. Which changes should stay? Run \`${merge}\`, resolve and commit there`,
    `合并 ${branch} 时 ${list} 有冲突。应保留哪些改动？请运行 \`${merge}\`，在该目录解决冲突并提交`,
  );
}

export function mergeUnfinished(id: number, folder: string): Phrase {
  return thenUnblock(
    id,
    `A merge in ${folder} is unfinished. Can you resolve it? Commit there`,
    `${folder} 中有未完成的合并。能否先解决？请在该目录提交`,
  );
}

export function branchInUse(id: number, branch: string, folder: string): Phrase {
  return thenUnblock(
    id,
    `${branch} is checked out in ${folder}. Are you finished with it? Switch to another branch there`,
    `${branch} 已在 ${folder} 检出。是否已用完？请在该目录切换到其他分支`,
  );
}

export function noBranch(id: number): Wording {
  return wording(
    phrase(`#${id} has no branch, so it has no diff.`, `#${id} 没有分支，因此没有改动可看。`),
    phrase(
      'A task gets a branch when `t2a run --worktree` takes it.',
      '任务由 `t2a run --worktree` 领取后才会有分支。',
    ),
  );
}

export function noChanges(branch: string): Phrase {
  const name = plainLine(branch);
  return phrase(`${name} has no committed changes of its own.`, `${name} 还没有提交自己的改动。`);
}
