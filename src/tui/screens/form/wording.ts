/** Editing a task, in the form and in the person's editor. */
import { FIELDS, type FieldName, type Phrase, phrase, STATUS_NAMES } from '../../../core/index.ts';

/** A new task starts as an idea or a todo. Any other status is reached by a verb, which leaves its record. */
export const STATUS_ROW = {
  label: phrase('Status', '状态'),
  choices: { idea: STATUS_NAMES.idea, todo: STATUS_NAMES.todo },
};

export const WAITS_ROW = {
  label: phrase('Waits on', '前置任务'),
  placeholder: phrase('Task ids: 3, 5, 8-12', '任务编号：3, 5, 8-12'),
};

export const YES_OR_NO = { false: phrase('No', '否'), true: phrase('Yes', '是') };

type Names = readonly FieldName[];

function listed(names: Names): Phrase {
  const words = names.map((name) => FIELDS[name].label);
  const en = words.map((word) => word.en.toLowerCase()).join(', ');
  return phrase(en.replace(/, (\w+)$/, ' and $1'), words.map(({ zh }) => zh).join('、'));
}

export const FORM = {
  add: (project: string): Phrase =>
    project ? phrase(`New task in ${project}`, `在 ${project} 中新建任务`) : phrase('New task', '新建任务'),
  edit: (id: number): Phrase => phrase(`Edit #${id}`, `编辑 #${id}`),
  deleted: (id: number): Phrase =>
    phrase(
      `#${id} was deleted while you were editing. Enter adds your draft as a new task.`,
      `#${id} 在你编辑期间被删除了。按 Enter 可将草稿另存为新任务。`,
    ),
  clash: (names: Names): Phrase =>
    phrase(
      `Someone else changed the ${listed(names).en} too. Enter saves yours over theirs; Esc keeps theirs.`,
      `其他人也修改了${listed(names).zh}。按 Enter 用你的版本覆盖，按 Esc 保留对方的版本。`,
    ),
  merged: (names: Names): Phrase =>
    phrase(
      `Someone else changed the ${listed(names).en}. The form now has both changes; Enter saves them.`,
      `其他人修改了${listed(names).zh}。表单已合并双方的修改，按 Enter 保存。`,
    ),
  touched: phrase(
    'Someone else edited this task and changed it back. Enter saves.',
    '其他人修改过这个任务，随后又改了回去。按 Enter 保存。',
  ),
  discardTitle: phrase('Discard the draft?', '放弃草稿？'),
  unsaved: phrase('Your changes have not been saved.', '你的修改还没有保存。'),
  discard: phrase('discard', '放弃'),
  keepEditing: phrase('keep editing', '继续编辑'),
};

export const EDITOR = {
  unchanged: phrase('The content is unchanged.', '内容没有改动。'),
  notSaved: phrase('Not saved', '未保存'),
  clash: phrase('Someone else changed the content while you were editing.', '在你编辑期间，其他人修改了内容。'),
  deleted: phrase('The task was deleted while you were editing.', '这个任务在你编辑期间被删除了。'),
  draftAt: (path: string): Phrase => phrase(`Your draft: ${path}`, `你的草稿：${path}`),
  theirsAt: (path: string): Phrase => phrase(`Theirs: ${path}`, `对方的版本：${path}`),
  overwrite: phrase('save over theirs', '覆盖对方的版本'),
  restore: phrase('restore it and save', '恢复任务并保存'),
  save: phrase('save the draft', '保存草稿'),
  again: phrase('edit again', '重新编辑'),
  leave: phrase('keep the file', '保留文件'),
};
