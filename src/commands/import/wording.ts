import { type Phrase, phrase } from '../../core/index.ts';

export const EPIC = phrase('epic', '史诗');

export const due = (date: string): Phrase => phrase(`due ${date}`, `${date} 到期`);

export const under = (id: number): Phrase => phrase(`under #${id}`, `属于 #${id}`);

export const waitsOn = (ids: number[]): Phrase => phrase(`waits on #${ids.join(', #')}`, `等待 #${ids.join('、#')}`);

export const more = (count: number): Phrase =>
  phrase(`… and ${count} more, which --json lists.`, `… 另有 ${count} 个，可用 --json 列出。`);

export const NEW_FIELDS: Record<string, Phrase> = {
  title: phrase('new title', '新标题'),
  content: phrase('new text', '新内容'),
  priority: phrase('new priority', '新优先级'),
  labels: phrase('new labels', '新标签'),
  due_at: phrase('new due date', '新截止日期'),
  defer_until: phrase('new deferral', '新推迟日期'),
  parent_id: phrase('new parent', '新父任务'),
  depends_on: phrase('new prerequisites', '新前置任务'),
  position: phrase('new place', '新位置'),
};

export const NEW_KIND = phrase('new kind', '新类型');
