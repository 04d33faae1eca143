/** What letting go of a dragged card would do. */
import { type Phrase, phrase } from '../../../core/index.ts';

export const DRAG = {
  to: (id: number, status: Phrase): Phrase => phrase(`Move #${id} to ${status.en}`, `把 #${id} 移到${status.zh}`),
  before: (id: number, status: Phrase, other: number): Phrase =>
    phrase(`Move #${id} to ${status.en}, above #${other}`, `把 #${id} 移到${status.zh}，排在 #${other} 之前`),
  after: (id: number, status: Phrase, other: number): Phrase =>
    phrase(`Move #${id} to ${status.en}, below #${other}`, `把 #${id} 移到${status.zh}，排在 #${other} 之后`),
  nowhere: (id: number): Phrase => phrase(`Drag #${id} to a status or a task`, `把 #${id} 拖到某个状态或任务上`),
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
