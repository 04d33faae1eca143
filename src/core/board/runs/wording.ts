import { type Hint, hint, step, YOUR_TEXT } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';

export const outputDropped = (bytes: number): Phrase =>
  phrase(`${bytes} bytes of output were dropped here`, `此处丢弃了 ${bytes} 字节的输出`);

export const ownTaskOnly = (id: number, isReviewing: boolean): Wording =>
  wording(
    isReviewing
      ? `A runner started you to review #${id}. You may read the board and give your verdict, but not this.`
      : `A runner started you for #${id}. You may read the board, add tasks, and report on #${id} while you hold it, but not this.`,
    isReviewing
      ? `运行器启动你是为了验收 #${id}。你可以查看看板并给出结论，但不能执行此操作。`
      : `运行器启动你是为了处理 #${id}。你可以查看看板、添加任务，并在持有期间汇报 #${id}，但不能执行此操作。`,
    hint(
      'Carry on without it. If the task needs it, ask a person with {0}.',
      '请跳过此操作继续。如果任务确实需要，请用 {0} 请人处理。',
      step('task block', [id], { reason: YOUR_TEXT }),
    ),
  );

const FINDS_WORK = ['task next', 'task claim', 'task ready'];

/** The hint as a caller that was started for one task should read it: it must not be sent to find more work. */
export function forOwnTask(shown: Hint, id: number | undefined): Hint {
  const findsWork = shown.parts?.en.some((part) => typeof part !== 'string' && FINDS_WORK.includes(part.path));
  if (id === undefined || !findsWork) return shown;
  return phrase(
    `You were started for #${id} alone. Exit once you have reported on it, or no longer hold it.`,
    `你只负责 #${id}。汇报之后，或不再持有它时，请退出。`,
  );
}

export const PLANNER_ONLY_READS = wording(
  'A planner cannot change the board.',
  '规划者不能修改看板。',
  phrase(
    'Write the plan to the file that T2A_PLAN_FILE names. Its tasks are added once a person agrees.',
    '请把计划写入 T2A_PLAN_FILE 指定的文件。用户同意后，任务才会加入看板。',
  ),
);
