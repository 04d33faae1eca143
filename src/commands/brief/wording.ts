/** What `brief` and the hooks say. */
import {
  type ClaimedTask,
  dueBy,
  type Hint,
  hint,
  type LogLine,
  logDetail,
  logText,
  type Phrase,
  phrase,
  step,
  YOUR_TEXT,
} from '../../core/index.ts';

export const holdsNothing = (caller: string): Phrase =>
  phrase(`You are ${caller} on the t2a board, and hold no task.`, `你在 t2a 看板上是 ${caller}，当前未持有任务。`);

export const holds = (caller: string): Phrase =>
  phrase(`You are ${caller} on the t2a board, and hold:`, `你在 t2a 看板上是 ${caller}，当前持有：`);

export const heldTask = ({ id, title, claim_id, due_at }: ClaimedTask): Phrase => {
  const due = due_at === null ? undefined : dueBy(due_at);
  return phrase(
    `#${id} ${title} (claim ${claim_id}${due ? `, ${due.en}` : ''})`,
    `#${id} ${title}（认领编号 ${claim_id}${due ? `，${due.zh}` : ''}）`,
  );
};

export const partOf = ({ ancestors }: ClaimedTask): Phrase => {
  const line = ancestors.map(({ id, title }) => `#${id} ${title}`).join(' > ');
  return phrase(`  part of ${line}`, `  属于 ${line}`);
};

export const andMore = (count: number): Phrase => phrase(`and ${count} more`, `另有 ${count} 个`);

export function message(line: LogLine): Phrase {
  const { task_id, actor, kind } = line;
  const { en, zh } = kind === 'message' ? phrase(logDetail(line), logDetail(line)) : logText(line);
  return phrase(`Message about #${task_id} from ${actor}: ${en}`, `${actor} 发来关于 #${task_id} 的消息：${zh}`);
}

export const GET_WORK = hint('Get work with {0}.', '可用 {0} 领取任务。', step('task next'));

export const readMessages = (id: number): Hint =>
  hint(
    `#${id} has an unread message. Read it now with {0}.`,
    `#${id} 有未读消息，请立即用 {0} 阅读。`,
    step('task show', [id]),
  );

export const carryOn = ({ id, claim_id, reviewing }: ClaimedTask): Hint =>
  hint(
    'Read it with {0}, and finish with {1}.',
    '用 {0} 阅读，完成后运行 {1}。',
    step('task show', [id]),
    step(reviewing ? 'task approve' : 'task done', [id], { claim: claim_id, ...(!reviewing && { result: YOUR_TEXT }) }),
  );

export const REMINDER = phrase(
  'Before you stop, finish the task, block it with a question, or release it. If you are waiting for your user, say so and stop.',
  '停止之前，请完成该任务、提出问题并将其阻塞，或将其释放。如果你正在等待用户，说明后即可停止。',
);
