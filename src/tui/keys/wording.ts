/** What keys do: a sentence for the help, a word for the footer, and why one may not apply. */
import { phrase } from '../../core/index.ts';

export const KEY_GROUPS = {
  board: phrase('Board', '看板'),
  task: phrase('Selected task', '所选任务'),
  reading: phrase('Reading a task', '阅读任务'),
  help: phrase('Keys', '按键'),
  everywhere: phrase('Everywhere', '通用'),
};

export const KEY_HELP = {
  step: phrase('Next or previous task', '下一个或上一个任务'),
  sideways: phrase('Next or previous status', '下一个或上一个状态'),
  page: phrase('A page down or up', '向下或向上翻页'),
  ends: phrase('First or last in this status', '本状态的第一个或最后一个'),
  toggle: phrase('Open or close', '展开或收起'),
  close: phrase('Close what is open', '收起已展开的内容'),
  fold: phrase('Fold or unfold a status', '折叠或展开一个状态'),
  layout: phrase('Switch groups and columns', '切换分组与分栏布局'),
  scrollPane: phrase('Scroll the detail pane', '滚动详情面板'),
  read: phrase('Read it in full', '全屏阅读'),
  scroll: phrase('Scroll', '滚动'),
  scrollEnds: phrase('Top or bottom', '到顶部或底部'),
  pickLink: phrase('Pick a linked task', '选择关联任务'),
  followLink: phrase('Go to the picked task', '跳转到选中的任务'),
  help: phrase('Show the keys', '显示按键说明'),
  back: phrase('Go back', '返回'),
  quit: phrase('Go back, or quit from the board', '返回；在看板上则退出'),
  quitNow: phrase('Quit at once', '立即退出'),
  suspend: phrase('Suspend; fg resumes', '挂起，用 fg 恢复'),
};

export const KEY_HINTS = {
  open: phrase('open', '展开'),
  close: phrase('close', '收起'),
  showAll: phrase('show all', '显示全部'),
  fold: phrase('fold', '折叠'),
  unfold: phrase('unfold', '取消折叠'),
  layout: phrase('layout', '布局'),
  read: phrase('read in full', '全屏阅读'),
  scroll: phrase('scroll', '滚动'),
  links: phrase('linked tasks', '关联任务'),
  follow: phrase('go to it', '跳转'),
  help: phrase('help', '帮助'),
  back: phrase('back', '返回'),
  quit: phrase('quit', '退出'),
};

export const KEY_NAMES = { space: phrase('Space', '空格') };

export const NOT_NOW = {
  noTask: phrase('No task is selected.', '没有选中任务。'),
  emptyBoard: phrase('There are no tasks yet.', '还没有任务。'),
  noPane: phrase('The detail pane is not open.', '详情面板没有打开。'),
  noLinks: phrase('This task is linked to no other.', '这个任务没有关联任务。'),
  noLinkPicked: phrase('Pick a linked task with Tab first.', '请先按 Tab 选择一个关联任务。'),
  cannotSuspend: phrase('This system cannot suspend a program.', '当前系统不支持挂起程序。'),
};
