import type { Priority, Status } from '../model.ts';
import { type Phrase, phrase } from './phrase.ts';

export const STATUS_NAMES: Record<Status, Phrase> = {
  idea: phrase('Ideas', '灵感区'),
  todo: phrase('To do', '待办'),
  doing: phrase('Doing', '进行中'),
  blocked: phrase('Blocked', '阻塞'),
  review: phrase('Review', '待验收'),
  done: phrase('Done', '已完成'),
  archive: phrase('Archive', '存档'),
};

export const PRIORITY_NAMES: Record<Priority, Phrase> = {
  high: phrase('high', '高'),
  normal: phrase('normal', '普通'),
  low: phrase('low', '低'),
};

/** The word that commands take for a status, for use inside a sentence. */
export function statusWord(status: Status): Phrase {
  return phrase(status, STATUS_NAMES[status].zh);
}
