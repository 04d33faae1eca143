import { STATUS_NAMES } from '../../base/input/wording.ts';
import type { HeldReason, Task } from '../../base/model.ts';
import { type Hint, hint, type Step, step } from '../../base/text/hint.ts';
import { idList, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

// Why nothing can be landed or reverted.

const INTO = step('', [], { into: phrase('<branch>', '<分支>') });
const NAME_ONE = hint('Name the branch to land on with {0}.', '请用 {0} 指定要合入的分支。', INTO);

export const NO_TARGET = wording(
  'HEAD is detached, so there is no branch to land on.',
  'HEAD 处于分离状态，没有可合入的分支。',
  NAME_ONE,
);

export const unknownTarget = (name: string): Wording =>
  wording(
    `The target branch ${plainLine(name)} is not in this repository.`,
    `本仓库中没有目标分支 ${plainLine(name)}。`,
    NAME_ONE,
  );

export const badTarget = (name: string): Wording =>
  wording(`"${plainLine(name)}" cannot be a branch to land on.`, `“${plainLine(name)}” 不能作为合入的分支。`, NAME_ONE);

export const noUpstream = (name: string): Wording =>
  wording(
    `--push needs a remote, and ${name} has no upstream.`,
    `--push 需要远程仓库，但 ${name} 没有上游分支。`,
    phrase(`Set one with \`git push -u <remote> ${name}\`.`, `请用 \`git push -u <远程仓库> ${name}\` 设置。`),
  );

const lookAt = (id: number): Hint => hint('See {0}.', '请查看 {0}。', step('task show', [id]));

export function nothingToLand({ id, status, branch, unchanged_at }: Task): Wording {
  if (status !== 'done') {
    return wording(
      `#${id} is in ${status}, and only a done task lands.`,
      `#${id} 处于${STATUS_NAMES[status].zh}状态，只有已完成的任务才能合入。`,
      lookAt(id),
    );
  }
  return wording(
    `#${id} has no accepted work to land.`,
    `#${id} 没有可合入的已接受改动。`,
    branch && unchanged_at === null ? unaccepted(branch) : lookAt(id),
  );
}

export const unaccepted = (branch: string): Phrase =>
  phrase(
    `Nothing on its branch was accepted, so nothing will land. If you want that work, use \`git merge ${branch}\`.`,
    `它的分支上没有被接受的改动，因此不会合入任何内容。如需这些改动，请使用 \`git merge ${branch}\`。`,
  );

export const notLanded = ({ id }: Task): Wording =>
  wording(`#${id} has not landed, so there is nothing to revert.`, `#${id} 尚未合入，没有可撤销的内容。`, lookAt(id));

export const notOnTarget = (id: number, name: string): Wording =>
  wording(
    `The commit that landed #${id} is not on ${name} in this repository.`,
    `合入 #${id} 的提交不在本仓库的 ${name} 上。`,
    hint('Pull {0}, or see {1}.', '请拉取 {0}，或运行 {1} 查看。', name, step('doctor')),
  );

const REVERT_LATER_FIRST = phrase(
  'Nothing was changed. Revert the later work that builds on it first, or add a task that mends it.',
  '未做任何更改。请先撤销建立在它之上的后续改动，或新建一个修复任务。',
);

export const revertConflicts = (id: number, files: string[]): Wording =>
  wording(
    `Reverting #${id} conflicts in ${fileList(files)}.`,
    `撤销 #${id} 时 ${fileList(files)} 有冲突。`,
    REVERT_LATER_FIRST,
  );

export const revertFailsCheck = (id: number, cause: string): Wording =>
  wording(`Without #${id} the check fails: ${cause}`, `撤销 #${id} 后检查失败：${cause}`, REVERT_LATER_FIRST);

export const revertHeld = (id: number, why: Phrase): Wording =>
  wording(`#${id} cannot be reverted now: ${why.en}`, `暂时无法撤销 #${id}：${why.zh}`);

/**
 * A check command that cannot be shown exactly is replaced by a placeholder, because an altered command might check
 * less.
 */
export const checkFlagOf = (line: string | null | undefined): Step['flags'] =>
  line ? { check: plainLine(line, 500) === line.trim() ? line : phrase('<check>', '<检查命令>') } : {};

export const revertNeedsCheck = (id: number, line: string): Wording =>
  wording(
    `#${id} was under a check, so its revert needs one too.`,
    `#${id} 此前需要通过检查，撤销它同样需要。`,
    hint(
      'Add {0}, or --check true to go without.',
      '请加上 {0}；如确实不需要检查，可用 --check true。',
      step('', [], checkFlagOf(line)),
    ),
  );

// Why a task waits, and why it was sent back.

const HELD: Record<HeldReason, (detail: string) => Phrase> = {
  prerequisite: (ids) => phrase(`${ids} must land first`, `${ids} 需要先合入`),
  target_fails: (cause) =>
    phrase(`the check fails on the target even without it: ${cause}`, `即使不含它，目标分支的检查也失败：${cause}`),
  cannot_check: (cause) =>
    cause
      ? phrase(`the check cannot run: ${cause}`, `检查无法运行：${cause}`)
      : phrase('it was under a check, and no --check was given', '它此前需要通过检查，而这次没有给出 --check'),
  in_the_way: (files) =>
    phrase(
      `your changes to ${files} are in the way; commit or move them`,
      `你对 ${files} 的改动造成阻碍，请先提交或移走`,
    ),
  checkout_busy: (folder) => phrase(`a merge or rebase in ${folder} is unfinished`, `${folder} 中有未完成的合并或变基`),
  no_target: (name) =>
    phrase(
      `its target, ${name}, is not in this repository; name another with --into`,
      `本仓库中没有它的目标分支 ${name}，请用 --into 另行指定`,
    ),
  diverged: (name) => phrase(`${name} and its upstream have diverged; pull first`, `${name} 与其上游已分叉，请先拉取`),
  push_failed: (said) =>
    phrase(`the upstream could not be reached or refused: ${said}`, `无法连接上游或被拒绝：${said}`),
  missing: (host) =>
    phrase(`its commit, made on ${host}, is not in this repository`, `它的提交（在 ${host} 上生成）不在本仓库中`),
  git_failed: (said) => phrase(`git failed: ${said}`, `git 出错：${said}`),
  unpushed: (commits) =>
    phrase(
      `${commits} are your own commits and are not pushed, and --push publishes only t2a's; push them yourself first`,
      `${commits} 是你自己的提交且尚未推送，而 --push 只发布 t2a 的提交，请先自行推送`,
    ),
  cannot_sign: (said) => phrase(`the commit could not be signed: ${said}`, `无法为提交签名：${said}`),
  hook_refuses: (said) =>
    phrase(
      `your pre-commit hook fails on the target even without it: ${said}`,
      `即使不含它，你的 pre-commit 钩子在目标分支上也失败：${said}`,
    ),
};

export const whyHeld = (reason: HeldReason, detail: string): Phrase => HELD[reason](plainLine(detail, 500));

export function conflicted(into: string, files: string[], others: number[]): Phrase {
  const tasks = others.length ? ` (${idList(others)})` : '';
  return phrase(
    `It conflicts with ${into}${tasks} in ${fileList(files)}.`,
    `它与 ${into}${tasks} 在 ${fileList(files)} 有冲突。`,
  );
}

export const failedOnTarget = (into: string, cause: string): Phrase =>
  phrase(`The check fails once it is merged with ${into}: ${cause}`, `与 ${into} 合并后检查失败：${cause}`);

export const parkedAfterReturns = (returns: number, cause: string): string =>
  `It could not land ${returns} times. ${cause}`;
