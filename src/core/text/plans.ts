/** What is wrong with a batch of tasks, or with one of its items. */
import { didYouMean, quoted } from './input.ts';
import { type Phrase, phrase, type Wording, wording } from './phrase.ts';

export const item = (number: number, name: unknown): Phrase => {
  const named = typeof name === 'string' && name ? ` (${quoted(name)})` : '';
  return phrase(`Item ${number}${named}`, `第 ${number} 项${named}`);
};

export const EMPTY_BATCH = wording(
  phrase('The batch is empty: nothing came on stdin.', '批量输入为空：标准输入中没有内容。'),
  phrase(
    `Try: echo '[{"title":"First"}]' | t2a task add --batch`,
    `示例：echo '[{"title":"第一项"}]' | t2a task add --batch`,
  ),
);

export const NOT_AN_ITEM = wording(
  phrase('Each task must be an object, such as {"title": "…"}.', '每个任务都必须是对象，例如 {"title": "…"}。'),
);

export const unknownField = (name: string, known: readonly string[], guess?: string): Wording =>
  wording(
    phrase(
      `There is no field ${quoted(name)}. The fields are: ${known.join(', ')}.`,
      `没有字段 ${quoted(name)}。可用字段：${known.join('、')}。`,
    ),
    guess ? didYouMean(guess) : undefined,
  );

export const repeatedRef = (ref: string): Wording =>
  wording(phrase(`${quoted(ref)} already names another item.`, `${quoted(ref)} 已用于标识另一项。`));

export const unknownRef = (ref: string, guess?: string): Wording =>
  wording(
    phrase(
      `It depends on ${quoted(ref)}, which is no item's ref or key. An existing task is written "#12".`,
      `它依赖 ${quoted(ref)}，但没有任何一项的 ref 或 key 与之相符。已有任务请写作 "#12"。`,
    ),
    guess ? didYouMean(guess) : undefined,
  );
