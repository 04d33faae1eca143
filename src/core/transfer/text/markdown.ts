import { counted, type Phrase, phrase, type Wording, wording } from '../../text/phrase.ts';

export const tooDeep = (limit: number): Wording =>
  wording(
    phrase(`It is nested more than ${limit} levels deep.`, `嵌套超过了 ${limit} 层。`),
    phrase('Flatten it and import again.', '请减少嵌套层数后重新导入。'),
  );

export const neverClosed = (closer: string): Wording =>
  wording(
    phrase(
      'The block that starts here is never closed, and hides the items below it.',
      '从这里开始的块没有结束，遮住了后面的条目。',
    ),
    phrase(`End it with a line that reads ${closer}`, `请用一行 ${closer} 结束它。`),
  );

export const unknownMark = (mark: string): Phrase =>
  phrase(`The mark [${mark}] is not known, so the task is todo.`, `无法识别标记 [${mark}]，该任务按 todo 导入。`);

export const LEFT_OUT = {
  bullets: (count: number): Phrase =>
    phrase(`Left out ${counted(count, 'list item')} with no checkbox.`, `略过了 ${count} 个没有复选框的列表项。`),
  hidden: (count: number): Phrase =>
    phrase(
      `Left out ${counted(count, 'item')} in a comment or a code block.`,
      `略过了注释或代码块中的 ${count} 个条目。`,
    ),
  prose: (count: number): Phrase =>
    phrase(`Left out ${counted(count, 'line')} of text outside any task.`, `略过了 ${count} 行不属于任何任务的文字。`),
};
