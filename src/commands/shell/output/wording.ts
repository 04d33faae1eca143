/** The wording of `status`, `digest`, `pause`, `why`, `graph` and `stats`. */
import { counted, dollars, type Hint, hint, type Phrase, phrase, step, YOUR_TEXT } from '../../../core/index.ts';

export const ALL_PROJECTS = phrase('All projects', '全部项目');
export const NO_PROJECT = phrase('No project yet', '还没有项目');
export const WORKING = phrase('Working', '进行中');
export const NOBODY_WORKING = phrase('Nobody holds a task.', '没有人持有任务。');
export const NEEDS_YOU = phrase('Needs you', '需要你处理');
export const NOTHING_NEEDS_YOU = phrase('Nothing needs you.', '没有需要你处理的任务。');
export const WAITING_TO_LAND = phrase('Waiting to land', '等待合入');
export const PULL_REQUESTS = phrase('Pull requests', '拉取请求');
export const ready = (count: number): Phrase => phrase(`${count} ready`, `${count} 个就绪`);
export const deferred = (count: number): Phrase => phrase(`${count} deferred`, `${count} 个已推迟`);
export const overdue = (count: number): Phrase => phrase(`${count} overdue`, `${count} 个已逾期`);
export const DUE_FIRST = phrase('Due first', '最先到期');

export const answerWith = (id: number): Hint =>
  hint('Answer with {0}.', '可用 {0} 回答。', step('task unblock', [id], { answer: YOUR_TEXT }));
export const STRANDED = phrase('waits on archived work', '在等待已存档的任务');
export const unstrandWith = (id: number): Hint =>
  hint(`See what #${id} waits on with {0}.`, `可用 {0} 查看 #${id} 在等待什么。`, step('task why', [id]));
export const reviewWith = (id: number): Hint =>
  hint(
    'Read it with {0}, then {1} or {2}.',
    '先用 {0} 查看，再执行 {1} 或 {2}。',
    step('task show', [id]),
    step('task approve', [id]),
    step('task reject', [id], { reason: YOUR_TEXT }),
  );

export const IS_READY = phrase('It is ready to claim.', '该任务已就绪，可以认领。');
export const WAITS_FOR_LANDING = phrase(
  'A runner with --land or --pr starts it only after this work has landed. You can still claim it yourself.',
  '带 --land 或 --pr 的运行器要等以下工作合入后才会开始该任务。你仍可以自己认领。',
);
export const CAN_MOVE_NOW = phrase('What can move now', '现在可以推进');
export const claimWith = (id: number | string): Hint =>
  hint('Claim it with {0}.', '可用 {0} 认领。', step('task claim', [id]));
export const moreInBetween = (count: number, depth: number): Phrase =>
  phrase(`… and ${counted(count, 'more task')}, up to ${depth} deep`, `… 另有 ${count} 个任务，最深 ${depth} 层`);

export const NO_DEPENDENCIES = phrase('No task depends on another.', '任务之间没有依赖关系。');
export const STANDS_ALONE = phrase('It waits on nothing, and holds nothing up.', '它没有前置任务，也没有后续任务。');
export const WAITS_ON = phrase('Waits on', '前置任务');
export const HOLDS_UP = phrase('Holds up', '后续任务');
export const IS_CHILD = phrase('(child)', '（子任务）');
export const IS_PARENT = phrase('(parent)', '（父任务）');
export const SEE_ABOVE = phrase('(see above)', '（见上文）');
export const TREE_LEGEND = phrase('Each task waits on those beneath it.', '每个任务等待其下方的任务。');
export const moreTasks = (count: number): Phrase =>
  phrase(`… ${counted(count, 'more task')}`, `… 另有 ${count} 个任务`);
export const criticalPath = (count: number): Phrase =>
  phrase(`Critical path, ${count} tasks:`, `关键路径（${count} 个任务）：`);
export const independent = (count: number): Phrase =>
  phrase(
    `${counted(count, 'task')} with no dependencies ${count === 1 ? 'is' : 'are'} not shown.`,
    `另有 ${count} 个无依赖的任务未显示。`,
  );

export const period = (span: Phrase): Phrase => phrase(`last ${span.en}`, `最近 ${span.zh}`);
export const FINISHED = phrase('Finished', '完成数');
export const CYCLE_TIME = phrase('Cycle time', '周期时间');
export const NO_CYCLE_TIME = phrase('no claimed task was finished', '没有已认领并完成的任务');
export const cycleTime = (median: Phrase, p90: Phrase): Phrase =>
  phrase(
    `${median.en} median, 90% within ${p90.en} (first claim to finish)`,
    `中位数 ${median.zh}，90% 在 ${p90.zh}内（从首次认领到完成）`,
  );
export const AGENT_HEADINGS = {
  agent: phrase('AGENT', '智能体'),
  done: phrase('DONE', '完成'),
  failed: phrase('FAILED', '失败'),
  lapsed: phrase('LAPSED', '过期'),
  sent_back: phrase('SENT BACK', '被退回'),
};

export const TIME_SPENT = {
  heading: phrase('TIME, OVER ALL TASKS', '各任务用时合计'),
  agents: phrase('Agents', '智能体'),
  setups: phrase('Setups', '准备'),
  checks: phrase('Checks', '检查'),
  landing: phrase('Landing', '合入'),
  waiting: WAITING_TO_LAND,
  conflicts: (count: number): Phrase => phrase(`Lost to ${counted(count, 'conflict')}`, `耗于 ${count} 次冲突`),
  flakes: (count: number): Phrase => phrase(`Lost to ${counted(count, 'flake')}`, `耗于 ${count} 次偶发失败`),
};

// Pausing, and the runners.

export const resumeHint = (allProjects: boolean): Hint =>
  hint('End the pause with {0}.', '可用 {0} 恢复。', step('resume', [], allProjects ? { 'all-projects': true } : {}));
export const HOLDERS_CARRY_ON = phrase(
  'Nothing new can be claimed. Work in hand carries on.',
  '不能再认领新任务，已认领的任务继续进行。',
);
export const RUNS_ARE_STOPPED = phrase(
  'Nothing new can be claimed. Runners stop their commands, and keep the work so far.',
  '不能再认领新任务。运行器将停止命令，并保留已有的改动。',
);
export const resumed = (projects: readonly string[]): Phrase =>
  projects.length > 0
    ? phrase(`Resumed ${projects.join(', ')}.`, `已恢复 ${projects.join('、')}。`)
    : phrase('Nothing was paused.', '当前没有暂停。');
export const pausedProjects = (names: readonly string[]): Phrase =>
  phrase(`Paused projects: ${names.join(', ')}`, `已暂停的项目：${names.join('、')}`);
export const RUNNERS = phrase('Runners', '运行器');

// The digest, and what programs cost.

export const DIGEST_COUNTS = {
  doubted: phrase('Doubted', '有疑点'),
  done: phrase('Finished', '已完成'),
  landed: phrase('Landed', '已合入'),
  requests: phrase('Open PRs', '待合并 PR'),
  reverted: phrase('Reverted', '已撤销'),
  failed: phrase('Failed', '失败'),
  asked: phrase('Asked', '提问'),
  flakes: phrase('Flakes', '偶发失败'),
};
export const FLAKY_CHECKS = phrase('Checks that failed, then passed', '先失败、重试后通过的检查');
export const TO_REVIEW = phrase('waits for review', '待验收');
export const STILL_FAILING = phrase('Failed, and not finished', '失败且尚未完成');
export const runCount = (count: number): Phrase => phrase(counted(count, 'run'), `运行 ${count} 次`);
export function cost(usd: number | null, uncounted: number): Phrase {
  if (usd === null) return phrase('cost unknown', '费用未知');
  if (uncounted === 0) return phrase(dollars(usd), dollars(usd));
  return phrase(
    `${dollars(usd)} (${counted(uncounted, 'run')} of unknown cost)`,
    `${dollars(usd)}（另有 ${uncounted} 次运行费用未知）`,
  );
}
export function shortCount(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_500 ? `${Math.round(count / 1000)}k` : `${(count / 1e6).toFixed(1)}M`;
}
export const tokens = (input: number, output: number): Phrase =>
  phrase(`${shortCount(input + output)} tokens`, `${shortCount(input + output)} token`);
export const lostToLimits = (time: Phrase): Phrase => phrase(`${time.en} lost to limits`, `因限流等待 ${time.zh}`);
export const UNKNOWN_PROGRAM = phrase('(unknown)', '（未知）');
export const PROGRAM_HEADINGS = {
  program: phrase('PROGRAM', '程序'),
  runs: phrase('RUNS', '运行'),
  done: AGENT_HEADINGS.done,
  failed: AGENT_HEADINGS.failed,
  landed: phrase('LANDED', '已合入'),
  firstTime: phrase('1ST TRY', '一次通过'),
  limited: phrase('LIMITED', '限流'),
  mean: phrase('MEAN TIME', '平均用时'),
  tokens: phrase('TOKENS', 'TOKEN'),
  cost: phrase('COST', '费用'),
};
