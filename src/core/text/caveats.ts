import { counted, type Phrase, phrase } from './phrase.ts';

export const unticked = (id: number, left: number, total: number): Phrase =>
  phrase(
    `${left} of its ${counted(total, 'checklist item')} ${left === 1 ? 'is' : 'are'} still unticked: see \`t2a task show ${id}\`.`,
    `${total} 个清单项中仍有 ${left} 项未勾选：请查看 \`t2a task show ${id}\`。`,
  );

export const resultNotStored = (id: number): Phrase =>
  phrase(
    `#${id} was handed in already, so this result was not stored. Replace it with \`t2a task update ${id} --result "…"\`.`,
    `#${id} 此前已交付，本次结果未被保存。如需替换，请用 \`t2a task update ${id} --result "…"\`。`,
  );

export const leaseLapsed = (id: number): Phrase =>
  phrase(
    `Your lease on #${id} has lapsed. Revive it now with \`t2a task heartbeat ${id}\`.`,
    `你对 #${id} 的租约已过期。请立即用 \`t2a task heartbeat ${id}\` 恢复。`,
  );

export const claimGone = (id: number): Phrase =>
  phrase(
    `You no longer hold #${id}. Stop working on it, and take other work with \`t2a task next\`.`,
    `你已不再持有 #${id}。请停止处理，并用 \`t2a task next\` 领取其他任务。`,
  );

export const reportRecorded = (id: number): Phrase =>
  phrase(
    `Your result is recorded. The runner finishes #${id} once you exit, so exit now and take no other task.`,
    `结果已记录。你退出后运行器会完成 #${id}，请现在退出，不要领取其他任务。`,
  );
