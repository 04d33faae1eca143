/** The keys that change a task: their words, their questions, and what they report. */
import {
  counted,
  type Finished,
  idList,
  type Phrase,
  PRIORITY_NAMES,
  phrase,
  STATUS_NAMES,
  type Status,
  type Task,
  type Undone,
} from '../../core/index.ts';

export const ACTION_GROUP = phrase('Changing tasks', '修改任务');

export const ACTION_HELP = {
  add: phrase('New task', '新建任务'),
  edit: phrase('Edit its title, labels, parent, defer, due', '编辑标题、标签、父任务、推迟、截止'),
  editor: phrase('Edit its content in $EDITOR', '用 $EDITOR 编辑内容'),
  shift: phrase('Move to the next or previous status', '移到下一个或上一个状态'),
  move: phrase('Move to any status, or archive it', '移到任一状态，或归档'),
  reorder: phrase('Move down or up', '下移或上移'),
  claim: phrase('Claim it, with no lease', '认领（无租约）'),
  release: phrase('Release it', '释放'),
  done: phrase('Mark it done', '标记为完成'),
  assign: phrase('Assign it', '指派'),
  approve: phrase('Approve it', '验收通过'),
  reject: phrase('Send it back with a reason', '退回并说明原因'),
  block: phrase('Block it, or answer and unblock', '阻塞，或答复并解除阻塞'),
  priority: phrase('Raise or lower its priority', '提高或降低优先级'),
  waits: phrase('Choose what it waits on', '选择前置任务'),
  log: phrase('Add a log line', '添加一条日志'),
  remove: phrase('Delete it', '删除'),
  undo: phrase('Undo your actions, one by one', '逐步撤销自己的操作'),
  copy: phrase('Copy its id', '复制任务编号'),
};

export const APART = {
  shift: [phrase('Move to the next status', '移到下一个状态'), phrase('Move to the previous status', '移到上一个状态')],
  reorder: [phrase('Move down', '下移'), phrase('Move up', '上移')],
  priority: [phrase('Raise its priority', '提高优先级'), phrase('Lower its priority', '降低优先级')],
} as const;

export const LARGE = {
  undo: (count: number): Phrase => phrase(`Undo a change to ${count} tasks`, `撤销对 ${count} 个任务的更改`),
  othersWait: phrase(
    'The board and every agent must wait while it runs, and agents give up after 15 seconds.',
    '执行期间看板和所有智能体都要等待，智能体等待超过 15 秒会放弃。',
  ),
  working: (count: number): Phrase => phrase(`Changing ${count} tasks…`, `正在更改 ${count} 个任务…`),
};

export const WORDS = {
  add: phrase('new', '新建'),
  edit: phrase('edit', '编辑'),
  move: phrase('move', '移动'),
  claim: phrase('claim', '认领'),
  release: phrase('release', '释放'),
  done: phrase('done', '完成'),
  finish: phrase('finish', '完成'),
  assign: phrase('assign', '指派'),
  approve: phrase('approve', '通过'),
  reject: phrase('send back', '退回'),
  block: phrase('block', '阻塞'),
  answer: phrase('answer', '答复'),
  waits: phrase('waits on', '前置任务'),
  toggle: phrase('add or remove', '添加或移除'),
  log: phrase('log', '日志'),
  remove: phrase('delete', '删除'),
  undo: phrase('undo', '撤销'),
};

export const CANNOT = {
  nothingToUndo: phrase('There is nothing to undo.', '没有可撤销的操作。'),
  skipped: ({ en, zh }: Phrase): Phrase => phrase(`Skipped a step. ${en}`, `已跳过一步。${zh}`),
  waiting: (id: number, on: number[]): Phrase =>
    phrase(
      `#${id} waits on ${idList(on, 3)}. Finish ${on.length === 1 ? 'that' : 'those'} first, or press w to change it.`,
      `#${id} 还在等待 ${idList(on, 3)}。请先完成前置任务，或按 w 修改。`,
    ),
  notInReview: (id: number, status: Status): Phrase =>
    phrase(
      `#${id} is in ${STATUS_NAMES[status].en}; only work in Review can be approved or sent back.`,
      `#${id} 位于“${STATUS_NAMES[status].zh}”，只有“${STATUS_NAMES.review.zh}”的任务可以通过或退回。`,
    ),
  notClaimed: (id: number): Phrase =>
    phrase(`Nobody holds #${id}, so there is nothing to release.`, `#${id} 无人持有，无需释放。`),
  moveFirst: (id: number, status: Status): Phrase =>
    phrase(
      `#${id} is in ${STATUS_NAMES[status].en}. Press m to move it first.`,
      `#${id} 位于“${STATUS_NAMES[status].zh}”，请先按 m 移动它。`,
    ),
  nowIn: (status: Status): Phrase =>
    phrase(
      `The task is now in ${STATUS_NAMES[status].en}; nothing was changed.`,
      `任务现在位于“${STATUS_NAMES[status].zh}”，未做任何修改。`,
    ),
  alreadyYours: (id: number): Phrase => phrase(`You already hold #${id}.`, `你已持有 #${id}。`),
  alreadyDone: (id: number): Phrase => phrase(`#${id} is already done.`, `#${id} 已经完成。`),
  noStatusBeyond: phrase('There is no status on that side.', '那个方向没有其他状态了。'),
  first: phrase('It is already first.', '已经排在最前。'),
  last: phrase('It is already last.', '已经排在最后。'),
  doneIsByTime: phrase('Done is always newest first.', '已完成的任务固定按时间排序。'),
  acrossProjects: phrase(
    'Its neighbour is in another project; open one project to reorder.',
    '相邻任务属于其他项目，请切换到单个项目后再排序。',
  ),
  samePriority: ({ id, priority }: Task): Phrase =>
    phrase(`#${id} already has ${priority} priority.`, `#${id} 的优先级已经是“${PRIORITY_NAMES[priority].zh}”。`),
};

export const ASK = {
  move: phrase('Move to', '移动到'),
  assign: phrase('Assign to', '指派给'),
  name: phrase('Type a name, or choose one', '输入或选择名称'),
  you: phrase('you', '你'),
  nobody: phrase('Nobody', '不指派'),
  waits: phrase('Waits on', '前置任务'),
  search: phrase('Search by words or #id', '输入关键词或 #编号'),
  reject: phrase('Send back', '退回'),
  rejectReason: phrase('What should change?', '需要改什么？'),
  rejectWith: (count: number): Phrase =>
    phrase(`Send back with ${count} comment${count === 1 ? '' : 's'}`, `附 ${count} 条批注退回`),
  rejectMore: phrase('Anything to add?', '还有要补充的吗？'),
  rejectRequired: phrase('Say what should change before sending it back.', '请先说明需要改什么，再退回。'),
  blockRequired: phrase('Say what it needs, so that someone can answer.', '请说明卡在哪里，别人才能答复。'),
  logRequired: phrase('Type the line to add.', '请输入日志内容。'),
  block: phrase('Block', '阻塞'),
  blockReason: phrase('What does it need?', '卡在哪里？'),
  answer: phrase('Answer and unblock', '答复并解除阻塞'),
  answerText: phrase('Your answer, or nothing to just unblock', '你的答复；留空则只解除阻塞'),
  log: phrase('Add to the log', '添加日志'),
  logText: phrase('What should others know?', '有什么要告诉大家的？'),
  remove: phrase('Delete this task?', '删除这个任务？'),
  removeFrees: (count: number): Phrase =>
    phrase(
      count === 1 ? 'One task will stop waiting on it.' : `${count} tasks will stop waiting on it.`,
      `有 ${count} 个任务将不再等待它。`,
    ),
  removeIsSoft: phrase('Pressing u afterwards brings it back.', '删除后可按 u 恢复。'),
};

const did =
  (en: string, zh: string) =>
  ({ id }: Pick<Task, 'id'>): Phrase =>
    phrase(`${en} #${id}.`, `${zh} #${id}。`);

export const COPY = {
  asked: (ids: string): Phrase => phrase(`Asked the terminal to copy ${ids}.`, `已请求终端复制 ${ids}。`),
  inTmux: (ids: string): Phrase => phrase(`Copied ${ids} in tmux.`, `已在 tmux 中复制 ${ids}。`),
  noTmux: phrase('Not copied: tmux did not answer.', '未能复制：tmux 没有响应。'),
};

export const DID = {
  waitsToLand: phrase('It waits to land: S lands it, G all.', '它正在等待合入：按 S 合入它，按 G 全部合入。'),
  waitsForRequest: phrase('S proposes it in a pull request, G all.', '按 S 为它提交拉取请求，按 G 全部提交。'),
  commentsLogged: phrase('Your comments are in its log.', '你的批注已记入它的日志。'),
  added: did('Added', '已新建'),
  saved: did('Saved', '已保存'),
  claimed: did('Claimed', '已认领'),
  released: did('Released', '已释放'),
  rejected: did('Sent back', '已退回'),
  blocked: did('Blocked', '已阻塞'),
  unblocked: did('Unblocked', '已解除阻塞'),
  logged: did('Logged on', '已记录到'),
  removed: did('Deleted', '已删除'),
  moved: ({ id, status }: Task): Phrase =>
    phrase(`Moved #${id} to ${STATUS_NAMES[status].en}.`, `已将 #${id} 移至“${STATUS_NAMES[status].zh}”。`),
  placed: (id: number, before: number | undefined, after: number | undefined): Phrase =>
    before === undefined
      ? phrase(`Put #${id} after #${after}.`, `已将 #${id} 排在 #${after} 之后。`)
      : phrase(`Put #${id} before #${before}.`, `已将 #${id} 排在 #${before} 之前。`),
  finished({ id, status, unblocked }: Finished): Phrase {
    if (status === 'review') return phrase(`Submitted #${id} for review.`, `已将 #${id} 提交验收。`);
    if (!unblocked.length) return phrase(`#${id} is done.`, `#${id} 已完成。`);
    return phrase(
      `#${id} is done, which frees ${idList(unblocked)}.`,
      `#${id} 已完成，${idList(unblocked)} 可以开始了。`,
    );
  },
  assigned: ({ id, assignee }: Task): Phrase =>
    assignee === null
      ? phrase(`#${id} is unassigned.`, `已取消 #${id} 的指派。`)
      : phrase(`Assigned #${id} to ${assignee}.`, `已将 #${id} 指派给 ${assignee}。`),
  prioritised: ({ id, priority }: Task): Phrase =>
    phrase(`#${id} now has ${priority} priority.`, `#${id} 的优先级已改为“${PRIORITY_NAMES[priority].zh}”。`),
  linked: (id: number, on: number): Phrase => phrase(`#${id} now waits on #${on}.`, `#${id} 现在要等待 #${on}。`),
  unlinked: (id: number, on: number): Phrase => phrase(`#${id} no longer waits on #${on}.`, `#${id} 不再等待 #${on}。`),
  unanswered: ({ id }: Task): Phrase =>
    phrase(`Unblocked #${id} without an answer.`, `已解除 #${id} 的阻塞，未作答复。`),
  hidden: ({ en, zh }: Phrase): Phrase => phrase(`${en} It is hidden by the filter.`, `${zh}它被当前筛选隐藏了。`),
  /** `notice` is what was said of the action. */
  undone(notice: Phrase, undone: readonly Undone[]): Phrase {
    const ended = undone.filter(({ stopped }) => stopped);
    const { task, stopped } = ended[0] ?? {};
    const en = `Undid “${notice.en.replace(/\.$/, '')}”.`;
    const zh = `已撤销“${notice.zh.replace(/^已|。$/g, '')}”。`;
    if (!task || !stopped) return phrase(en, zh);
    if (undone.length > 1) {
      return phrase(
        `${en} ${counted(ended.length, 'ended claim')} did not come back.`,
        `${zh}已结束的 ${ended.length} 个认领不会恢复。`,
      );
    }
    const status = STATUS_NAMES[task.status];
    return phrase(
      `${en} ${stopped}'s claim stays ended; it is in ${status.en}.`,
      `${zh}${stopped} 的认领不会恢复；任务现在位于“${status.zh}”。`,
    );
  },
};

export const TAKE = {
  help: phrase('Take it over, and work in its folder', '接手，并在其目录中工作'),
  word: phrase('take over', '接手'),
  question: phrase('Take it over?', '要接手吗？'),
  stopsAgent: phrase("A runner's agent is stopped, and its work is kept.", '运行器的智能体会被停止，其改动会保留。'),
  leavesReview: phrase('It leaves review, and is yours to finish.', '它将退出验收，由你来完成。'),
  entered: (id: number): Phrase =>
    phrase(
      `#${id} is yours, and this is its folder. Exit to go back.`,
      `#${id} 已由你接手，这里是它的目录。退出即可返回。`,
    ),
  stillYours: (id: number): Phrase =>
    phrase(`#${id} is yours: d hands it in, and r gives it back`, `#${id} 由你持有：按 d 提交，按 r 交还`),
};

export const PLAN = {
  help: phrase('Have an agent break a goal into tasks', '让智能体把目标拆成任务'),
  goBack: phrase('Press Enter to go back to the board.', '按回车返回看板。'),
  notOverSsh: phrase('Run t2a plan on your own machine, where your code is', '请在代码所在的本机运行 t2a plan'),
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
