import { type Phrase, phrase } from '../../../core/index.ts';

export const DETAIL = {
  runsAt: phrase('Runs at', '位置'),
  content: phrase('Task', '任务内容'),
  question: phrase('Question', '问题'),
  result: phrase('Result', '结果'),
  oldResult: phrase('Old result', '此前结果'),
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
