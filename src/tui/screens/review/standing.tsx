/** The three lines that stay above a review while it scrolls. */
import { Box } from 'ink';
import { Fragment, type ReactElement } from 'react';
import { type CheckOutcome, doubtsInShort, type MergeOutlook, type Phrase, STATUS_NAMES } from '../../../core/index.ts';
import { Rule } from '../../components/rule.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import type { Symbols } from '../../symbols.ts';
import { cells } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';
import { pathWithin } from './file-label.tsx';
import type { ReviewState } from './state.ts';
import { CHECK, MERGE, REVIEW } from './wording.ts';

type Props = { state: ReviewState };
type Fact = [words: Phrase, tone: Role, mark?: keyof Symbols];

const CHECK_FACTS: Readonly<Record<CheckOutcome['state'], Fact>> = {
  passed: [CHECK.passed, 'success', 'tick'],
  failed: [CHECK.failed, 'danger', 'high'],
  pending: [CHECK.pending, 'muted', 'pending'],
  none: [CHECK.none, 'muted'],
};

function mergeFact(merge: MergeOutlook | undefined): Fact {
  if (!merge) return [MERGE.trying, 'muted'];
  if (merge.state === 'conflict') return [MERGE.conflict(merge.with), 'danger', 'high'];
  return merge.state === 'clean' ? [MERGE.clean, 'success', 'tick'] : [MERGE.unknown, 'warning', 'question'];
}

export function Title({ state: { card, queue, isGone } }: Props): ReactElement {
  const { translate, symbols } = useLook();
  const place = queue.indexOf(card.id) + 1;
  const standing = isGone ? REVIEW.deleted : place ? REVIEW.place(place, queue.length) : STATUS_NAMES[card.status];
  return (
    <Box paddingX={1} flexShrink={0}>
      <Text wrap="truncate">
        <Text tone={isGone ? 'danger' : card.status} bold>
          {translate(standing)}
        </Text>
        <Text tone="muted">{` ${symbols.dot} #${card.id} `}</Text>
        <Text bold>{safeLine(card.title)}</Text>
      </Text>
    </Box>
  );
}

/** The most important facts come first, since a narrow screen cuts off the end of the line. */
export function Facts({ state: { card, submission, changes, merge, comments } }: Props): ReactElement {
  const { translate, symbols } = useLook();
  const { checklist } = card;
  const doubts = doubtsInShort(card);
  const all: (Fact | undefined)[] = [
    doubts && [doubts, 'warning', 'high'],
    submission && CHECK_FACTS[submission.check.state],
    submission?.commit && submission.attempt?.repository ? mergeFact(merge) : undefined,
    changes?.branchMoved ? [REVIEW.branchMoved, 'warning', 'high'] : undefined,
    comments.length ? [REVIEW.comments(comments.length), 'warning', 'critical'] : undefined,
    checklist && [REVIEW.checklist(checklist), checklist.done < checklist.total ? 'warning' : 'muted'],
    changes?.files.length ? [REVIEW.totals(changes.files), 'muted'] : undefined,
  ];
  return (
    <Box paddingX={1} flexShrink={0}>
      <Text wrap="truncate">
        {all
          .filter((fact) => fact !== undefined)
          .map(([words, tone, mark], index) => (
            <Fragment key={words.en}>
              {index > 0 && <Text tone="muted"> {symbols.dot} </Text>}
              <Text tone={tone}>
                {mark && `${symbols[mark]} `}
                {translate(words)}
              </Text>
            </Fragment>
          ))}
      </Text>
    </Box>
  );
}

/** The file at the cursor, and on the right the search and whether only part of the changes shows. */
export function PositionLine({ state, current }: Props & { current: number }): ReactElement {
  const { translate, symbols } = useLook();
  const { width } = useRoom();
  const { changes, query, matches, cursor } = state;
  const file = changes?.files[current];
  const found = matches.length
    ? `${matches.findLastIndex((at) => at <= cursor) + 1}/${matches.length}`
    : translate(REVIEW.noMatch);
  const notes = [
    changes?.since && translate(REVIEW.since),
    query && `/${safeLine(query, Math.floor(width / 8))} ${found}`,
  ];
  const note = notes.filter(Boolean).join(` ${symbols.dot} `);
  const place = `${current + 1}/${changes?.files.length} `;
  const room = width - cells(note) - place.length - 4;
  return (
    <Box paddingX={1} columnGap={1} flexShrink={0}>
      {file && room > 4 && (
        <Text tone="muted">
          {place}
          {pathWithin(file.path, room, symbols.ellipsis)}
        </Text>
      )}
      <Rule flexGrow={1} />
      {note && (
        <Text tone="accent" wrap="truncate">
          {note}
        </Text>
      )}
    </Box>
  );
}
