/** The words of every form, picker and confirmation. */
import { type Phrase, phrase, STATUS_NAMES, type Task } from '../../core/index.ts';

export const DIALOG = {
  keys: phrase('Dialogs', '对话框'),
  save: phrase('save', '保存'),
  cancel: phrase('cancel', '取消'),
  close: phrase('close', '关闭'),
  confirm: phrase('confirm', '确认'),
  choose: phrase('choose', '选择'),
  newLine: phrase('new line', '换行'),
  nextField: phrase('next field', '下一项'),
  previousField: phrase('previous field', '上一项'),
  noMatch: phrase('Nothing matches.', '没有匹配项。'),
};

export const SAVING = {
  readOnly: phrase('This board is read-only.', '当前看板为只读。'),
  waiting: phrase('The database is busy; still trying.', '数据库正忙，正在重试。'),
  oneAtATime: phrase('The last change is still being saved.', '上一项修改还在保存中。'),
  gaveUp: phrase('Not saved.', '未保存。'),
  locked: phrase(
    'The database stayed locked, so nothing was saved. Try again.',
    '数据库一直被锁定，未能保存，请重试。',
  ),
  movedOn: ({ id, status }: Task): Phrase =>
    phrase(
      `#${id} has just moved to ${STATUS_NAMES[status].en}; nothing was changed.`,
      `#${id} 刚刚移至“${STATUS_NAMES[status].zh}”，未做任何修改。`,
    ),
};

export const OVERRIDE = {
  title: ({ en, zh }: Phrase = phrase('go ahead', '继续')): Phrase =>
    phrase(`${en.charAt(0).toUpperCase()}${en.slice(1)} anyway?`, `仍要${zh}吗？`),
  held: (name: string): Phrase =>
    phrase(`${name} holds this task, and will lose the claim.`, `${name} 正持有这个任务，继续将终止其认领。`),
  reserved: (name: string): Phrase => phrase(`This task is reserved for ${name}.`, `这个任务已预留给 ${name}。`),
  ownWork: phrase('You submitted this work yourself.', '这项工作是你自己提交的。'),
  recorded: phrase('It will be recorded as forced.', '此操作会被记录为强制执行。'),
  force: (label: Phrase): Phrase => phrase(`${label.en} anyway`, `仍然${label.zh}`),
  goAhead: phrase('go ahead', '继续'),
};
