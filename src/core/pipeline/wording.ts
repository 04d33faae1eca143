import type { Hint, Step } from '../base/text/hint.ts';
import { hint, step } from '../base/text/hint.ts';
import type { Phrase, Wording } from '../base/text/phrase.ts';
import { idList, phrase, wording } from '../base/text/phrase.ts';
import { plainLine } from '../base/text/plain.ts';
import { span } from '../base/text/time.ts';
import { checkFlagOf } from '../board/queue/wording.ts';
import { dollars } from '../board/runs/fleet/wording.ts';
import { flagNameOf } from '../store/workspace/run-settings.ts';
import type { LandFlags } from './landing/options.ts';
import type { LandResult } from './landing/result.ts';

export const NO_COMMAND = wording(
  '`t2a run` needs the command that works on a task.',
  '`t2a run` 需要一条用来处理任务的命令。',
  hint(
    'Choose one with {0}. Or name an agent, as in {1}, or put a command after --.',
    '可用 {0} 选择；也可以指定智能体，例如 {1}，或把命令写在 -- 之后。',
    step('init'),
    step('run', [], { with: 'claude' }),
  ),
);

export const exited = (how: number | string): Phrase =>
  typeof how === 'number'
    ? phrase(`exited with code ${how}`, `以退出码 ${how} 结束`)
    : phrase(`was ended by ${how}`, `被 ${how} 终止`);
export const timedOut = (ms: number): Phrase => phrase(`timed out after ${span(ms).en}`, `在 ${span(ms).zh}后超时`);
export const wasSilent = (ms: number): Phrase =>
  phrase(`showed no sign of life for ${span(ms).en}`, `已有 ${span(ms).zh}没有任何动静`);
const ended = (en: string, zh: string, cause: string): Phrase =>
  cause ? phrase(`${en}: ${cause}`, `${zh}：${cause}`) : phrase(`${en}.`, `${zh}。`);
export const commandFailed = (how: Phrase, cause: string): Phrase =>
  ended(`The command ${how.en}`, `命令${how.zh}`, cause);
export const checkFailed = (how: Phrase, cause: string): Phrase => ended(`The check ${how.en}`, `检查${how.zh}`, cause);
export const setupFailedOnWork =
  (line: string) =>
  (how: Phrase, cause: string): Phrase =>
    ended(`The setup (${plainLine(line, 200)}) ${how.en}`, `准备步骤（${plainLine(line, 200)}）${how.zh}`, cause);
export const checkFailedBefore = (how: Phrase, cause: string): Phrase =>
  ended(
    `The check ${how.en}, and fails without this task's work too`,
    `检查${how.zh}，且不含本任务的改动时同样失败`,
    cause,
  );
export const rateLimited = (cause: string): Phrase =>
  ended('Rate limited, so no attempt was charged', '受到速率限制，未计入尝试次数', cause);
export const RUNNER_STOPPED = phrase('The runner was stopped.', '运行器已停止。');

export const interrupted = (signal: string): Wording =>
  wording(`Stopped by ${signal}; unfinished tasks were released.`, `已被 ${signal} 停止，未完成的任务已释放。`);

const seeOutput = (id: number | undefined): Hint =>
  hint('See why with {0}.', '可用 {0} 查看原因。', step('task output', [id ?? phrase('<id>', '<编号>')]));

export const gaveUp = (ids: number[]): Wording =>
  wording(
    `Stopped, because ${idList(ids)} failed one after another: the fault is probably not in the tasks.`,
    `${idList(ids)} 接连失败，问题可能不在任务本身，已停止运行。`,
    seeOutput(ids.at(-1)),
  );

export const allEmpty = (ids: number[]): Wording =>
  wording(
    `Stopped, because the runs of ${idList(ids)} did no work and gave no report: the fault is probably not in the tasks.`,
    `${idList(ids)} 的运行接连没有成果，也没有报告，问题可能不在任务本身，已停止运行。`,
    seeOutput(ids.at(-1)),
  );

export const leftBlocked = (ids: number[]): Wording =>
  wording(`Blocked by failures: ${idList(ids)}.`, `因失败而阻塞：${idList(ids)}。`, seeOutput(ids[0]));

export const leftHeld = (ids: number[], flags: Step['flags']): Wording =>
  wording(
    `Done, but not landed: ${idList(ids)}.`,
    `已完成但未合入：${idList(ids)}。`,
    hint(
      '{0} says why. Clear the way, then run {1}.',
      '可用 {0} 查看原因。排除阻碍后，请运行 {1}。',
      step('status'),
      step('land', [], flags),
    ),
  );

export const badBudget = (value: string): Wording =>
  wording(
    `--budget must be an amount of US dollars above 0, not "${plainLine(value, 40)}".`,
    `--budget 必须是大于 0 的美元金额，而不是“${plainLine(value, 40)}”。`,
    phrase('Write it like 25 or 2.50.', '请写成 25 或 2.50 这样的形式。'),
  );

export const OVER_BUDGET = phrase(
  'It reached its share of --budget. The work so far is kept, and no attempt was charged.',
  '已用完它在 --budget 中的份额。已有的改动会保留，未计入尝试次数。',
);

const ADD_A_CAP = phrase(
  'Add --max-runs or --for, so that the runner is sure to end.',
  '请加上 --max-runs 或 --for，以确保运行器会结束。',
);

export const reportsNoCost = (agent: string): Wording =>
  wording(
    `--budget cannot count ${plainLine(agent, 80)}, which reports no cost.`,
    `${plainLine(agent, 80)} 不报告费用，--budget 无法计入它。`,
    ADD_A_CAP,
  );

export const shareCharged = (id: number, usd: number): Phrase =>
  phrase(
    `The agent of #${id} ended before it reported its cost, so its share of ${dollars(usd)} counts against --budget.`,
    `#${id} 的智能体在报告费用之前就结束了，因此把它的份额 ${dollars(usd)} 计入 --budget。`,
  );

export const gaveNoCost = (id: number): Wording =>
  wording(
    `Stopped, because the agent of #${id} did not report all that it cost, so --budget cannot be kept.`,
    `#${id} 的智能体没有报告全部费用，无法遵守 --budget，已停止运行。`,
    ADD_A_CAP,
  );

export const needsWorktree = (flag: string): Wording =>
  wording(
    `--${flag} applies only to work in worktrees.`,
    `--${flag} 仅适用于在工作树中进行的任务。`,
    phrase('Add --worktree or --land.', '请加上 --worktree 或 --land。'),
  );

export const setupFailed = (line: string, cause: string): Wording =>
  wording(
    `The setup (${plainLine(line, 200)}) failed${cause ? `: ${cause}` : '.'}`,
    `准备步骤（${plainLine(line, 200)}）失败${cause ? `：${cause}` : '。'}`,
    phrase(
      'It must succeed in a fresh clone. Give another with --setup, or none with --no-setup. No attempt was charged.',
      '它必须能在全新的克隆中成功运行。可用 --setup 另行指定，或用 --no-setup 关闭。未计入尝试次数。',
    ),
  );

export const setupBrokenByWork = (line: string, cause: string): Phrase =>
  phrase(
    `The setup (${plainLine(line, 200)}) fails with this task's changes, so dependencies may be missing${cause ? `: ${cause}` : '.'}`,
    `包含本任务的改动时，准备步骤（${plainLine(line, 200)}）失败，依赖可能不完整${cause ? `：${cause}` : '。'}`,
  );

export const teardownFailed = (cause: string): Phrase =>
  phrase(`--teardown failed: ${cause}`, `--teardown 失败：${cause}`);

export const nothingWillLand = (why: Phrase): Phrase =>
  phrase(`Nothing will land for now: ${why.en}`, `暂时无法合入：${why.zh}`);

export const checkoutInUse = (root: string): Wording =>
  wording(
    `Another runner's agents are already working in ${plainLine(root)}.`,
    `另一个运行器的智能体已在 ${plainLine(root)} 中工作。`,
    phrase(
      'Add --worktree to give each task a folder of its own, or --no-worktree to share this one.',
      '请加上 --worktree 让每个任务使用自己的目录，或加上 --no-worktree 共用此目录。',
    ),
  );

export const alreadyLanded = (commit: string): Phrase =>
  phrase(
    `Its work had already landed, as ${commit.slice(0, 12)}.`,
    `它的改动此前已经合入，提交为 ${commit.slice(0, 12)}。`,
  );

export const worktreeFault = (id: number, { message, hint: advice }: Wording): Hint =>
  hint(
    'Its worktree cannot be used. {0} {1} Can you mend that? Then run {2}.',
    '它的工作树无法使用。{0}{1}能否先修复？然后运行 {2}。',
    message,
    advice ?? '',
    step('task unblock', [id]),
  );

export const WITH_MESSAGE = phrase('to run again with a new message', '将带着新消息重新运行');

export const CHANGED_NOTHING = phrase('the agent changed no file', '智能体没有改动任何文件');

export const outOfRange = (flag: string, least: string, most: string): Wording =>
  wording(`${flag} must be between ${least} and ${most}.`, `${flag} 必须介于 ${least} 和 ${most} 之间。`);

export const EMPTY_CHECK = wording(
  '--check is empty, and would pass every task.',
  '--check 为空，这会让所有任务都通过检查。',
  phrase('Give it a shell line, such as --check "npm test".', '请给出一行 shell 命令，例如 --check "npm test"。'),
);

/** A suggested command repeats the landing flags, because without them it would land in another way, or on another branch. */
export function landingFlags(
  { into, check, setup, teardown, squash, push, keep, pr, autoMerge, off = [] }: Omit<LandFlags, 'batch'>,
  held: LandResult['held'],
): Step['flags'] {
  const flags = {
    into,
    check,
    setup,
    'no-setup': setup === '',
    teardown,
    'no-squash': squash === false,
    push,
    keep,
    pr,
    'auto-merge': autoMerge,
    ...Object.fromEntries(off.map((name) => [`no-${flagNameOf(name)}`, true as const])),
  };
  const given = Object.entries(flags).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
  return { ...checkFlagOf(held.find((one) => one.check)?.check), ...Object.fromEntries(given) };
}

export const WITH_MESSAGE_IN_FULL = phrase(
  'to run again with a new message; the work so far is kept',
  '将带着新消息重新运行，已有的改动会保留',
);

export const DID_NOTHING = phrase(
  'This run changed no file, and did not report the task as done.',
  '本次运行没有修改任何文件，也没有报告任务已完成。',
);

export const pinnedElsewhere = (id: number, labels: string[], agents: string[]): Phrase =>
  phrase(
    `#${id} is left for another runner: it has the label ${plainLine(labels.join(', '), 200)}, and this runner has ${plainLine(agents.join(', '), 200)}. Add that agent to --with, or remove the label.`,
    `#${id} 留给其他运行器：它带有标签 ${plainLine(labels.join('、'), 200)}，而本运行器只有 ${plainLine(agents.join('、'), 200)}。请把该智能体加入 --with，或去掉这个标签。`,
  );

export const noAgentLeft = (agents: string[], cause: string): Wording =>
  wording(
    `There is no credit left for ${plainLine(agents.join(', '), 200)}: ${cause}`,
    `${plainLine(agents.join('、'), 200)} 的余额已用完：${cause}`,
    phrase(
      'No task was charged an attempt for it. Add credit or name another agent, and run again.',
      '没有任务因此被计入尝试次数。请充值或改用其他智能体，然后重新运行。',
    ),
  );

export const AUTO_MERGE_NEEDS_PR = wording(
  '--auto-merge applies only to pull requests.',
  '--auto-merge 只适用于拉取请求。',
  phrase('Add --pr.', '请加上 --pr。'),
);
