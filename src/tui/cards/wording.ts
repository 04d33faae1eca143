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

export const PLAN = {
  emptyEpic: phrase('empty epic', '空史诗'),
  epic: (done: number, total: number): Phrase => phrase(`${done}/${total} epic`, `${done}/${total} 史诗`),
  children: (done: number, total: number): Phrase => phrase(`${done}/${total}`, `${done}/${total}`),
  deferred: (date: string): Phrase => phrase(`deferred to ${date}`, `推迟到 ${date}`),
  due: (date: string): Phrase => phrase(`due ${date}`, `${date} 截止`),
  overdue: ({ en, zh }: Phrase): Phrase => phrase(`overdue ${en}`, `逾期 ${zh}`),
  parent: phrase('Part of', '属于'),
  childList: phrase('Children', '子任务'),
};
