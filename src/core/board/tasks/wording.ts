import { didYouMean, quoted } from '../../base/input/wording.ts';
import type { Task } from '../../base/model.ts';
import { type Hint, hint, step } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';

// What goes wrong in finding, editing or removing a task.

export const lookAt = (id: number): Hint =>
  hint('See where it stands with {0}.', '可用 {0} 查看其现状。', step('task show', [id]));

export const noSuchTask = (key: number | string): Wording => {
  const name = typeof key === 'number' ? `#${key}` : key;
  return wording(
    `There is no task ${name}.`,
    `没有任务 ${name}。`,
    hint('List the tasks with {0}.', '可用 {0} 列出任务。', step('task list')),
  );
};

export const taskRemoved = (id: number): Wording =>
  wording(
    `Task #${id} was removed.`,
    `任务 #${id} 已被删除。`,
    hint('Bring it back with {0}.', '可用 {0} 恢复。', step('task restore', [id])),
  );

export const taskPurged = (id: number): Wording =>
  wording(
    `Task #${id} was purged: its text is erased, and it cannot be restored.`,
    `任务 #${id} 已被抹除：其文字已清除，无法恢复。`,
    hint('See who purged it with {0}.', '可用 {0} 查看是谁抹除的。', step('events', [], { task: id })),
  );

export const notRemoved = (id: number): Wording =>
  wording(`#${id} is on the board: there is nothing to restore.`, `#${id} 仍在看板上，无需恢复。`, lookAt(id));

export const confirmTask = (task: Task): Wording =>
  wording(
    `Removing #${task.id} ${quoted(task.title)} needs --yes.`,
    `删除 #${task.id} ${quoted(task.title)} 需要加上 --yes。`,
    hint(
      'To put it out of sight instead: {0}.',
      '如果只是不想再看到它：{0}。',
      step('task move', [task.id, 'archive']),
    ),
  );

export const staleRevision = (task: Task, expected: number): Wording =>
  wording(
    `#${task.id} was edited meanwhile: it is at revision ${task.revision}, not ${expected}. Nothing was changed.`,
    `#${task.id} 在此期间已被修改：当前版本是 ${task.revision}，而不是 ${expected}。未做任何更改。`,
    hint('Read it again with {0}.', '请用 {0} 重新读取。', step('task show', [task.id])),
  );

export const noSuchItem = (id: number, item: number, total: number): Wording => ({
  message: total
    ? phrase(
        `#${id} has no checklist item ${item}: it has ${total}.`,
        `#${id} 没有第 ${item} 个清单项：共 ${total} 项。`,
      )
    : phrase(
        `#${id} has no checklist: no line of its content starts with "- [ ]".`,
        `#${id} 没有清单：内容中没有以 "- [ ]" 开头的行。`,
      ),
  hint: lookAt(id),
});

// What is wrong with a batch of tasks, or with one of its items.

export const item = (number: number, name: unknown): Phrase => {
  const named = typeof name === 'string' && name ? ` (${quoted(name)})` : '';
  return phrase(`Item ${number}${named}`, `第 ${number} 项${named}`);
};

export const EMPTY_BATCH = wording(
  'The batch is empty: nothing came on stdin.',
  '批量输入为空：标准输入中没有内容。',
  hint(
    'Pipe a list such as [{"title":"First"}] into {0}.',
    '请把形如 [{"title":"第一项"}] 的列表通过管道传给 {0}。',
    step('task add', [], { batch: true }),
  ),
);

export const NOT_AN_ITEM = wording(
  'Each task must be an object, such as {"title": "…"}.',
  '每个任务都必须是对象，例如 {"title": "…"}。',
);

export const unknownField = (name: string, known: readonly string[], guess?: string): Wording =>
  wording(
    `There is no field ${quoted(name)}. The fields are: ${known.join(', ')}.`,
    `没有字段 ${quoted(name)}。可用字段：${known.join('、')}。`,
    guess ? didYouMean(guess) : undefined,
  );

export const repeatedRef = (ref: string): Wording =>
  wording(`${quoted(ref)} already names another item.`, `${quoted(ref)} 已用于标识另一项。`);

export const unknownRef = (ref: string, guess?: string): Wording =>
  wording(
    `It names ${quoted(ref)}, which is no item's ref or key. An existing task is written "#12".`,
    `它引用了 ${quoted(ref)}，但没有任何一项的 ref 或 key 与之相符。已有任务请写作 "#12"。`,
    guess ? didYouMean(guess) : undefined,
  );

export interface FieldWording {
  label: Phrase;
  /** What its flag's help says. Its Chinese is with the command line's other help. */
  help: string;
  /** What the form shows while it is empty. */
  placeholder?: Phrase;
}

export const FIELDS = {
  title: {
    label: phrase('Title', '标题'),
    help: 'A new title',
    placeholder: phrase('What needs doing?', '要做什么？'),
  },
  content: {
    label: phrase('Content', '内容'),
    help: 'What to do, in Markdown; "- [ ]" lines are its checklist',
    placeholder: phrase('Markdown; Ctrl-J starts a line', '支持 Markdown，Ctrl-J 换行'),
  },
  labels: {
    label: phrase('Labels', '标签'),
    help: 'Its labels',
    placeholder: phrase('Separated by commas', '用逗号分隔'),
  },
  priority: { label: phrase('Priority', '优先级'), help: 'high, normal or low' },
  parent: {
    label: phrase('Parent', '父任务'),
    help: 'The id of the task that it is part of, or none',
    placeholder: phrase('The id of the task that it is part of', '它所属任务的编号'),
  },
  epic: { label: phrase('Epic', '史诗'), help: 'It only groups its children, and is done when they are' },
  defer: {
    label: phrase('Defer', '推迟到'),
    help: 'Not ready until: 3d, 2027-03-04, monday or none',
    placeholder: phrase('Not before: 3d, monday, 2027-03-04', '此前不开始：3d、下周一、2027-03-04'),
  },
  due: {
    label: phrase('Due', '截止'),
    help: 'Due by: 3d, 2027-03-04, friday or none',
    placeholder: phrase('By: 3d, friday, 2027-03-04', '此前完成：3d、周五、2027-03-04'),
  },
  result: { label: phrase('Result', '结果'), help: 'A new result' },
  last_error: { label: phrase('Last error', '最近错误'), help: 'Why the last attempt failed' },
} satisfies Record<string, FieldWording>;
