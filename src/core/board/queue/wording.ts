import { STATUS_NAMES } from '../../base/input/wording.ts';
import type { HeldReason, Task } from '../../base/model.ts';
import { type Hint, hint, type Step, step } from '../../base/text/hint.ts';
import { idList, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { fileList, plainLine, shellWord } from '../../base/text/plain.ts';
import { span } from '../../base/text/time.ts';
import type { PushRefusal } from '../../git/remote.ts';
import { goesByRequest } from './state.ts';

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

export function pushRefused(name: string, refusal: PushRefusal): Wording {
  const branch = plainLine(name);
  const setUpstream = phrase(
    `Push it once yourself, with \`git push -u <remote> ${shellWord(branch)}\`.`,
    `请先自行推送一次：\`git push -u <远程仓库> ${shellWord(branch)}\`。`,
  );
  const lead = (en: string, zh: string, advice: Phrase): Wording =>
    wording(
      `--push goes where \`git push\` would, and that would refuse: ${en}.`,
      `--push 与 \`git push\` 的去向相同，而后者会拒绝：${zh}。`,
      advice,
    );
  if (refusal.refused === 'other_upstream') {
    const upstream = plainLine(`${refusal.upstream.remote}/${refusal.upstream.branch}`);
    return lead(
      `${branch} tracks ${upstream}, which is not where it is pushed`,
      `${branch} 跟踪的是 ${upstream}，与推送目标不一致`,
      setUpstream,
    );
  }
  if (refusal.refused === 'not_configured')
    return lead(
      `your settings push ${branch} nowhere`,
      `按你的设置，${branch} 没有推送目标`,
      phrase(
        'See push.default and remote.<name>.push in your git config.',
        '请查看 git 配置中的 push.default 和 remote.<名称>.push。',
      ),
    );
  return refusal.refused === 'no_remote'
    ? lead(`${branch} has no remote`, `${branch} 没有远程仓库`, setUpstream)
    : lead(`${branch} has no upstream`, `${branch} 没有上游分支`, setUpstream);
}

const lookAt = (id: number): Hint => hint('See {0}.', '请查看 {0}。', step('task show', [id]));

export function nothingToLand({ id, status, branch, unchanged_at, landing, pr_url }: Task): Wording {
  if (landing === 'proposed')
    return wording(
      `#${id} lands when its pull request is merged: ${plainLine(pr_url ?? '')}`,
      `#${id} 将在其拉取请求合并后合入：${plainLine(pr_url ?? '')}`,
      hint('To see whether it has been, run {0}.', '要查看是否已合并，请运行 {0}。', step('land', [id], { pr: true })),
    );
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

export const revertRefusedByHook = (id: number, cause: string): Wording =>
  wording(`A git hook refused the commit that reverts #${id}: ${cause}`, `git 钩子拒绝了撤销 #${id} 的提交：${cause}`);

export const revertHeld = (id: number, why: Phrase): Wording =>
  wording(`#${id} cannot be reverted now: ${why.en}`, `暂时无法撤销 #${id}：${why.zh}`);

/**
 * A check command that cannot be shown exactly is replaced by a placeholder, because an altered command might check
 * less.
 */
export const checkFlagOf = (line: string | null | undefined): Step['flags'] =>
  line ? { check: plainLine(line, 500) === line.trim() ? line : phrase('<check>', '<检查命令>') } : {};

export const prFlagOf = (task: Task): Step['flags'] => (goesByRequest(task) ? { pr: true } : {});

export const revertNeedsRequest = (id: number): Wording =>
  wording(
    `#${id} landed through a pull request.`,
    `#${id} 是通过拉取请求合入的。`,
    phrase(
      'Add --pr to propose its revert, or --no-pr to commit that directly.',
      '请加上 --pr 以拉取请求的方式撤销，或加上 --no-pr 直接提交。',
    ),
  );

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
      `push your own commits first, as --push publishes only t2a's: ${commits}`,
      `请先推送你自己的提交，--push 只发布 t2a 的提交：${commits}`,
    ),
  cannot_sign: (said) =>
    said
      ? phrase(`the commit could not be signed: ${said}`, `无法为提交签名：${said}`)
      : phrase('the signer did not answer; unlock your key', '签名程序没有响应，请先解锁密钥'),
  hook_refuses: (said) => phrase(`one of your git hooks cannot run: ${said}`, `你的某个 git 钩子无法运行：${said}`),
  turn: (ids) =>
    phrase(
      `${ids} is settling a conflict in the same file, and lands first`,
      `${ids} 正在解决同一文件中的冲突，需先合入`,
    ),
  pull_request: (url) =>
    url === ''
      ? phrase(
          'it was done under --pr; give --pr to propose it, or --no-pr to land it directly',
          '它是在 --pr 下完成的；请用 --pr 提交拉取请求，或用 --no-pr 直接合入',
        )
      : phrase(
          `its pull request ${url} is open; add to it with --pr, or have it merged or closed first`,
          `它的拉取请求 ${url} 尚未关闭；请用 --pr 向其追加，或先合并或关闭它`,
        ),
  github: (said) => phrase(`GitHub refused: ${said}`, `GitHub 拒绝了请求：${said}`),
  target_moving: (name) => phrase(`${name} keeps moving while the check runs`, `检查期间 ${name} 不断变化`),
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

export const refusedByHook = (cause: string): Phrase =>
  phrase(
    `A git hook refused its commit: ${cause}\nIf that is about the message, give another with \`t2a task done --subject\` and \`--result\`.`,
    `git 钩子拒绝了它的提交：${cause}\n如果问题出在提交说明上，请用 \`t2a task done --subject\` 和 \`--result\` 另行给出。`,
  );

export const checkChangedFiles = (files: string[]): Phrase =>
  phrase(`it changes tracked files (${fileList(files)})`, `它修改了受跟踪的文件（${fileList(files)}）`);

export const hookChangedFiles = (files: string[]): Phrase =>
  phrase(
    `it rewrites ${fileList(files)}; make those changes part of the work`,
    `它改写了 ${fileList(files)}，请把这些修改纳入改动`,
  );

export const reformattedByHook = (files: string[]): Phrase =>
  phrase(
    `Your git hook reformatted ${fileList(files)} as it was committed.`,
    `提交时，你的 git 钩子重新格式化了 ${fileList(files)}。`,
  );

export const setupFailedAtLanding = (cause: string): Phrase =>
  phrase(`the setup fails: ${cause}`, `准备步骤失败：${cause}`);

export const stoppedAfter = (ms: number): Phrase =>
  phrase(`it timed out after ${span(ms).en}`, `它在 ${span(ms).zh}后超时`);

export const parkedAfterReturns = (returns: number, cause: string): string =>
  `It could not land ${returns} times. ${cause}`;

export const closedUnmerged = (url: string): string =>
  `Its pull request was closed without being merged: ${url} Should it be tried again, and how?`;

export const noUpstream = (name: string): Wording =>
  wording(
    `A pull request needs its target on a remote, and ${plainLine(name)} is on none.`,
    `拉取请求的目标分支必须在远程仓库上，而 ${plainLine(name)} 不在。`,
    hint('Push it, or name another branch with {0}.', '请先推送它，或用 {0} 指定其他分支。', INTO),
  );

export const requestStaysOpen = (url: string): Phrase =>
  phrase(
    `Its pull request stays open until you close it: ${plainLine(url)}`,
    `它的拉取请求仍未关闭，请自行关闭：${plainLine(url)}`,
  );
