import { statusWord } from '../../base/input/wording.ts';
import type { HeldReason, PullRequest, ReturnReason, Task } from '../../base/model.ts';
import { type Hint, hint, step } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { plainLine } from '../../base/text/plain.ts';
import { goesByRequest, landingStateOf, type RequestWait } from '../queue/state.ts';
import { checkFlagOf, prFlagOf, whyHeld } from '../queue/wording.ts';
import { shortName } from '../runs/fleet/names.ts';
import { deferredCount } from '../tasks/dates/wording.ts';
import { lookAt } from '../tasks/wording.ts';
import type { Remaining } from './counts.ts';

// Why a caller that asked for work, or waited for it, has none.

export const ALL_FINISHED = wording(
  'Nothing to claim: no work is left.',
  '没有可认领的任务：已无剩余工作。',
  hint('Add more with {0}.', '可用 {0} 添加任务。', step('task add', [phrase('<title>', '<标题>')])),
);

const remainingWork = (counts: Remaining, wakesAt: number | null): Phrase => {
  const parts: [number, string, string][] = [
    [counts.ready, 'ready but outside your filters', '个就绪但不符合筛选条件'],
    [counts.waiting, 'waiting on other tasks', '个在等待其他任务'],
    [counts.reserved, 'reserved for others', '个已预留给他人'],
    [counts.doing, 'in progress', '个进行中'],
    [counts.blocked, 'blocked', '个阻塞'],
    [counts.review, 'in review', '个待验收'],
  ];
  const present = parts.filter(([count]) => count > 0).map(([n, en, zh]) => phrase(`${n} ${en}`, `${n} ${zh}`));
  if (wakesAt !== null) present.push(deferredCount(counts.deferred, wakesAt));
  return phrase(present.map(({ en }) => en).join(', '), present.map(({ zh }) => zh).join('，'));
};

export const nothingForNow = (counts: Remaining, wakesAt: number | null): Wording => {
  const { en, zh } = remainingWork(counts, wakesAt);
  const message = phrase(`Nothing to claim for now: ${en}.`, `暂时没有可认领的任务：${zh}。`);
  if (counts.ready > 0) {
    return { message, hint: hint('See the others with {0}.', '可用 {0} 查看其他就绪任务。', step('task ready')) };
  }
  if (counts.deferred > 0 && counts.doing + counts.blocked + counts.review === 0) {
    const deferred = step('task list', [], { where: 'is:deferred' });
    return { message, hint: hint('See what is deferred with {0}.', '可用 {0} 查看已推迟的任务。', deferred) };
  }
  // If nobody is working, no task will become ready unless a person acts.
  return {
    message,
    hint:
      counts.doing > 0
        ? hint(
            'Wait for work with {0}; {1} shows who has what.',
            '可用 {0} 等待新任务；{1} 可查看各任务由谁处理。',
            step('task next', [], { wait: '90s' }),
            step('status'),
          )
        : hint(
            'Nobody is at work: {0} shows what needs a person.',
            '目前没有人在处理任务：{0} 可查看哪些需要人工处理。',
            step('status'),
          ),
  };
};

export const WAIT_CANCELLED = wording(
  'The wait was cancelled, and nothing was claimed.',
  '等待已取消，未认领任何任务。',
);

export const WAIT_LOCKED_OUT = wording(
  'The wait timed out while another process had the database locked. Nothing was claimed.',
  '等待超时时数据库仍被另一个进程锁定，未认领任何任务。',
);

export const waitTimedOut = ({ id, status }: Task): Wording =>
  wording(
    `The wait timed out: #${id} has the status ${status}.`,
    `等待超时：#${id} 当前为“${statusWord(status).zh}”。`,
    lookAt(id),
  );

// Where a task's work stands.

export const LANDING = {
  waiting: phrase('waits to land', '等待合入'),
  landed: phrase('landed', '已合入'),
  never: phrase('not landed', '未合入'),
};

export const RETURNED: Record<ReturnReason, Phrase> = {
  conflict: phrase('returned: conflict', '合入退回：冲突'),
  check: phrase('returned: check failed', '合入退回：检查失败'),
  hook: phrase('returned: hook refused', '合入退回：钩子拒绝'),
  ci: phrase('returned: CI failed', '合入退回：CI 失败'),
  review: phrase('returned: changes requested', '合入退回：要求修改'),
  closed: phrase('returned: pull request closed', '合入退回：拉取请求已关闭'),
};

export function heldBy(reason: HeldReason, detail: string): Phrase {
  const { en, zh } = whyHeld(reason, detail);
  if (reason === 'turn') return phrase(`waits its turn: ${en}`, `排队合入：${zh}`);
  return phrase(`cannot land: ${en}`, `无法合入：${zh}`);
}

export function waitsToLand(task: Task): Phrase {
  const { id } = task;
  const state = landingStateOf(task);
  if (state.kind !== 'held') return phrase(`#${id} waits to land.`, `#${id} 正在等待合入。`);
  const { en, zh } = heldBy(state.reason, state.detail);
  return phrase(`#${id} ${en.replace(/\.$/, '')}.`, `#${id} ${zh}。`);
}

export function howToLand(task: Task): Hint {
  const state = landingStateOf(task);
  const land = step('land', [], { ...prFlagOf(task), ...checkFlagOf(task.check_line) });
  const lacksOnlyCheck = state.kind === 'held' && state.reason === 'cannot_check' && !state.detail;
  const lacksOnlyFlag = lacksOnlyCheck || (state.kind === 'held' && state.reason === 'pull_request' && !state.detail);
  if (state.kind === 'held' && !lacksOnlyFlag)
    return hint('Once that is cleared, run {0}.', '解决后请运行 {0}。', land);
  return goesByRequest(task)
    ? hint('Propose it with {0}.', '可用 {0} 提交拉取请求。', land)
    : hint('Land it with {0}.', '可用 {0} 合入。', land);
}

// Pull requests. They are called "PR 12", because "#12" is a task.

const namesOf = (names: readonly string[]): string => plainLine(names.join(', '), 200);

const joined = (parts: (Phrase | undefined)[]): Phrase => {
  const present = parts.flatMap((part) => part ?? []);
  return phrase(present.map(({ en }) => en).join(', '), present.map(({ zh }) => zh).join('，'));
};

function requestWaits({ checks, reviewers, auto_merge }: PullRequest, wait: RequestWait): Phrase {
  const names = namesOf(reviewers);
  return {
    agent: phrase('waits for its agent', '等待智能体修改'),
    checks:
      checks === 'unseen'
        ? phrase('is open, checks not seen yet', '已提交，尚未查看检查')
        : phrase('waits for checks', '等待检查'),
    person: phrase('needs you', '需要你处理'),
    review: names ? phrase(`waits for ${names}`, `等待 ${names} 审阅`) : phrase('waits for review', '等待审阅'),
    merge: auto_merge ? phrase('will merge by itself', '将自动合并') : phrase('waits to be merged', '等待合并'),
  }[wait];
}

function requestChecks({ checks, failed_checks }: PullRequest): Phrase | undefined {
  const names = namesOf(failed_checks);
  return {
    unseen: undefined,
    none: undefined,
    pending: phrase('checks running', '检查进行中'),
    passed: phrase('checks passed', '检查已通过'),
    failed: phrase(`${names || 'a check'} failed`, `${names ? `${names} ` : '检查'}失败`),
    not_run: phrase(`${names || 'a check'} did not run`, `${names ? `${names} ` : '检查'}未运行`),
  }[checks];
}

const REQUEST_REVIEW: Partial<Record<PullRequest['review'], Phrase>> = {
  approved: phrase('approved', '已批准'),
  changes_requested: phrase('changes requested', '要求修改'),
};

/** Whom it waits for comes first, because a narrow card cuts off the end. */
export function requestStands(request: PullRequest, wait: RequestWait): Phrase {
  const { number, revert_reason, review } = request;
  const name =
    revert_reason === null
      ? phrase(`PR ${number}`, `PR ${number}`)
      : phrase(`Revert PR ${number}`, `撤销 PR ${number}`);
  const { en, zh } = joined([
    requestWaits(request, wait),
    wait === 'checks' ? undefined : requestChecks(request),
    REQUEST_REVIEW[review],
  ]);
  return phrase(`${name.en} ${en}`, `${name.zh} ${zh}`);
}

export const requestOfTask = (id: number, { en, zh }: Phrase): Phrase => phrase(`#${id}: ${en}.`, `#${id}：${zh}。`);

export const requestAt = (url: string): Phrase =>
  phrase(`Pull request: ${plainLine(url)}`, `拉取请求：${plainLine(url)}`);

export const followRequest = (task: Task): Hint =>
  hint(
    'That is how t2a last saw {0}; look again with {1}.',
    '这是 t2a 上次看到的 {0} 的状态，可用 {1} 再次查看。',
    plainLine(task.pr_url ?? ''),
    step('land', [], { pr: true, ...checkFlagOf(task.check_line) }),
  );

export const UNCHANGED = phrase('changed nothing', '没有任何改动');
export const changedNothing = ({ id }: Task): Phrase =>
  phrase(
    `The agent changed no file, so #${id} has nothing to land.`,
    `智能体没有改动任何文件，因此 #${id} 没有可合入的内容。`,
  );

export const onBranch = (branch: string): Phrase =>
  phrase(`Branch: ${plainLine(branch)}`, `分支：${plainLine(branch)}`);

export const inFolder = (folder: string): Phrase =>
  phrase(`Folder: ${plainLine(folder)}`, `目录：${plainLine(folder)}`);

export function landedAs(commit: string, target = ''): Phrase {
  const [short, name] = [plainLine(commit.slice(0, 12)), plainLine(target)];
  return phrase(`Landed${name && ` on ${name}`} as ${short}.`, `已合入${name && ` ${name}`}，提交为 ${short}。`);
}

const WAS_RETURNED: Record<ReturnReason, Phrase> = {
  conflict: phrase('It was returned, because it conflicts with the target.', '因与目标分支冲突，它已被退回。'),
  check: phrase('It was returned, because the check fails once it is merged.', '因合并后检查失败，它已被退回。'),
  hook: phrase('It was returned, because a git hook refused its commit.', '因 git 钩子拒绝了它的提交，它已被退回。'),
  ci: phrase('It was returned, because a check of its pull request failed.', '因拉取请求的检查失败，它已被退回。'),
  review: phrase('It was returned, because a reviewer asked for changes.', '因审阅者要求修改，它已被退回。'),
  closed: phrase('Its pull request was closed without being merged.', '它的拉取请求未合并就被关闭了。'),
};

export const wasReturned = (reason: ReturnReason): Phrase => WAS_RETURNED[reason];

export const leftTheQueue = (id: number, branch: string | null): Phrase =>
  phrase(
    `#${id} is off the landing queue, and its work stays on ${plainLine(branch ?? 'its branch')}.`,
    `#${id} 已退出合入队列，其改动保留在 ${plainLine(branch ?? '它的分支')} 上。`,
  );

export const archivedUnlanded = ({ id, branch }: Task): Hint =>
  hint(
    '{0} Put it back with {1}.',
    '{0}可用 {1} 放回队列。',
    leftTheQueue(id, branch),
    step('task move', [id, 'done']),
  );

export const REPORT = {
  title: phrase('task report', '任务报告'),
  deliverables: phrase('deliverables', '交付成果'),
  noProject: phrase('No project', '没有项目'),
  written: phrase('Written', '生成时间'),
  changedSince: phrase('Changed since', '变更起始时间'),
  status: phrase('Status', '状态'),
  tasks: phrase('Tasks', '任务数'),
  code: phrase('Code', '代码'),
  priority: phrase('Priority', '优先级'),
  assignee: phrase('Assignee', '负责人'),
  labels: phrase('Labels', '标签'),
  dependsOn: phrase('Depends on', '前置任务'),
  attempts: phrase('Failed attempts', '失败次数'),
  finished: phrase('Finished', '完成时间'),
  content: phrase('Content', '内容'),
  result: phrase('Result', '结果'),
  lastError: phrase('Last error', '最近错误'),
  question: phrase('Blocked on', '阻塞原因'),
  log: phrase('Log', '日志'),
  nothing: phrase('Nothing yet.', '暂无内容。'),
};

export const AGENT_REVIEW = {
  due: phrase('awaits the reviewing agent', '等待评审智能体'),
  approved: phrase('reviewer approved', '评审者已批准'),
  rejected: phrase('reviewer rejected it twice', '评审者两次驳回'),
  asked: phrase('reviewer asks you', '评审者请你决定'),
  unanswered: phrase('reviewer gave no answer', '评审者没有给出结论'),
};

export const reviewedBy = (name: string, { en, zh }: Phrase): Phrase =>
  phrase(`Findings: ${en} (${plainLine(shortName(name))})`, `评审意见：${zh}（${plainLine(shortName(name))}）`);

export const landerAtWork = (doing: Phrase): Phrase => phrase(`${doing.en}.`, `${doing.zh}。`);
