import { counted, type Phrase, phrase, STATUS_NAMES, type Task } from '../../core/index.ts';

// The words of every form, picker and confirmation.

export const DIALOG = {
  keys: phrase('Dialogs', '对话框'),
  save: phrase('save', '保存'),
  cancel: phrase('cancel', '取消'),
  close: phrase('close', '关闭'),
  confirm: phrase('confirm', '确认'),
  choose: phrase('choose', '选择'),
  newLine: phrase('new line', '换行'),
  nextField: phrase('next field', '下一项'),
  previousField: phrase('previous field', '上一项'),
  noMatch: phrase('Nothing matches.', '没有匹配项。'),
};

export const SAVING = {
  readOnly: phrase('This board is read-only.', '当前看板为只读。'),
  waiting: phrase('The database is busy; still trying.', '数据库正忙，正在重试。'),
  oneAtATime: phrase('The last change is still being saved.', '上一项修改还在保存中。'),
  gaveUp: phrase('Not saved.', '未保存。'),
  locked: phrase(
    'The database stayed locked, so nothing was saved. Try again.',
    '数据库一直被锁定，未能保存，请重试。',
  ),
  movedOn: ({ id, status }: Task): Phrase =>
    phrase(
      `#${id} has just moved to ${STATUS_NAMES[status].en}; nothing was changed.`,
      `#${id} 刚刚移至“${STATUS_NAMES[status].zh}”，未做任何修改。`,
    ),
};

export const PALETTE = {
  title: phrase('Actions', '操作'),
  onMarked: (count: number): Phrase => phrase(`Actions, with ${count} marked`, `操作（已标记 ${count} 个）`),
  help: phrase('Find any action by name', '按名称查找任意操作'),
  hint: phrase('actions', '操作'),
  search: phrase('Type to find an action', '输入关键词查找操作'),
  run: phrase('do it', '执行'),
  selectionMoved: phrase('The selected task has gone; nothing was done.', '所选任务已不在原处，未执行任何操作。'),
};

export const OVERRIDE = {
  title: ({ en, zh }: Phrase = phrase('go ahead', '继续')): Phrase =>
    phrase(`${en.charAt(0).toUpperCase()}${en.slice(1)} anyway?`, `仍要${zh}吗？`),
  held: (name: string): Phrase =>
    phrase(`${name} holds this task, and will lose the claim.`, `${name} 正持有这个任务，继续将终止其认领。`),
  reserved: (name: string): Phrase => phrase(`This task is reserved for ${name}.`, `这个任务已预留给 ${name}。`),
  ownWork: phrase('You submitted this work yourself.', '这项工作是你自己提交的。'),
  recorded: phrase('It will be recorded as forced.', '此操作会被记录为强制执行。'),
  force: (label: Phrase): Phrase => phrase(`${label.en} anyway`, `仍然${label.zh}`),
  goAhead: phrase('go ahead', '继续'),
};

// What Needs you, Activity, Graph, Projects and the filter say.

export const VIEW_KEYS = {
  title: phrase('Views', '视图'),
  step: phrase('Next or previous row', '下一行或上一行'),
  ends: phrase('First or last row', '第一行或最后一行'),
  open: phrase('Open the task', '打开任务'),
  openHint: phrase('open', '打开'),
};

export const NEEDS = {
  open: phrase('Open the task, or its review', '打开任务，或开始验收'),
  title: phrase('Needs you', '待你处理'),
  help: phrase('What needs you, in any project', '各项目中待你处理的任务'),
  hint: phrase('needs you', '待处理'),
  why: {
    blocked: STATUS_NAMES.blocked,
    review: STATUS_NAMES.review,
    quiet: phrase('Quiet', '静默'),
    stranded: phrase('Stranded', '无法开始'),
    held: phrase('Held', '无法合入'),
  },
  place: (place: number, total: number): Phrase => phrase(`${place} of ${total}`, `第 ${place} 项，共 ${total} 项`),
  scroll: phrase('Scroll the result or question', '滚动结果或问题'),
  fits: phrase('All of it is showing.', '内容已全部显示。'),
  empty: phrase('Nothing needs you', '没有需要你处理的任务'),
  emptyWhy: phrase(
    'Work to review, questions, agents gone quiet and work that cannot land show here, from every project.',
    '各项目中待验收的工作、提问、长时间静默的智能体和无法合入的工作都会显示在这里。',
  ),
};

export const ACTIVITY = {
  title: phrase('Activity', '动态'),
  help: phrase('The audit log, live', '实时审计日志'),
  hint: phrase('activity', '动态'),
  newer: phrase('newer', '较新'),
  withHeartbeats: phrase('with heartbeats', '含心跳'),
  heartbeats: phrase('Show or hide heartbeats', '显示或隐藏心跳'),
  showHeartbeats: phrase('heartbeats', '显示心跳'),
  hideHeartbeats: phrase('hide heartbeats', '隐藏心跳'),
  ends: phrase('Newest, live, or oldest', '回到最新，或跳到最早'),
  empty: phrase('Nothing has happened yet', '还没有任何动态'),
  emptyWhy: phrase('Every change shows here as it is made.', '每一次改动都会实时显示在这里。'),
};

export const GRAPH = {
  title: phrase('Graph', '依赖图'),
  help: phrase('What it waits on and holds up', '它的前置与后续任务'),
  hint: phrase('graph', '依赖图'),
  centre: phrase('Centre the graph on this task', '以该任务为中心显示'),
  centreHint: phrase('centre here', '以此为中心'),
  centred: phrase('The graph is centred on this task.', '依赖图已经以该任务为中心。'),
  critical: (tasks: number, more: boolean): Phrase =>
    phrase(`critical path: ${tasks}${more ? '+' : ''} tasks`, `关键路径：${more ? '至少 ' : ''}${tasks} 个任务`),
  skipped: (tasks: number): Phrase => phrase(counted(tasks, 'more task'), `另有 ${tasks} 个任务`),
  seeAbove: phrase('(see above)', '（见上）'),
  cut: phrase('There is more: centre on a task to go on.', '还有更多：以某个任务为中心可继续查看。'),
  empty: phrase('It stands alone', '这是一个独立的任务'),
  emptyWhy: phrase(
    'It waits on nothing and holds nothing up. Press w to change that.',
    '它没有前置或后续任务。按 w 可以添加前置任务。',
  ),
};

export const PROJECTS = {
  title: phrase('Projects', '项目'),
  help: phrase('Switch or create a project', '切换或新建项目'),
  hint: phrase('projects', '项目'),
  all: phrase('All projects', '全部项目'),
  show: phrase('Show it on the board', '在看板上显示'),
  showHint: phrase('switch', '切换'),
  create: phrase('New project', '新建项目'),
  name: phrase('Its name', '项目名称'),
  createHint: phrase('new', '新建'),
  created: (name: string): Phrase => phrase(`Created the project ${name}.`, `已创建项目 ${name}。`),
  done: (done: number, total: number): Phrase => phrase(`${done}/${total} done`, `已完成 ${done}/${total}`),
  noTasks: phrase('no tasks', '没有任务'),
  none: phrase('There are no projects yet.', '还没有项目。'),
  empty: phrase('No projects yet', '还没有项目'),
  emptyWhy: phrase('Press n to create one.', '按 n 新建一个。'),
};

export const FILTER = {
  title: phrase('Filter', '筛选'),
  help: phrase('Filter: words, #12, @name, label:x', '筛选：文字、#12、@名字、label:标签'),
  hint: phrase('filter', '筛选'),
  placeholder: phrase(
    'words  #12  @name  label:x  is:ready  -status:done',
    '文字  #12  @名字  label:标签  is:ready  -status:done',
  ),
  keep: phrase('Keep the filter', '保留筛选'),
  keepHint: phrase('keep', '确定'),
  clear: phrase('Clear the filter', '清除筛选'),
  clearHint: phrase('clear filter', '清除筛选'),
  passing: (count: number, total: number): Phrase => phrase(`${count} of ${total}`, `${count}/${total}`),
  searching: phrase('Searching', '正在搜索'),
  empty: phrase('No task matches', '没有符合条件的任务'),
  emptyWhy: phrase('Esc clears the filter.', '按 Esc 清除筛选。'),
};
