import type { RunEvent, RunOutcome, WorkLeft } from '../../core/index.ts';
import {
  counted,
  deferredCount,
  hint,
  idList,
  type Phrase,
  phrase,
  plainLine,
  type Retry,
  SECOND_MS,
  span,
  step,
  timeLeft,
  type Wording,
  wording,
} from '../../core/index.ts';

// What `run` and `task output` say.

export const STARTED = phrase('started', '开始');
export const CHECKING = phrase('running the check', '正在检查');
export const OUTCOMES: Record<RunOutcome, Phrase> = {
  done: phrase('done', '已完成'),
  review: phrase('to review', '待验收'),
  failed: phrase('failed', '失败'),
  blocked: phrase('blocked', '阻塞'),
  released: phrase('released', '已释放'),
  lost: phrase('taken away', '已被收回'),
};

export const TO_REVIEWER = phrase('to the reviewer', '交给评审者');
export const REVIEWING = phrase('reviewing', '开始评审');
export const ANSWERS = {
  due: phrase('review put off', '评审推迟'),
  approved: phrase('approved', '已批准'),
  rejected: phrase('rejected', '已驳回'),
  asked: phrase('asked', '有疑问'),
  unanswered: phrase('no answer', '没有结论'),
};
export const leftToYou = ({ en, zh }: Phrase): Phrase => phrase(`${en}, left to you`, `${zh}，由你决定`);

export const savedIn = (file: string): Phrase => phrase(`Saved in ${file}:`, `已保存到 ${file}：`);

export const AFTER_SAVING = hint('Start with {0}.', '用 {0} 开始运行。', step('run'));

export const paused = (ids: number[], ms: number): Phrase =>
  phrase(
    `${idList(ids)} failed one after another. Pausing for ${span(ms).en}.`,
    `${idList(ids)} 接连失败，暂停 ${span(ms).zh}。`,
  );

export const CANNOT_COUNT = phrase(
  'The cost of some runs is unknown, so --budget cannot count them.',
  '有些运行的费用未知，--budget 无法计入它们。',
);

export const CAPS = {
  max_runs: phrase('Reached --max-runs: starting nothing more.', '已达到 --max-runs，不再开始新任务。'),
  for: phrase('The time given by --for is up: starting nothing more.', '--for 指定的时间已到，不再开始新任务。'),
  budget: phrase('Reached --budget: starting nothing more.', '已达到 --budget，不再开始新任务。'),
};

export function waitingOut(
  { agent, reason, next, wait_ms }: Extract<RunEvent, { event: 'limited' }>,
  until: string,
): Phrase {
  const [name, spare, { en, zh }] = [plainLine(agent, 60), plainLine(next ?? '', 60), timeLeft(wait_ms)];
  const why =
    reason === 'limit'
      ? phrase(`${name} is rate limited.`, `${name} 遇到限流`)
      : phrase(`The service of ${name} is overloaded or unreachable.`, `${name} 的服务过载或无法连接`);
  return phrase(
    `${why.en} Trying one task in ${en}, at ${until}.${spare && ` Until then ${spare} takes its place.`}`,
    `${why.zh}，将在 ${zh}后（${until}）先尝试一个任务。${spare && `在此之前由 ${spare} 接替。`}`,
  );
}

export function dropped({ agent, reason, cause, next }: Extract<RunEvent, { event: 'dropped' }>): Phrase {
  const [name, spare, why] = [plainLine(agent, 60), plainLine(next ?? '', 60), plainLine(cause, 200)];
  const trouble = reason === 'bad key' ? phrase('could not sign in', '无法登录') : phrase('has no credit', '余额不足');
  return phrase(
    `${name} ${trouble.en} (${why}), so this runner will not start it again.${spare && ` ${spare} takes its place.`}`,
    `${name} ${trouble.zh}（${why}），本运行器不会再启动它。${spare && `改由 ${spare} 接替。`}`,
  );
}

export const wouldStart = (id: number, title: string, agent: string | null): Phrase =>
  phrase(
    `would start #${id} ${plainLine(title, 200)}${agent ? ` with ${plainLine(agent, 60)}` : ''}`,
    `将${agent ? `用 ${plainLine(agent, 60)} ` : ''}开始 #${id} ${plainLine(title, 200)}`,
  );
export const NONE_WOULD_START = phrase('No task would start.', '没有任务会开始。');

export const RESUMED = phrase('The pause is over.', '暂停已结束。');
export const NOT_WORKING = {
  idle: phrase('waiting for work', '等待任务'),
  paused: phrase('paused', '已暂停'),
  limited: phrase('waiting out a rate limit', '等待限流结束'),
};

export function retrying({ id, in_ms }: Retry): Phrase {
  const wait = span(Math.ceil(in_ms / SECOND_MS) * SECOND_MS);
  return phrase(
    `#${id} will be tried again in ${wait.en} (see --backoff).`,
    `#${id} 将在 ${wait.zh}后重试（见 --backoff）。`,
  );
}

const REMAINS = [
  ['ready', 'ready but not taken', '已就绪但未领取'],
  ['waiting', 'waiting on prerequisites', '在等待前置任务'],
  ['reserved', 'reserved for others', '已预留给他人'],
  ['doing', 'in progress elsewhere', '正在别处进行'],
  ['blocked', 'blocked', '被阻塞'],
  ['review', 'awaiting review', '待验收'],
  ['unlanded', 'waiting to land', '等待合入'],
] as const;

export function summary(
  runs: number,
  done: number,
  landed: number | undefined,
  backlog: WorkLeft,
  requests = 0,
): Phrase {
  const left = REMAINS.filter(([key]) => backlog[key] > 0).map(([key, en, zh]) =>
    phrase(`${backlog[key]} ${en}`, `${backlog[key]} 个${zh}`),
  );
  if (requests > 0) left.push(phrase(counted(requests, 'open pull request'), `${requests} 个未合并的拉取请求`));
  if (backlog.wakes_at) left.push(deferredCount(backlog.deferred, backlog.wakes_at));
  const en = left.map((part) => part.en).join(', ');
  const zh = left.map((part) => part.zh).join('，');
  return phrase(
    `${counted(runs, 'run')}, ${done} done${landed === undefined ? '' : `, ${landed} landed`}. ${en ? `Left: ${en}.` : 'Nothing is left.'}`,
    `共运行 ${runs} 次，完成 ${done} 个${landed === undefined ? '' : `，合入 ${landed} 个`}。${zh ? `剩余：${zh}。` : '没有剩余任务。'}`,
  );
}

export const KEEP_FOLLOWING = phrase(
  'A task lands when its request is merged. Run this again to look at the requests, or add --watch to keep following them.',
  '拉取请求合并后任务才算合入。再次运行可查看它们的进展，加上 --watch 可持续跟进。',
);

export const SEE_STATUS = hint('See what needs you with {0}.', '可用 {0} 查看需要你处理的事项。', step('status'));

export const neverRun = (id: number): Phrase =>
  phrase(`\`t2a run\` has not worked on #${id}.`, `\`t2a run\` 尚未处理过 #${id}。`);
export const NO_OUTPUT = phrase('The command has printed nothing.', '命令没有任何输出。');
export const onlyTheEnd = (place: string): Phrase =>
  phrase(
    `This is the end of the output. More of it was written to ${place}.`,
    `这只是输出的末尾，更多内容写在 ${place}。`,
  );

export function noBranch(id: number): Wording {
  return wording(
    `#${id} has no branch, so it has no diff.`,
    `#${id} 没有分支，因此没有改动可看。`,
    hint(
      'A task gets a branch when {0} takes it.',
      '任务由 {0} 领取后才会有分支。',
      step('run', [], { worktree: true }),
    ),
  );
}

export function noChanges(branch: string): Phrase {
  const name = plainLine(branch);
  return phrase(`${name} has no committed changes of its own.`, `${name} 还没有提交自己的改动。`);
}

export function firstRunHere(project: string, root: string): Phrase {
  const [name, folder] = [plainLine(project), plainLine(root)];
  return phrase(
    `Tasks of the project "${name}" go to the repository ${folder}. Once one starts, the project belongs there.`,
    `项目“${name}”的任务将提交到仓库 ${folder}。任务一旦开始，该项目即属于此仓库。`,
  );
}

export function stopping({ by, now }: Extract<RunEvent, { event: 'stopping' }>): Phrase {
  const who = plainLine(by, 60);
  return now
    ? phrase(`Stopped by ${who}: keeping the work and releasing the tasks.`, `已被 ${who} 停止：保留工作并释放任务。`)
    : phrase(`Stopped by ${who}: finishing the tasks in hand.`, `已被 ${who} 停止：正在完成手头的任务。`);
}

export const detached = (log: string): Phrase =>
  phrase(
    `The runner is working in the background, and you can close this terminal.\nIts log is ${plainLine(log)}`,
    `运行器已在后台工作，可以关闭此终端。\n日志在 ${plainLine(log)}`,
  );
export const AFTER_DETACHING = hint(
  'Watch it with {0}, read what happened with {1}, and end it with {2}.',
  '可用 {0} 观察，用 {1} 查看经过，用 {2} 结束。',
  step('board'),
  step('digest'),
  step('run', [], { stop: true }),
);
export const ENDED_AT_ONCE = phrase('The runner had nothing to do, and has ended.', '运行器无事可做，已经结束。');
export const WAIT_FOR_TASKS = phrase('Add --watch to have it wait for tasks.', '加上 --watch 可让它等待新任务。');
export const diedAtStart = (log: string): Wording =>
  wording(
    'The runner ended before it had started.',
    '运行器尚未启动就结束了。',
    phrase(`See ${plainLine(log)}.`, `请查看 ${plainLine(log)}。`),
  );
export const noLog = (folder: string, cause: string): Wording =>
  wording(
    `Cannot make the runner's log in ${plainLine(folder)}: ${plainLine(cause)}`,
    `无法在 ${plainLine(folder)} 创建运行器日志：${plainLine(cause)}`,
    phrase('Set XDG_STATE_HOME to a folder that you can write to.', '请把 XDG_STATE_HOME 设为可写的目录。'),
  );

export const NONE_RUNNING = phrase('No runner is running in this project.', '此项目没有正在运行的运行器。');
export const stopped = (count: number, wereBusy: boolean): Phrase =>
  phrase(
    `Stopped ${counted(count, 'runner')}.${wereBusy ? ' Unfinished work is kept, and no attempt was counted.' : ''}`,
    `已停止 ${count} 个运行器。${wereBusy ? '未完成的工作已保留，不计入尝试次数。' : ''}`,
  );
export const STOP_AT_ONCE = hint(
  '{0} stops the agents at once, and keeps their work.',
  '{0} 会立即停止智能体，并保留它们的工作。',
  step('run', [], { stop: true, now: true }),
);
export const NOW_NEEDS_STOP = wording('--now only goes with --stop.', '--now 只能与 --stop 一起使用。', STOP_AT_ONCE);
export const STOP_TAKES_NO_SETTINGS = wording(
  '--stop ends every runner of the project, and takes no settings.',
  '--stop 会结束该项目的所有运行器，不接受其他设置。',
  hint('Run {0} alone.', '请单独运行 {0}。', step('run', [], { stop: true })),
);
