import { type Phrase, phrase } from '../../core/index.ts';

export const EPIC = phrase('epic', '史诗');

export const due = (date: string): Phrase => phrase(`due ${date}`, `${date} 到期`);

export const under = (id: number): Phrase => phrase(`under #${id}`, `属于 #${id}`);

export const waitsOn = (ids: number[]): Phrase => phrase(`waits on #${ids.join(', #')}`, `等待 #${ids.join('、#')}`);

export const more = (count: number): Phrase =>
  phrase(`… and ${count} more, which --json lists.`, `… 另有 ${count} 个，可用 --json 列出。`);
