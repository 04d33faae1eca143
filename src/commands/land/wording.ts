import type { LandFlags } from '../../core/index.ts';
import {
  counted,
  fileList,
  type Hint,
  hint,
  idList,
  type LandResult,
  landingFlags,
  type Phrase,
  phrase,
  plainLine,
  type Reverted,
  step,
  type Wording,
  wording,
} from '../../core/index.ts';

export const OUTCOMES = {
  landed: phrase('landed', '已合入'),
  returned: phrase('returned', '已退回'),
  held: phrase('held', '暂缓'),
  proposed: phrase('proposed', '已提交拉取请求'),
};
export const UPDATED = phrase('updated', '已更新拉取请求');
export const WOULD = {
  landed: phrase('would land', '可合入'),
  returned: phrase('would be returned', '将退回'),
  held: phrase('would be held', '将暂缓'),
  proposed: phrase('would be proposed', '将提交拉取请求'),
};

export const ifApproved = ({ en, zh }: Phrase): Phrase => phrase(`if approved, ${en}`, `如获批准，${zh}`);

export function whyReturned({ reason, detail, with: others, blocked }: LandResult['returned'][number]): Phrase {
  const cause = plainLine(detail, 500);
  if (reason === 'closed')
    return phrase('its pull request was closed unmerged, so it is now blocked', '拉取请求未合并就被关闭，已阻塞');
  let why = phrase(`conflicts in ${cause}`, `${cause} 有冲突`);
  if (reason === 'check') why = phrase(`the check fails after merging: ${cause}`, `合并后检查失败：${cause}`);
  else if (reason === 'ci') why = phrase(`CI failed: ${cause}`, `CI 失败：${cause}`);
  else if (reason === 'review') why = phrase(`${cause} asked for changes`, `${cause} 要求修改`);
  else if (reason === 'hook')
    why = phrase(`a git hook refused its commit: ${cause}`, `git 钩子拒绝了它的提交：${cause}`);
  else if (others.length > 0)
    why = phrase(`conflicts with ${idList(others)} in ${cause}`, `与 ${idList(others)} 在 ${cause} 有冲突`);
  return blocked ? phrase(`${why.en} (returned too often, so now blocked)`, `${why.zh}（退回次数过多，已阻塞）`) : why;
}

/** `targets` are the branches that the tasks went to. */
export function landed(count: number, targets: string[], dryRun: boolean): Phrase {
  const [tasks, branches] = [counted(count, 'task'), fileList(targets)];
  if (count === 0) return phrase('Nothing waits to land.', '没有等待合入的任务。');
  if (targets.length === 0) return phrase(`${tasks} had already landed.`, `${count} 个任务此前已经合入。`);
  return dryRun
    ? phrase(
        `${tasks} would merge cleanly into ${branches}. No check was run.`,
        `${count} 个任务可以顺利合并到 ${branches}，未运行检查。`,
      )
    : phrase(`Landed ${tasks} on ${branches}.`, `已将 ${count} 个任务合入 ${branches}。`);
}

export function proposed({ landed, proposed = [], requests = [] }: LandResult, dryRun: boolean): Phrase {
  if (dryRun)
    return phrase(
      `${counted(proposed.length, 'task')} would be proposed. No check was run.`,
      `${proposed.length} 个任务将提交拉取请求，未运行检查。`,
    );
  if (proposed.length + landed.length > 0)
    return phrase(
      `${proposed.length} proposed, ${landed.length} landed.`,
      `${proposed.length} 个已提交拉取请求，${landed.length} 个已合入。`,
    );
  return requests.length > 0
    ? phrase('Nothing new to propose, and no task has landed.', '没有新的改动可提交，也没有任务合入。')
    : phrase(
        'Nothing waits to be proposed, and no pull request is open.',
        '没有等待提交的任务，也没有未合并的拉取请求。',
      );
}

export const FOLLOW_REQUESTS = hint(
  'A task lands when its request is merged. Run this again to look, or follow the requests with {0}.',
  '拉取请求合并后任务才算合入。可再次运行以查看，或用 {0} 持续跟进。',
  step('run', ['--', phrase('<agent>', '<智能体>')], { pr: true, watch: true }),
);

function afterFailure({ returned, held }: LandResult, flags: LandFlags): Hint {
  const [first] = returned;
  const lacking = held.find(({ check }) => check !== undefined);
  if (lacking)
    return hint(
      'Run {0}. To land with no check, give --check true.',
      '请运行 {0}。如确实不需要检查，可用 --check true。',
      step('land', flags.ids ?? [], landingFlags(flags, held)),
    );
  if (!first) return phrase('Remove the cause, then run the same command again.', '排除原因后，请再次运行同一命令。');
  if (returned.every(({ blocked }) => blocked))
    return hint(
      'A person must decide what comes next: see {0}.',
      '需要有人决定下一步，请查看 {0}。',
      step('task show', [first.id]),
    );
  return hint(
    'A returned task is back in todo. To have an agent mend it, run {0}.',
    '退回的任务已回到待办。要让智能体修复它，请运行 {0}。',
    step('run', ['--', phrase('<agent>', '<智能体>')], {
      ...(!flags.pr && { land: true }),
      ...landingFlags(flags, held),
    }),
  );
}

export function notAllLanded(result: LandResult, flags: LandFlags & { dryRun: boolean }): Wording {
  const [good, back, waits] = [result.landed.length, result.returned.length, result.held.length];
  if (flags.dryRun)
    return wording(
      `${good} would land, ${back} would be returned, ${waits} would be held. Nothing was changed, and no check was run.`,
      `${good} 个可合入，${back} 个将退回，${waits} 个将暂缓。未做任何更改，也未运行检查。`,
    );
  const sent = result.proposed?.length;
  return wording(
    `${sent === undefined ? '' : `${sent} proposed, `}${good} landed, ${back} returned, ${waits} held.`,
    `${sent === undefined ? '' : `${sent} 个已提交拉取请求，`}${good} 个已合入，${back} 个已退回，${waits} 个暂缓。`,
    afterFailure(result, flags),
  );
}

export const ANOTHER_LANDER = phrase(
  'Waiting for another lander in this repository to finish.',
  '正在等待本仓库中的另一个合入进程结束。',
);

export const UNCHECKED = phrase(
  'No check was run. Next time, give one with --check "npm test" or the like.',
  '未运行任何检查。下次可用 --check "npm test" 之类的参数指定。',
);

export const stayed = (branches: string[]): Phrase =>
  phrase(
    `Kept, because the branch or its worktree holds something that did not land: ${fileList(branches)}.`,
    `以下分支或其工作树中有未合入的内容，因此予以保留：${fileList(branches)}。`,
  );

export const interrupted = (signal: string): Wording =>
  wording(`Stopped by ${signal}. What had not landed still waits.`, `已被 ${signal} 停止，尚未合入的任务仍在等待。`);

export const reverted = ({ id, title, revert_commit, pr_url, pull_request }: Reverted): Phrase =>
  pull_request?.state === 'open' && pull_request.revert_reason !== null
    ? phrase(
        `Proposed to revert #${id} ${plainLine(title, 200)}. It reopens once ${plainLine(pr_url ?? '')} is merged.`,
        `已提议撤销 #${id} ${plainLine(title, 200)}。${plainLine(pr_url ?? '')} 合并后，它将重新打开。`,
      )
    : phrase(
        `Reverted and reopened #${id} ${plainLine(title, 200)} (commit ${revert_commit.slice(0, 8)})`,
        `已撤销并重新打开 #${id} ${plainLine(title, 200)}（提交 ${revert_commit.slice(0, 8)}）`,
      );

export const landedOnTop = (ids: number[]): Phrase =>
  phrase(
    `Tasks that build on it have landed, and were not reverted: ${idList(ids, 20)}.`,
    `以下任务建立在它之上，已经合入且未被撤销：${idList(ids, 20)}。`,
  );

export const STARTS_NOTHING = hint(
  'A dry run starts no agent. It shows what {0} would do, even if this run is not set to land. {1} lists the ready tasks.',
  '试运行不会启动智能体。即使本次运行未设为合入，它也会显示 {0} 将做什么。{1} 可列出就绪的任务。',
  step('land'),
  step('task ready'),
);

export const setupFound = (line: string): Phrase =>
  phrase(`Setup, from the project's files: ${plainLine(line)}`, `准备步骤（取自项目文件）：${plainLine(line)}`);

export const checkRemembered = (line: string): Phrase =>
  phrase(`Check, as you last gave it here: ${plainLine(line)}`, `检查（沿用你上次在此给出的）：${plainLine(line)}`);

export const flaked = (id: number, cause: string): Phrase =>
  phrase(
    `The check of #${id} failed, and then passed unchanged: ${plainLine(cause)}`,
    `#${id} 的检查先失败，未作改动后又通过：${plainLine(cause)}`,
  );
