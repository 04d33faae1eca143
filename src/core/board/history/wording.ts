import { STATUS_NAMES, statusWord } from '../../base/input/wording.ts';
import type { Event, EventData, LoggedVerb, LogKind, LogLine, Status } from '../../base/model.ts';
import { type Hint, hint, step, YOUR_TEXT } from '../../base/text/hint.ts';
import { counted, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { firstLine, plainLine } from '../../base/text/plain.ts';
import { span } from '../../base/text/time.ts';
import { upgradedTo } from '../../store/database/wording.ts';
import { FIELDS } from '../tasks/wording.ts';

// The lines of the audit log and of a task's log. They are stored in English, and can be shown in any language.

type EventLine = (data: EventData) => Phrase;

/**
 * The verbs that leave a log line. Each entry also declares the event kind `task.<verb>`.
 * `reply` starts a command's answer, `log` starts the log line, and `event` is the line in the audit log.
 */
export const VERB_WORDING = {
  release: {
    reply: phrase('Released', '已释放'),
    log: phrase('Released', '已释放'),
    event: () => phrase('released', '释放'),
  },
  done: { reply: phrase('Finished', '已完成'), log: phrase('Done', '已完成'), event: () => phrase('finished', '完成') },
  fail: {
    reply: phrase('Recorded a failure on', '已记录失败：'),
    log: phrase('Failed', '失败'),
    event: ({ after }) => phrase(`failed attempt ${after?.attempts}`, `第 ${after?.attempts} 次尝试失败`),
  },
  submit: {
    reply: phrase('Submitted', '已提交'),
    log: phrase('Submitted for review', '已提交验收'),
    event: () => phrase('submitted for review', '提交验收'),
  },
  approve: {
    reply: phrase('Approved', '已通过'),
    log: phrase('Approved', '验收通过'),
    event: () => phrase('approved', '验收通过'),
  },
  reject: {
    reply: phrase('Sent back', '已退回'),
    log: phrase('Sent back', '已退回'),
    event: () => phrase('sent back', '退回'),
  },
  block: {
    reply: phrase('Blocked', '已阻塞'),
    log: phrase('Blocked', '已阻塞'),
    event: () => phrase('blocked', '阻塞'),
  },
  unblock: {
    reply: phrase('Unblocked', '已解除阻塞'),
    log: phrase('Unblocked', '已解除阻塞'),
    event: () => phrase('unblocked', '解除阻塞'),
  },
} satisfies Record<LoggedVerb, { reply: Phrase; log: Phrase; event: EventLine }>;
const VERBS = Object.entries(VERB_WORDING);

const LOG_LEADS = {
  ...(Object.fromEntries(VERBS.map(([verb, { log }]) => [verb, log])) as Record<LoggedVerb, Phrase>),
  lapse: phrase('Lease lapsed', '租约过期'),
  move: phrase('Moved', '已移动'),
  land: phrase('Landed', '已合入'),
  return: phrase('Could not land', '无法合入'),
  revert: phrase('Reverted', '已撤销合入'),
  refused: phrase('Result kept from a refused finish', '完成被拒绝，结果留存如下'),
  edit: phrase('Edited', '已修改'),
};

export function logContent(kind: LogKind, remark: string): string {
  return kind === 'note' || kind === 'message' ? remark : LOG_LEADS[kind].en + (remark ? `: ${remark}` : '');
}

/** The author's own text, without the prefix that its verb added or the `[name] ` that TaskToAgent 1.1.0 added. */
export function logDetail({ kind, content, actor }: LogLine): string {
  if (kind === 'message') return content;
  const lead = kind === 'note' ? `[${actor}] ` : LOG_LEADS[kind].en;
  if (!content.startsWith(lead)) return content;
  return content.slice(lead.length + (kind === 'note' ? 0 : ': '.length));
}

const DELIVERED = phrase('Message (delivered)', '消息（已送达）');
const NOT_DELIVERED = phrase('Message (not delivered)', '消息（未送达）');

export function logText(line: LogLine): Phrase {
  const remark = logDetail(line);
  if (line.kind === 'message') return withDetail(line.delivered_at ? DELIVERED : NOT_DELIVERED, remark);
  return line.kind === 'note' ? phrase(remark, remark) : withDetail(LOG_LEADS[line.kind], remark);
}

export const parkedAfterLapses = (lapses: number): string => `Its lease lapsed ${lapses} times.`;

export const parkedAfterFailures = (attempts: number, error: string): string =>
  `Failed ${attempts === 1 ? 'once' : `${attempts} times`}${error ? `: ${firstLine(error, 500)}` : '.'}`;

function withDetail(lead: Phrase, remark: string): Phrase {
  return remark ? phrase(`${lead.en}: ${remark}`, `${lead.zh}：${remark}`) : lead;
}

const shown = (value: unknown): string => plainLine(String(value ?? ''), 120);

const FIELD_NAMES: Record<string, Phrase> = {
  ...Object.fromEntries(Object.entries(FIELDS).map(([name, { label }]) => [name, label])),
  parent_id: FIELDS.parent.label,
  found_in: phrase('task it was found in', '来源任务'),
  defer_until: phrase('deferral', '推迟时间'),
  due_at: phrase('due date', '截止时间'),
  project_id: phrase('project', '项目'),
  position: phrase('position', '位置'),
  description: phrase('description', '描述'),
  review_required: phrase('review rule', '验收规则'),
};

function changed({ after = {}, item, checked, with_children, reported }: EventData): Phrase {
  if (reported) return phrase('told the runner that it has finished', '已告知运行器工作完成');
  if (with_children)
    return after.status === 'done'
      ? phrase('closed the epic: its children are finished', '完成了史诗：其子任务已全部完成')
      : phrase('reopened the epic: it has an open child', '重新打开了史诗：它有未结束的子任务');
  if (item)
    return checked
      ? phrase(`ticked item ${item}`, `勾选了第 ${item} 项`)
      : phrase(`unticked item ${item}`, `取消勾选第 ${item} 项`);
  const status = STATUS_NAMES[after.status as Status];
  if (status) return phrase(`moved to ${after.status}`, `移至${status.zh}`);
  const names = Object.keys(after).flatMap((field) => FIELD_NAMES[field] ?? []);
  if (names.length === 0) return phrase('changed it', '做了修改');
  return phrase(
    `changed the ${names.map(({ en }) => en.toLowerCase()).join(', ')}`,
    `修改了${names.map(({ zh }) => zh).join('、')}`,
  );
}

function undid({ after = {} }: EventData): Phrase {
  const status = STATUS_NAMES[after.status as Status];
  if (!status) return phrase('undid a change', '撤销了一次修改');
  return phrase(`undid a change, back to ${after.status}`, `撤销了一次修改，回到${status.zh}`);
}

function leased(en: string, zh: string, { lease_ms }: EventData): Phrase {
  if (typeof lease_ms !== 'number') return phrase(`${en} with no lease`, `${zh}（无租约）`);
  const length = lease_ms < 1000 ? phrase(`${lease_ms}ms`, `${lease_ms}毫秒`) : span(lease_ms, true);
  return phrase(`${en} for ${length.en}`, `${zh}（租约 ${length.zh}）`);
}

const VERB_EVENTS = Object.fromEntries(VERBS.map(([verb, { event }]) => [`task.${verb}`, event]));

const EVENT_LINES = {
  'project.add': ({ after }) => withDetail(phrase('created the project', '创建了项目'), shown(after?.name)),
  'project.rename': ({ before, after }) =>
    withDetail(phrase('renamed the project', '重命名了项目'), `${shown(before?.name)} → ${shown(after?.name)}`),
  'project.set': (data) =>
    data.after?.default_project ? phrase('chose the default project', '设置了默认项目') : changed(data),
  'project.remove': ({ before }) => withDetail(phrase('removed the project', '删除了项目'), shown(before?.name)),
  'project.pause': ({ now }) =>
    now ? phrase('paused the project and its runs', '暂停了项目及其运行') : phrase('paused the project', '暂停了项目'),
  'project.resume': () => phrase('resumed the project', '恢复了项目'),
  'run.limit': ({ wait_ms }) => {
    const { en, zh } = span(Number(wait_ms), true);
    return wait_ms
      ? phrase(`met a rate limit, and waits ${en}`, `遇到限流，等待 ${zh}`)
      : phrase('stopped waiting for the rate limit', '不再等待限流结束');
  },
  'run.start': () => phrase('started in the background', '在后台启动'),
  'run.stop': ({ now }) =>
    now
      ? phrase('stopped the runners at once', '立即停止了运行器')
      : phrase('asked the runners to stop', '要求运行器停止'),
  'run.end': ({ error }) => (error ? phrase('ended with an error', '因出错而结束') : phrase('ended', '已结束')),
  'run.flake': () => phrase('saw the check fail, and then pass unchanged', '检查先失败，未作改动后又通过'),
  'task.add': ({ after }) => withDetail(phrase('added', '新建'), shown(after?.title)),
  'task.update': (data) => (data.undoes ? undid(data) : changed(data)),
  'task.remove': ({ before }) => withDetail(phrase('removed', '删除'), shown(before?.title)),
  'task.restore': ({ after }) => withDetail(phrase('restored', '恢复'), shown(after?.title)),
  'task.purge': ({ id }) => phrase(`purged #${id}`, `抹除了 #${id}`),
  'task.claim': (data) => leased('claimed', '认领', data),
  'task.heartbeat': (data) => leased('renewed', '续租', data),
  'task.reclaim': ({ before }) =>
    phrase(
      `took it back: the lease of ${shown(before?.assignee)} lapsed`,
      `收回：${shown(before?.assignee)} 的租约已过期`,
    ),
  'task.assign': ({ after }) =>
    after?.assignee
      ? phrase(`assigned to ${shown(after.assignee)}`, `指派给 ${shown(after.assignee)}`)
      : phrase('cleared the assignee', '清除了负责人'),
  'task.log': ({ message }) => (message ? phrase('sent a message', '发送消息') : phrase('logged', '记录')),
  ...(VERB_EVENTS as Record<`task.${LoggedVerb}`, EventLine>),
  'task.branch': ({ after }) =>
    after && 'pending_commit' in after
      ? phrase('added a fix to its work', '为其改动补充了修正')
      : withDetail(phrase('gave it a branch', '创建了分支'), shown(after?.branch)),
  'task.review': () => phrase('ended its review', '结束了评审'),
  'task.land': () => phrase('landed', '合入'),
  'task.propose': ({ note }) => withDetail(phrase('proposed', '提交拉取请求'), shown(note)),
  'task.request': ({ note }) => withDetail(phrase('saw its pull request change', '发现其拉取请求有变化'), shown(note)),
  'task.hold': ({ after }) => withDetail(phrase('held its landing', '暂缓合入'), shown(after?.held_detail)),
  'task.return': () => phrase('could not land it', '无法合入'),
  'task.revert': () => phrase('reverted', '撤销合入'),
  'task.dep.add': ({ depends_on_id: on }) => phrase(`made it wait on #${on}`, `添加前置任务 #${on}`),
  'task.dep.rm': ({ depends_on_id: on }) => phrase(`ended its wait on #${on}`, `移除前置任务 #${on}`),
  import: ({ inserted, format }) =>
    phrase(`imported ${counted(Number(inserted), 'task')} (${format})`, `导入了 ${inserted} 个任务（${format}）`),
  'report.export': ({ path }) => withDetail(phrase('wrote a report', '导出了报告'), shown(path)),
  'db.backup': ({ path }) => withDetail(phrase('backed up the database', '备份了数据库'), shown(path)),
  'db.restore': ({ path }) => withDetail(phrase('restored the database', '恢复了数据库'), shown(path)),
  'db.prune': ({ heartbeats, runs }) =>
    phrase(
      `pruned ${counted(Number(heartbeats), 'heartbeat')} and the output of ${counted(Number(runs), 'run')}`,
      `清理了 ${heartbeats} 条心跳事件和 ${runs} 次运行的输出`,
    ),
  'db.migrate': ({ after }) => upgradedTo(Number(after?.format)),
  'config.set': ({ after = {} }) =>
    withDetail(phrase('changed the config', '修改了配置'), Object.keys(after).join(', ')),
} satisfies Record<string, EventLine>;
export type EventKind = keyof typeof EVENT_LINES;
export const EVENT_KINDS = Object.keys(EVENT_LINES) as EventKind[];

/** One line saying what the actor did. An event from TaskToAgent 1.1.0 has no data, and keeps its own words. */
export function describeEvent({ kind, data, detail }: Pick<Event, 'kind' | 'data' | 'detail'>): Phrase {
  const describe: EventLine | undefined = Object.hasOwn(EVENT_LINES, kind) ? EVENT_LINES[kind as EventKind] : undefined;
  if (!describe || Object.keys(data).length === 0) return phrase(plainLine(detail), plainLine(detail));
  const { en, zh } = describe(data);
  return withDetail(data.forced ? phrase(`${en} (forced)`, `${zh}（强制）`) : phrase(en, zh), shown(data.note));
}

// Messages.

/** What stands above a message as it is delivered. For an edit, it is the whole notice. */
export function messageHeading(line: LogLine): Phrase {
  const [id, from] = [line.task_id, plainLine(line.actor)];
  if (line.kind === 'message') return phrase(`Message from ${from} about #${id}:`, `${from} 发来关于 #${id} 的消息：`);
  const fields = logDetail(line).split(', ');
  const names = fields.map((field) => FIELD_NAMES[field]?.zh ?? plainLine(field));
  return phrase(
    `${from} has edited the ${plainLine(fields.join(' and '))} of #${id}. Read the task again.`,
    `${from} 修改了 #${id} 的${names.join('和')}，请重新阅读任务。`,
  );
}

export const arrivesWithNextCall = (holder: string): Hint =>
  hint('{0} gets it with the next call about the task.', '{0} 下次就该任务调用时会收到。', holder);

export const noRunnerToRestart = (id: number): Hint =>
  hint(`No runner is running #${id}, so nothing was restarted.`, `#${id} 不是由运行器执行的，因此没有重启。`);

export const restartsNow = (id: number): Hint =>
  hint(
    `Its runner will stop the command, keep the work and run #${id} again with the message.`,
    `运行器将停止命令、保留已有工作，并带着这条消息重新运行 #${id}。`,
  );

export const leadsNextBrief = (id: number): Hint =>
  hint(
    `Nobody holds #${id}, so whoever claims it next reads this first.`,
    `#${id} 无人认领，下一位认领者会首先读到它。`,
  );

export const waitsForUnblock = (id: number): Hint =>
  hint(
    `#${id} is blocked, so nobody reads this until after {0}.`,
    `#${id} 已阻塞，执行 {0} 之后才会有人读到它。`,
    step('task unblock', [id]),
  );

export const waitsForReject = (id: number): Hint =>
  hint(
    `#${id} is in review, and its next claimer reads this. To have the work changed, use {0}.`,
    `#${id} 正在等待验收，下一位认领者会读到它。如需修改，请使用 {0}。`,
    step('task reject', [id], { reason: YOUR_TEXT }),
  );

export const nobodyToTell = (id: number, status: Status): Wording =>
  wording(
    `#${id} is in ${status}, so no agent would read a message.`,
    `#${id} 处于${statusWord(status).zh}状态，不会有人读到消息。`,
    hint(
      'Reopen it with {0} and tell it again, or leave a remark with {1}.',
      '可用 {0} 重新打开后再发送，或用 {1} 留下记录。',
      step('task move', [id, 'todo']),
      step('task log', [id, YOUR_TEXT]),
    ),
  );

export const unread = (id: number): Wording =>
  wording(
    `#${id} is not finished: it has a message that you had not seen, which is also in its log.`,
    `#${id} 尚未完成：有一条你还没看过的消息，日志中也有记录。`,
    hint(
      'Do what the message asks, then repeat this call. Any result that you sent is kept in the log.',
      '请先按消息的要求处理，再重复本次调用。你提交的结果已留存在日志中。',
    ),
  );

// Why something cannot be undone.

export const NOT_YOURS = wording('Only your own actions can be undone.', '只能撤销自己的操作。');

export const LOG_IS_KEPT = wording('A log line or a message cannot be taken back.', '日志和消息写下后无法撤销。');

export const LANDING_STANDS = wording(
  'What was done in git cannot be undone here.',
  '在 git 中发生的操作无法在这里撤销。',
);

export const hasLanded = (id: number): Wording =>
  wording(
    `Too late to undo: #${id} has landed.`,
    `无法撤销：#${id} 已合入。`,
    hint('Take it back with {0}.', '可用 {0} 撤销合入。', step('task revert', [id], { reason: YOUR_TEXT })),
  );

export const PROJECT_GONE = wording(
  'Too late to undo: the project that it was in has been removed.',
  '无法撤销：它原先所在的项目已被删除。',
);

export const claimStaysEnded = (agent: string): Wording =>
  wording(`${agent}'s claim stays ended; it can claim the task again.`, `${agent} 的认领无法恢复，但可以重新认领。`);

/** Left in the log, so that the next claimer does not act on a reason or an answer that was withdrawn. */
export const REMARK_WITHDRAWN = 'undone, and the note that came with it is withdrawn';

export function movedOn(event: Event): Wording {
  const { en, zh } = describeEvent(event);
  return wording(
    `Too late to undo: #${event.task_id} has moved on (${event.actor} ${en}).`,
    `无法撤销：#${event.task_id} 已有新的进展（${event.actor} ${zh}）。`,
  );
}
