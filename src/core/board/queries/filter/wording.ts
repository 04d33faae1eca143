import { quoted } from '../../../base/input/wording.ts';
import { type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';

const TERMS = 'label:, status:, priority:, project:, parent:, older:, is:';

const WHAT_IT_TAKES = phrase(
  `A filter takes words, #12, @name, ${TERMS} and - before a term to negate it. No space follows a colon.`,
  `筛选条件可以是文字、#12、@名字、${TERMS}，在条件前加 - 表示取反。冒号后不要加空格。`,
);

export const EMPTY_FILTER = wording('The filter is empty.', '筛选条件为空。', WHAT_IT_TAKES);

export const noValue = (term: string): Wording =>
  wording(`${quoted(term)} in the filter has no value.`, `筛选条件 ${quoted(term)} 缺少值。`, WHAT_IT_TAKES);

export const unclosedQuote = (term: string): Wording =>
  wording(`A quotation mark is not closed in ${quoted(term)}.`, `${quoted(term)} 中的引号没有闭合。`);

export const tooManyTerms = (limit: number): Wording =>
  wording(
    `The filter has more than ${limit} terms.`,
    `筛选条件超过了 ${limit} 个。`,
    phrase('Join values with commas, as in label:a,b.', '可用逗号合并多个值，例如 label:a,b。'),
  );

export const searchedAsText = (words: string[]): Phrase =>
  phrase(
    `Searched as text: ${words.map(quoted).join(', ')}. The keys are ${TERMS}. A task must pass every term; for either of two values, write label:a,b.`,
    `已按文字搜索：${words.map(quoted).join('、')}。可用的键有 ${TERMS}。任务须满足所有条件；要匹配两个值之一，请写成 label:a,b。`,
  );
