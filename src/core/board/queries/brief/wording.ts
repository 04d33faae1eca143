import type { Brief } from '../../../base/model.ts';
import { type Hint, hint, type Step, step } from '../../../base/text/hint.ts';
import { type Phrase, phrase } from '../../../base/text/phrase.ts';

export const LEFT_OUT = phrase('Left out, to keep this brief within 8 MB', '为使简报不超过 8 MB 而省略的内容');

/** A plan numbers its tasks in its own way, and an agent that took "Task 2" for #2 would act on the wrong task. */
export function planNumbering({ id, external_key }: Brief): Phrase[] {
  if (!/^plan:[^:]*:[^:]*\d/.test(external_key ?? '')) return [];
  return [
    phrase(
      `This task is #${id}. A number without #, such as "Task 2", is the plan's own and is not an id.`,
      `本任务是 #${id}。不带 # 的编号（如 "任务 2"）是计划自己的编号，不是任务 id。`,
    ),
  ];
}

const MOST_NAMED = 10;

const named = (ids: readonly number[]): string =>
  ids
    .slice(0, MOST_NAMED)
    .map((id) => `#${id}`)
    .join(', ') + (ids.length > MOST_NAMED ? ` +${ids.length - MOST_NAMED}` : '');

const missing = (amount: number, en: string, zh: string, reader: Step): Hint[] =>
  amount > 0 ? [hint(`Left out: ${en}. Read with {0}.`, `已省略：${zh}。可用 {0} 读取。`, reader)] : [];

/** One sentence for each kind of thing that was left out of a brief, with the command that shows it. */
export function leftOutOf({ id, left_out }: Brief): Hint[] {
  if (!left_out) return [];
  const { fields, messages, tracks, results, ancestors, titles, children, dependents, waiting_on } = left_out;
  const [own, log, links] = [fields.join(', '), step('task logs', [id]), step('task dep list', [id])];
  const [ofResults, ofAncestors] = [named(results), named(ancestors)];
  const showFirst = (ids: number[]): Step => step('task show', ids.slice(0, 1));
  const listChildren = step('task list', [], { where: `parent:${id}` });
  return [
    missing(fields.length, `this task's ${own}`, `本任务的 ${own}`, step('report', [], { task: id })),
    missing(messages, `undelivered messages (${messages})`, `${messages} 条尚未送达的消息`, log),
    missing(tracks, `log lines (${tracks})`, `${tracks} 条日志`, log),
    missing(results.length, `the result of each of ${ofResults}`, `${ofResults} 各自的结果`, showFirst(results)),
    missing(ancestors.length, `the text of each of ${ofAncestors}`, `${ofAncestors} 各自的内容`, showFirst(ancestors)),
    missing(titles, `titles of linked tasks (${titles})`, `${titles} 个相关任务的标题`, links),
    missing(children, `children (${children})`, `${children} 个子任务`, listChildren),
    missing(dependents, `dependents (${dependents})`, `${dependents} 个后续任务`, step('graph', [id], { json: true })),
    missing(
      waiting_on,
      `ids in waiting_on (${waiting_on})`,
      `waiting_on 中的 ${waiting_on} 个编号`,
      step('task why', [id]),
    ),
  ].flat();
}
