/** Marking tasks, and the help for the keys that change the marked ones. */
import { type Phrase, phrase } from '../../core/index.ts';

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
