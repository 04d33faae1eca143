/** Marking tasks, and changing the marked ones. */
import { counted, idList, type Phrase, phrase, STATUS_NAMES, type Status, type Task } from '../../core/index.ts';

export const MARK = {
  title: phrase('Marking', '标记'),
  markedTitle: phrase('Marked tasks', '已标记的任务'),
  one: phrase('Mark or unmark it', '标记或取消标记'),
  oneHint: phrase('mark', '标记'),
  range: phrase('Mark from the last mark to here', '从上一个标记处标记到这里'),
  rangeHint: phrase('range', '连选'),
  all: phrase('Mark all that pass the filter', '标记通过筛选的全部任务'),
  allHint: phrase('mark all', '全部标记'),
  clear: phrase('Clear the marks', '清除标记'),
  clearHint: phrase('unmark', '清除标记'),
  noAnchor: phrase('Mark where the range starts with s first.', '请先按 s 标记范围的起点。'),
  nothing: phrase('There is nothing to mark.', '没有可标记的任务。'),
  count: (count: number): Phrase => phrase(`${count} marked`, `已标记 ${count} 个`),
};

export const MARKED_HELP = {
  approve: phrase('Approve them', '全部验收通过'),
  reject: phrase('Send them back with a reason', '全部退回并说明原因'),
  block: phrase('Block them, or answer and unblock', '全部阻塞，或答复并解除阻塞'),
  claim: phrase('Claim them, with no lease', '全部认领（无租约）'),
  done: phrase('Mark them done', '全部完成'),
  release: phrase('Release them', '全部释放'),
  move: phrase('Move or archive them', '全部移动或归档'),
  edit: phrase('Edit labels, parent, project, defer, due', '修改标签、父任务、项目、推迟、截止'),
  assign: phrase('Assign them', '全部指派'),
  remove: phrase('Delete them', '全部删除'),
  shift: phrase('Move them to the next or previous status', '全部移到下一个或上一个状态'),
  shiftApart: [
    phrase('Move them to the next status', '全部移到下一个状态'),
    phrase('Move them to the previous status', '全部移到上一个状态'),
  ] as const,
  priority: phrase('Raise or lower their priority', '全部提高或降低优先级'),
  priorityApart: [
    phrase('Raise their priority', '全部提高优先级'),
    phrase('Lower their priority', '全部降低优先级'),
  ] as const,
  log: phrase('Add a log line to each', '为每个任务添加日志'),
  tell: phrase('Send their agents a message', '给它们的智能体发消息'),
  waits: phrase('Make them wait on a task', '让它们等待某个任务'),
  copy: phrase('Copy their ids', '复制它们的编号'),
};

/** A sentence in which `%` stands for "3 tasks". */
const about =
  (en: string, zh: string) =>
  (count: number): Phrase =>
    phrase(en.replace('%', counted(count, 'task')), zh.replace('%', `${count} 个任务`));

/** A change, as a dialog's title and as the footer reports it. */
export interface ChangeWording {
  asked(count: number): Phrase;
  done(count: number): Phrase;
}

const changeWording = (asked: string, done: string, zh: string): ChangeWording => ({
  asked: about(asked, zh),
  done: about(`${done}.`, `已${zh}。`),
});

export const CHANGES = {
  approve: changeWording('Approve %', 'Approved %', '通过 %'),
  reject: changeWording('Send back %', 'Sent back %', '退回 %'),
  block: changeWording('Block %', 'Blocked %', '阻塞 %'),
  unblock: changeWording('Answer and unblock %', 'Unblocked %', '解除 %的阻塞'),
  claim: changeWording('Claim %', 'Claimed %', '认领 %'),
  finish: changeWording('Finish %', 'Finished %', '完成 %'),
  release: changeWording('Release %', 'Released %', '释放 %'),
  remove: changeWording('Delete %', 'Deleted %', '删除 %'),
  log: changeWording('Log on %', 'Logged on %', '为 %添加日志'),
  tell: changeWording('Send a message on %', 'Sent a message on %', '向 %发送消息'),
  raise: changeWording('Raise the priority of %', 'Raised the priority of %', '提高 %的优先级'),
  lower: changeWording('Lower the priority of %', 'Lowered the priority of %', '降低 %的优先级'),
  priority: changeWording('Set the priority of %', 'Set the priority of %', '设置 %的优先级'),
  label: changeWording('Add labels to %', 'Labelled %', '为 %添加标签'),
  unlabel: changeWording('Remove labels from %', 'Removed labels from %', '移除 %的标签'),
  parent: changeWording('Set the parent of %', 'Set the parent of %', '设置 %的父任务'),
  defer: changeWording('Defer %', 'Set the deferral of %', '设置 %的推迟时间'),
  due: changeWording('Set the due date of %', 'Set the due date of %', '设置 %的截止时间'),
  project: changeWording('Move % to a project', 'Moved % to another project', '将 %移到其他项目'),
  link: (on: number): ChangeWording =>
    changeWording(`Make % wait on #${on}`, `Made % wait on #${on}`, `让 %等待 #${on}`),
  assign: (to: string): ChangeWording =>
    to
      ? changeWording(`Assign % to ${to}`, `Assigned % to ${to}`, `将 %指派给 ${to}`)
      : changeWording('Unassign %', 'Unassigned %', '取消 %的指派'),
  move(status: Status): ChangeWording {
    const { en, zh } = STATUS_NAMES[status];
    return changeWording(`Move % to ${en}`, `Moved % to ${en}`, `将 %移至“${zh}”`);
  },
};

export const MANY_FIELDS = {
  addLabels: phrase('Add labels', '添加标签'),
  removeLabels: phrase('Remove labels', '移除标签'),
  project: phrase('Project', '项目'),
};

const MOST_NAMES = 4;

export const MANY = {
  move: about('Move % to', '将 %移动到'),
  assign: about('Assign % to', '将 %指派给'),
  waits: about('Make % wait on', '让 %等待'),
  edit: about('Edit %', '编辑 %'),
  copied: about('Sent the ids of % to the clipboard.', '已将 %的编号发送到剪贴板。'),
  alreadySo: about('% needed no change.', '%无需更改。'),
  labelRequired: phrase('Type at least one label.', '请至少输入一个标签。'),
  valueRequired: phrase('Type a value, or none to clear it.', '请输入内容；输入 none 可清除。'),
  mixedStatuses: phrase(
    'They are in different statuses. Press m to choose one.',
    '它们的状态不同，请按 m 选择目标状态。',
  ),
  removeIsSoft: phrase('Pressing u afterwards brings them all back.', '删除后可按 u 全部恢复。'),
  movedOn: phrase('Some of them have just changed status or holder.', '其中一些任务的状态或持有者刚刚变了。'),
  allOrNothing: (ids: readonly number[]): Phrase =>
    phrase(
      `This changes ${idList(ids)}: all of them, or none if one is refused.`,
      `将更改 ${idList(ids)}；只要有一个被拒绝，就都不更改。`,
    ),
  contested(tasks: readonly Task[], caller: string): Phrase {
    const others = tasks.filter(({ assignee }) => assignee !== null && assignee !== caller);
    const ids = (some: readonly Task[]): string => idList(some.map(({ id }) => id));
    if (!others.length) return phrase(`You submitted ${ids(tasks)} yourself.`, `${ids(tasks)} 是你自己提交的。`);
    const names = [...new Set(others.map(({ assignee }) => assignee))];
    const who = [...names.slice(0, MOST_NAMES), ...(names.length > MOST_NAMES ? ['…'] : [])];
    return phrase(
      `This overrides the claim or reservation of ${who.join(', ')} on ${ids(others)}.`,
      `这会覆盖 ${who.join('、')} 对 ${ids(others)} 的认领或预留。`,
    );
  },
};
