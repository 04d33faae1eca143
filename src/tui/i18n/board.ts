/** What the board says around the cards. */
import { type Phrase, phrase } from '../../core/index.ts';

export const HEADER = {
  allProjects: phrase('all projects', '全部项目'),
  live: phrase('live', '实时'),
  stale: phrase('not live', '未同步'),
  readOnly: phrase('read-only', '只读'),
  working: (count: number): Phrase => phrase(`${count} working`, `${count} 进行中`),
  needYou: (count: number): Phrase => phrase(`${count} ${count === 1 ? 'needs' : 'need'} you`, `${count} 待你处理`),
};

export const LANE = {
  folded: phrase('folded', '已折叠'),
  more: (count: string): Phrase => phrase(`${count} more`, `还有 ${count} 项`),
  hidden: (count: number): Phrase => phrase(`${count} not shown`, `${count} 项未显示`),
};

export const EMPTY = {
  title: phrase('No tasks yet', '还没有任务'),
  add: phrase('Add one from another terminal:', '在另一个终端里添加一个：'),
  addCommand: phrase('t2a task add "Fix login"', 't2a task add "修复登录"'),
  agent: phrase('Then tell your agent to run:', '然后让你的智能体运行：'),
  agentCommand: phrase('t2a agent', 't2a agent'),
  watch: phrase('Its work shows here, live.', '它的进展会实时显示在这里。'),
};

export const TOO_SMALL = {
  title: phrase('Too small', '窗口太小'),
  needs: (width: number, height: number): Phrase => phrase(`Need ${width}x${height}`, `至少${width}x${height}`),
  quit: phrase('q quits', '按 q 退出'),
};
