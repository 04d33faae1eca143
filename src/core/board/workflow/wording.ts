import { quoted, statusWord } from '../../base/input/wording.ts';
import type { Claim, Status, Task } from '../../base/model.ts';
import { type Hint, hint, step, YOUR_TEXT } from '../../base/text/hint.ts';
import { counted, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import * as why from '../relations/dependencies/wording.ts';
import { lookAt } from '../tasks/wording.ts';

// Why the workflow refused a verb, and what to try instead.

const VERBS_ZH: Record<string, string> = {
  claim: '认领',
  heartbeat: '续租',
  release: '释放',
  done: '完成',
  submit: '提交',
  fail: '报告失败',
  block: '阻塞',
  unblock: '解除阻塞',
  approve: '通过',
  reject: '退回',
  assign: '指派',
  move: '移动',
  remove: '删除',
};
const VERBS_PAST: Record<string, string> = {
  claim: 'claimed',
  heartbeat: 'claimed',
  done: 'finished',
  assign: 'assigned',
  remove: 'removed',
};
const verbZh = (verb: string | null): string => VERBS_ZH[verb ?? ''] ?? '更改';

const TAKE_OTHER_WORK = hint('Take other work with {0}.', '可用 {0} 领取其他任务。', step('task next'));
const STOP_WORKING = hint(
  'Stop working on it, and take other work with {0}.',
  '请停止处理该任务，并用 {0} 领取其他任务。',
  step('task next'),
);

export const wrongStatus = (verb: string, id: number, status: Status, allowed: readonly Status[]): Wording =>
  wording(
    `#${id} has the status ${status}, and \`${verb}\` applies to a task in ${allowed.join(', ').replace(/, (\w+)$/, ' or $1')}.`,
    `#${id} 当前为“${statusWord(status).zh}”，而只有${allowed.map((one) => `“${statusWord(one).zh}”`).join('')}的任务可以${verbZh(verb)}。`,
    status === 'done' || status === 'archive'
      ? hint('Reopen it with {0}.', '可用 {0} 重新打开。', step('task move', [id, 'todo']))
      : lookAt(id),
  );

export const nothingToRelease = (id: number): Wording =>
  wording(`Nobody holds #${id}, so there is nothing to release.`, `没有人持有 #${id}，无需释放。`, lookAt(id));

export const claimed = (task: Task, caller: string, now: number): Wording => {
  const ownName = hint(
    'Another window may share your name. If the claim is yours, carry on: {0}.',
    '可能有另一个窗口与你同名。如果这是你的认领，请继续处理：{0}。',
    step('task show', [task.id]),
  );
  return { message: why.claimed(task, now), hint: task.assignee === caller ? ownName : TAKE_OTHER_WORK };
};

export const reserved = (task: Task): Wording => ({ message: why.reserved(task), hint: TAKE_OTHER_WORK });

export const waiting = (task: Task): Wording => ({
  message: why.waits(task),
  hint: hint('See what can move now with {0}.', '可用 {0} 查看现在能推进什么。', step('task why', [task.id])),
});

export const unknownClaim = (id: number, claim: string): Wording =>
  wording(`#${id} has never had the claim ${quoted(claim)}.`, `#${id} 从未有过认领 ${quoted(claim)}。`, lookAt(id));

export const claimOver = ({ task_id: id, ending, ended_by: by, ended_verb: verb }: Claim): Wording => {
  if (ending === 'finished') {
    return wording(
      `Your claim on #${id} already ended with \`${verb}\`.`,
      `你对 #${id} 的认领已因“${verbZh(verb)}”而结束。`,
      TAKE_OTHER_WORK,
    );
  }
  const message =
    ending === 'revoked'
      ? phrase(
          `${by} stopped your claim on #${id} with a forced \`${verb}\`.`,
          `${by} 通过强制${verbZh(verb)}终止了你对 #${id} 的认领。`,
        )
      : phrase(
          `Your lease on #${id} lapsed, and ${by} has since ${VERBS_PAST[verb ?? ''] ?? 'moved'} it.`,
          `你对 #${id} 的租约已过期，此后 ${by} 对它执行了“${verbZh(verb)}”。`,
        );
  return { message, hint: STOP_WORKING };
};

export const finishedByAnother = (task: Task): Wording =>
  wording(
    `#${task.id} was already finished by ${task.finished_by ?? 'someone else'}.`,
    `#${task.id} 已由${task.finished_by ? ` ${task.finished_by} ` : '他人'}完成。`,
    TAKE_OTHER_WORK,
  );

export const othersSubmission = ({ id, submitted_by }: Task): Wording =>
  wording(
    `#${id} is ${submitted_by ? `${submitted_by}'s work, ` : ''}in review: it can only be approved or sent back.`,
    `#${id} ${submitted_by ? `是 ${submitted_by} 提交的成果，` : ''}正待验收，只能通过或退回。`,
    hint(
      'Use {0}, or {1}.',
      '请使用 {0} 或 {1}。',
      step('task approve', [id]),
      step('task reject', [id], { reason: YOUR_TEXT }),
    ),
  );

export const ownSubmission = (id: number): Wording =>
  wording(
    `#${id} is your own work: someone else must approve it.`,
    `#${id} 是你自己提交的，必须由他人验收。`,
    TAKE_OTHER_WORK,
  );

export const unticked = (id: number, left: number, total: number): Hint =>
  hint(
    `${left} of its ${counted(total, 'checklist item')} ${left === 1 ? 'is' : 'are'} still unticked: see {0}.`,
    `${total} 个清单项中仍有 ${left} 项未勾选：请查看 {0}。`,
    step('task show', [id]),
  );

export const resultNotStored = (id: number): Hint =>
  hint(
    `#${id} was handed in already, so this result was not stored. Replace it with {0}.`,
    `#${id} 此前已交付，本次结果未被保存。如需替换，请用 {0}。`,
    step('task update', [id], { result: YOUR_TEXT }),
  );

export const leaseLapsed = (id: number): Hint =>
  hint(
    `Your lease on #${id} has lapsed. Revive it now with {0}.`,
    `你对 #${id} 的租约已过期。请立即用 {0} 恢复。`,
    step('task heartbeat', [id]),
  );

export const claimGone = (id: number): Hint =>
  hint(
    `You no longer hold #${id}. Stop working on it, and take other work with {0}.`,
    `你已不再持有 #${id}。请停止处理，并用 {0} 领取其他任务。`,
    step('task next'),
  );

export const reportRecorded = (id: number): Phrase =>
  phrase(
    `Your result is recorded. The runner finishes #${id} once you exit, so exit now and take no other task.`,
    `结果已记录。你退出后运行器会完成 #${id}，请现在退出，不要领取其他任务。`,
  );

export const reviewNeedsReason = (verb: 'reject' | 'block', id: number): Wording =>
  wording(
    'Nothing was recorded, because the answer has no reason.',
    '结论没有附上理由，因此未记录。',
    hint('Give your findings with {0}.', '请用 {0} 给出你的意见。', step(`task ${verb}`, [id], { reason: '…' })),
  );
