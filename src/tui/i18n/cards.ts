/** What a card and an opened task say. */
import { type Phrase, phrase } from '../../core/index.ts';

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
  needs: phrase('Waits on', '前置任务'),
  holdsUp: phrase('Holds up', '后续任务'),
  timeline: phrase('Timeline', '时间线'),
  priority: (name: Phrase): Phrase => phrase(`${name.en} priority`, `${name.zh}优先级`),
  moreLines: (count: number): Phrase => phrase(`${count} more line${count === 1 ? '' : 's'}`, `还有 ${count} 行`),
  restInShell: (command: string): Phrase => phrase(`The rest: ${command}`, `完整内容：${command}`),
  gone: (id: number): Phrase => phrase(`Task #${id} has been removed.`, `任务 #${id} 已被删除。`),
};
