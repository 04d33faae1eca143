/**
 * The feedback that a pull request has for its task's agent: failed checks and reviewers' comments. Each item has a
 * permanent key, so that it is delivered only once.
 */

import type { ReturnReason } from '../../../base/model.ts';
import type { Language } from '../../../base/text/phrase.ts';
import { fileList, plainLine, plainOutput } from '../../../base/text/plain.ts';
import type { Feedback } from '../../../board/queue/requests.ts';
import type { Check } from './gh/checks.ts';
import type { LineComment, Review } from './gh/reviews.ts';
import * as say from './wording.ts';

/** What does not fit is not marked as delivered, so it comes with the next return. */
const MOST_CHARACTERS = 200_000;
const HUNK_LINES = 4;

export interface Item {
  key: string;
  reason: Extract<ReturnReason, 'review' | 'ci' | 'conflict'>;
  /** The reviewer, the check or the files. */
  name: string;
  text: string;
  /** Whether this item sends the task back. If not, it is delivered only together with an item that does. */
  sendsBack: boolean;
}

/** Every line is marked, so that none can pass for t2a's own words or for another line of the log. */
const quoted = (text: string): string => plainOutput(text).trim().replace(/^/gm, '> ');

export const checkKey = (head: string, { name }: Check): string => `check ${head} ${name}`;

export function checkItem(head: string, check: Check, log: string, language: Language): Item {
  const name = plainLine(check.name, 200);
  const text = `${say.logOf(name)[language]}\n${quoted(log || check.url)}`;
  return { key: checkKey(head, check), reason: 'ci', name, text, sendsBack: true };
}

/**
 * A line comment counts as a request for changes, since GitHub lets nobody request changes on their own pull request.
 * Nothing counts once its author has approved, or its review has been dismissed.
 */
export function reviewItems(found: { reviews: Review[]; comments: LineComment[] }, language: Language): Item[] {
  const { reviews, comments } = found;
  const positionOf = (id: number | undefined): number => reviews.findIndex((review) => review.id === id);
  const isDismissed = (id: number | undefined): boolean => reviews[positionOf(id)]?.state === 'dismissed';
  const stands = (author: string, id: number | undefined): boolean =>
    id === undefined || !reviews.slice(positionOf(id)).some((one) => one.author === author && one.state === 'approved');
  const ofReview = ({ id, author, state, body }: Review): Item => ({
    key: `review ${id}`,
    reason: 'review',
    name: plainLine(author),
    text: `${say.reviewBy(plainLine(author))[language]}\n${quoted(body)}`,
    sendsBack: state === 'changes_requested' && stands(author, id),
  });
  const ofComment = ({ id, author, reviewId, path, line, hunk, body }: LineComment): Item => {
    const heading = say.commentBy(plainLine(author), `${plainLine(path)}${line ? `:${line}` : ''}`)[language];
    const code = hunk
      .split('\n')
      .slice(-HUNK_LINES)
      .map((one) => `| ${plainLine(one, 300)}`);
    const text = `${heading}\n${quoted([...(hunk ? code : []), body].join('\n'))}`;
    return {
      key: `comment ${id}`,
      reason: 'review',
      name: plainLine(author),
      text,
      sendsBack: stands(author, reviewId),
    };
  };
  return [
    ...reviews
      .filter(
        ({ id, canWrite, state, body }) => canWrite && !isDismissed(id) && (body || state === 'changes_requested'),
      )
      .map(ofReview),
    ...comments.filter(({ canWrite, reviewId }) => canWrite && !isDismissed(reviewId)).map(ofComment),
  ];
}

/** Undefined unless one of the items sends the task back. The first that does gives the reason. */
export function feedbackFrom(
  items: Item[],
  language: Language,
): (Omit<Feedback, 'counted'> & { detail: string }) | undefined {
  const ordered = items.toSorted((a, b) => Number(b.sendsBack) - Number(a.sendsBack));
  const [first] = ordered;
  if (!first?.sendsBack) return undefined;
  let length = 0;
  const given = ordered.filter((item) => {
    length += item.text.length;
    return item === first || length <= MOST_CHARACTERS;
  });
  const { reason } = first;
  const names = given.flatMap((item) => (item.sendsBack && item.reason === reason ? item.name : []));
  const detail = fileList([...new Set(names)]);
  const summary = reason === 'review' ? say.changesRequested(detail) : say.checksFailed(detail);
  const opening = reason === 'conflict' ? [] : [`${summary[language]}\n${say.QUOTED[language]}`];
  const error = [...opening, ...given.map(({ text }) => text)].join('\n\n');
  return { reason, detail, error, keys: given.map(({ key }) => key) };
}
