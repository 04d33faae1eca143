import { idList, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';
import type { Flagged, Risk } from './staging.ts';

// Why a repository cannot be used.

export const gitTooOld = (found: string, needed: string): Wording =>
  wording(
    `Worktrees and landing need git ${needed} or later, and this is git ${found}.`,
    `工作树和合入需要 git ${needed} 或更高版本，当前版本为 ${found}。`,
    phrase('Install a newer git, and put it first on your PATH.', '请安装较新的 git，并将其放在 PATH 的最前面。'),
  );

export const notRepository = (cwd: string, said: string): Wording =>
  wording(
    `Worktrees and landing need a git checkout, and ${cwd} is not in one that git can use (${plainLine(said, 300)}).`,
    `工作树和合入需要 git 工作区，但 ${cwd} 不在 git 可用的工作区中（${plainLine(said, 300)}）。`,
    phrase('Run it inside your repository.', '请在仓库内运行。'),
  );

export const NO_COMMITS = wording(
  'Tasks start from a commit, and this branch has no commits yet.',
  '任务需要从某个提交开始，但当前分支还没有提交。',
  phrase(
    'Make a first commit, then run it again. Or add --no-worktree, to work in this folder.',
    '请先提交一次，再重新运行；或加上 --no-worktree，直接在此目录中工作。',
  ),
);

export const NAME_TAKEN = wording(
  'A branch named t2a keeps git from making task branches, which are named t2a/….',
  '已有名为 t2a 的分支，git 因此无法创建名为 t2a/… 的任务分支。',
  phrase('Rename it with `git branch -m t2a <new name>`.', '请用 `git branch -m t2a <新名称>` 重命名。'),
);

export const stateInsideCheckout = (folder: string): Wording =>
  wording(
    `Tasks' clones would go to ${folder}, which is inside this checkout.`,
    `任务的克隆将放在 ${folder}，但它位于当前工作区之内。`,
    phrase('Set XDG_STATE_HOME to a folder outside it.', '请把 XDG_STATE_HOME 设为工作区之外的目录。'),
  );

// Faults in one task's worktree.

export const branchMoved = (branch: string, ref: string): Wording =>
  wording(
    `${branch} was changed while its folder was in use, in a way that conflicts. The folder's work is kept at ${ref}.`,
    `${branch} 在其目录使用期间被修改，且与目录中的改动冲突。目录中的改动保存在 ${ref}。`,
    phrase('Merge that into the branch if you want it.', '如有需要，请将其合并到该分支。'),
  );

export const branchInUse = (branch: string, folder: string): Wording =>
  wording(
    `${branch} is checked out in ${folder}.`,
    `${branch} 已在 ${folder} 检出。`,
    phrase('Switch to another branch there.', '请在该目录切换到其他分支。'),
  );

// Why an attempt has failed, whatever its command reported.

function keptAt(ref: string | undefined, en: string, zh: string): Phrase {
  if (!ref) return phrase(en, zh);
  return phrase(
    `${en} Its commits stay on the branch, and the rest is kept at ${ref}.`,
    `${zh}已有提交仍在分支上，其余内容保存在 ${ref}。`,
  );
}

export const FOLDER_DELETED = phrase(
  "The task's folder was deleted while the command ran, and this run's work with it.",
  '任务目录在命令运行期间被删除，本次运行的改动也随之丢失。',
);

export const leftUnfinished = (operation: string, ref: string | undefined): Phrase =>
  keptAt(ref, `The command left a git ${operation} unfinished.`, `命令留下了未完成的 git ${operation}。`);

export const leftMarkers = (files: string[], ref: string | undefined): Phrase =>
  keptAt(
    ref,
    `The command left conflict markers in ${fileList(files)}.`,
    `命令在 ${fileList(files)} 中留下了冲突标记。`,
  );

export const committedMarkers = (files: string[]): Phrase =>
  phrase(
    `The branch has conflict markers in ${fileList(files)}. Remove them. If a file needs such lines, set its conflict-marker-size in .gitattributes.`,
    `分支上的 ${fileList(files)} 含有冲突标记，请将其删除。如果文件确实需要这样的行，请在 .gitattributes 中为它设置 conflict-marker-size。`,
  );

export const strayed = (ref: string | undefined): Phrase =>
  keptAt(
    ref,
    "The command worked on another branch, which conflicts with the task's.",
    '命令在另一个分支上工作，而它与任务分支冲突。',
  );

export const mergeUnfinished = (name: string, ref: string | undefined): Phrase =>
  keptAt(
    ref,
    `The command abandoned the merge of ${name} instead of resolving it.`,
    `命令放弃了对 ${name} 的合并，而没有解决冲突。`,
  );

// What a reviewer or an agent should know.

const RISKS: Record<Risk, Phrase> = {
  ignored_link: phrase('a link for an ignored folder', '指向被忽略文件夹的链接'),
  link: phrase('a link that leads out of the repository', '指向仓库之外的链接'),
  secret: phrase('it may hold a secret', '可能含有机密'),
  copy: phrase('an untracked file that was copied from your checkout', '从你的工作区复制的未跟踪文件'),
  setup: phrase('the setup wrote part of it', '其中一部分由准备步骤写入'),
  packages: phrase('installed packages that nothing ignores', '未被忽略的已安装软件包'),
  large: phrase('over 10 MB', '超过 10 MB'),
  name: phrase('its name is not UTF-8', '文件名不是 UTF-8 编码'),
  repository: phrase(
    'work in a submodule or nested repository cannot travel on the branch',
    '子模块或嵌套仓库中的改动无法随分支传递',
  ),
};

export function flagged(all: Flagged[], folder: string): Phrase {
  const lines = Object.entries(RISKS).flatMap(([risk, why]) =>
    [false, true].flatMap((committed) => {
      const files = fileList([
        ...new Set(all.filter((one) => one.risk === risk && one.committed === committed).map(({ file }) => file)),
      ]);
      if (!files) return [];
      if (risk === 'setup')
        return phrase(`The command changed ${files} (${why.en}).`, `命令修改了 ${files}（${why.zh}）。`);
      return committed
        ? phrase(`The command itself committed ${files} (${why.en}).`, `命令自行提交了 ${files}（${why.zh}）。`)
        : phrase(
            `Left out of the commit: ${files} (${why.en}). It is still in ${folder}.`,
            `未提交：${files}（${why.zh}）。它仍在 ${folder} 中。`,
          );
    }),
  );
  return phrase(lines.map(({ en }) => en).join('\n'), lines.map(({ zh }) => zh).join('\n'));
}

export const keptOutput = (files: string[], folder: string): Phrase =>
  phrase(
    `Git ignores ${fileList(files)}, so it does not land. It is kept in ${folder}.`,
    `${fileList(files)} 被 git 忽略，不会合入，已保留在 ${folder} 中。`,
  );

export const workMissing = (id: number, missing: number[]): Phrase =>
  phrase(
    `Warning: #${id} may lack the work of ${idList(missing)}, whose commits are not in this repository. Fetch or merge that work if it was done elsewhere.`,
    `警告：本仓库没有 ${idList(missing)} 的提交，#${id} 可能缺少相应的改动。如果是在别处完成的，请先拉取或合并。`,
  );

export const submodulesFailed = (said: string): Phrase =>
  phrase(
    `Warning: the submodules could not be updated: ${plainLine(said, 500)}`,
    `警告：无法更新子模块：${plainLine(said, 500)}`,
  );

// Why a person's folder cannot be handed in yet.

const FINISH_FIRST = phrase('Then try again. Your edits are still there.', '然后重试。你的改动仍在其中。');

export const finishOperation = (operation: string, folder: string): Wording =>
  wording(
    `Finish or abort the git ${operation} that is under way in ${folder}.`,
    `请先完成或中止 ${folder} 中正在进行的 git ${operation}。`,
    FINISH_FIRST,
  );

export const resolveMarkers = (files: string[], folder: string): Wording =>
  wording(
    `Resolve the conflict markers in ${fileList(files)}, in ${folder}.`,
    `请先解决 ${folder} 中 ${fileList(files)} 的冲突标记。`,
    FINISH_FIRST,
  );

export const requestConflicts = (files: string[]): Phrase =>
  phrase(
    `People have added commits to the pull request that conflict with this work. Resolve the conflict markers in ${fileList(files)}, and keep what they meant.`,
    `有人向拉取请求追加了与本改动冲突的提交。请解决 ${fileList(files)} 中的冲突标记，并保留他们的意图。`,
  );
