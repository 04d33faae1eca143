import { type Phrase, phrase } from '../../core/index.ts';

// What the board says around the cards.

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

// What a card and an opened task say.

export const CARD = {
  ready: phrase('ready', '可认领'),
  noLease: phrase('no lease', '无期限'),
  noHolder: phrase('no holder', '无人认领'),
  waitsOn: (ids: string): Phrase => phrase(`waits on ${ids}`, `等待 ${ids}`),
  reservedFor: (name: string): Phrase => phrase(`for ${name}`, `留给 ${name}`),
  quiet: (time: Phrase): Phrase => phrase(`quiet ${time.en}`, `静默${time.zh}`),
  failed: (count: number): Phrase => phrase(`failed ${count}×`, `失败${count}次`),
  lapsed: (count: number): Phrase => phrase(`lapsed ${count}×`, `过期${count}次`),
};

export const DETAIL = {
  runsAt: phrase('Runs at', '位置'),
  content: phrase('Task', '任务内容'),
  question: phrase('Question', '问题'),
  result: phrase('Result', '结果'),
  lastError: phrase('Last error', '最近错误'),
  landing: phrase('Landing', '合入'),
  needs: phrase('Waits on', '前置任务'),
  holdsUp: phrase('Holds up', '后续任务'),
  timeline: phrase('Timeline', '时间线'),
  priority: (name: Phrase): Phrase => phrase(`${name.en} priority`, `${name.zh}优先级`),
  moreLines: (count: number): Phrase => phrase(`${count} more line${count === 1 ? '' : 's'}`, `还有 ${count} 行`),
  restInShell: (command: string): Phrase => phrase(`The rest: ${command}`, `完整内容：${command}`),
  gone: (id: number): Phrase => phrase(`Task #${id} has been removed.`, `任务 #${id} 已被删除。`),
};
