import {
  counted,
  fileList,
  hint,
  idList,
  type LandResult,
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
};
export const WOULD = {
  landed: phrase('would land', '可合入'),
  returned: phrase('would return', '将退回'),
  held: phrase('would wait', '将暂缓'),
};

export function whyReturned({ reason, detail, with: others }: LandResult['returned'][number]): Phrase {
  if (reason === 'check') return phrase(`the check fails after merging: ${detail}`, `合并后检查失败：${detail}`);
  if (others.length === 0) return phrase(`conflicts in ${detail}`, `${detail} 有冲突`);
  return phrase(`conflicts with ${idList(others)} in ${detail}`, `与 ${idList(others)} 在 ${detail} 有冲突`);
}

export function landed({ into, landed: { length } }: LandResult, dryRun: boolean): Phrase {
  const [tasks, branch] = [counted(length, 'task'), plainLine(into)];
  if (length === 0) return phrase('Nothing waits to land.', '没有等待合入的任务。');
  return dryRun
    ? phrase(
        `${tasks} would merge cleanly into ${branch}. No check was run.`,
        `${length} 个任务可以顺利合并到 ${branch}，未运行检查。`,
      )
    : phrase(`Landed ${tasks} on ${branch}.`, `已将 ${length} 个任务合入 ${branch}。`);
}

export function notAllLanded({ landed: arrived, returned, held }: LandResult, dryRun: boolean): Wording {
  const [good, back, waits] = [arrived.length, returned.length, held.length];
  if (dryRun)
    return wording(
      `${good} would land, ${back} would be returned, ${waits} would wait.`,
      `${good} 个可合入，${back} 个将退回，${waits} 个将暂缓。`,
    );
  const next =
    back > 0
      ? hint(
          'An agent gets a returned task next: {0}.',
          '退回的任务会优先交给智能体：{0}。',
          step('run', [], { land: true }),
        )
      : hint('Clear the way, then run {0} again.', '排除阻碍后，请再次运行 {0}。', step('land'));
  return wording(
    `${good} landed, ${back} returned, ${waits} held.`,
    `${good} 个已合入，${back} 个已退回，${waits} 个暂缓。`,
    next,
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

export const reverted = ({ id, title, revert_commit }: Reverted): Phrase =>
  phrase(
    `Reverted #${id} ${plainLine(title, 200)} in ${revert_commit.slice(0, 8)}, and reopened it.`,
    `已在 ${revert_commit.slice(0, 8)} 中撤销 #${id} ${plainLine(title, 200)}，并重新打开该任务。`,
  );

export const landedOnTop = (ids: number[]): Phrase =>
  phrase(
    `These build on it, and are still on the target: ${idList(ids, 20)}.`,
    `以下任务建立在它之上，且仍在目标分支上：${idList(ids, 20)}。`,
  );

export const outOfRange = (flag: string, least: string, most: string): Wording =>
  wording(`${flag} must be between ${least} and ${most}.`, `${flag} 必须介于 ${least} 和 ${most} 之间。`);

export const EMPTY_CHECK = wording(
  '--check is empty, and would pass every task.',
  '--check 为空，这会让所有任务都通过检查。',
  phrase('Give it a shell line, such as --check "npm test".', '请给出一行 shell 命令，例如 --check "npm test"。'),
);
