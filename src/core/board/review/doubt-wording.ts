/** A task's doubts in words, for every face to show. */

import type { Doubt, DoubtKind, Task } from '../../base/model.ts';
import { type Hint, hint, step } from '../../base/text/hint.ts';
import { type Phrase, phrase } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

type Doubted = Pick<Task, 'doubts' | 'done_at'>;

export const DOUBTS = phrase('Doubts', '疑点');

const DOUBT_NAMES: Readonly<Record<DoubtKind, Phrase>> = {
  secret: phrase('secret', '含有密钥'),
  check_changed: phrase('check changed', '检查被改动'),
  outside: phrase('edit outside', '改了目录之外'),
  old_tests_fail: phrase('old tests fail', '原有测试失败'),
  fewer_tests: phrase('fewer tests', '测试变少'),
  special_case: phrase('special case', '针对测试的特例'),
  undoes: phrase('undoes other work', '撤掉了其他改动'),
  unfinished: phrase('unfinished', '尚未做完'),
  left_out: phrase('files left out', '有文件未提交'),
  unchanged: phrase('changed nothing', '没有任何改动'),
};

/** The doubts that await a decision. An approved task keeps its doubts only as a record. */
export const openDoubts = ({ doubts, done_at }: Doubted): Doubt[] => (done_at === null ? doubts : []);

export const isDoubted = (task: Doubted): boolean => openDoubts(task).length > 0;

/** "doubt: secret, fewer tests", for a list or a card. Undefined if no doubt is open. */
export function doubtsInShort(task: Doubted): Phrase | undefined {
  const names = [...new Set(openDoubts(task).map(({ kind }) => DOUBT_NAMES[kind]))];
  if (!names.length) return undefined;
  return phrase(`doubt: ${names.map(({ en }) => en).join(', ')}`, `疑点：${names.map(({ zh }) => zh).join('、')}`);
}

/** A doubt's sentence on one line, followed by those of its files that the sentence does not name. */
export function doubtLine({ message, files }: Doubt): string {
  const unnamed = files.filter((file) => !message.includes(file));
  return plainLine(message) + (unnamed.length ? ` (${fileList(unnamed)})` : '');
}

export function pointToDoubts(task: Task): Hint | undefined {
  const short = doubtsInShort(task);
  if (!short) return undefined;
  return hint(
    `#${task.id} has a ${short.en}. Read more with {0}.`,
    `#${task.id} 有${short.zh}。可用 {0} 查看。`,
    step('task show', [task.id]),
  );
}

/** Rejected work loses its doubts, so they join the reason, which every later brief carries. */
export const reasonWithDoubts = (reason: string, { doubts }: Task): string =>
  [reason, ...doubts.map((doubt) => `[t2a: ${doubt.kind}] ${doubtLine(doubt)}`)].filter(Boolean).join('\n');
