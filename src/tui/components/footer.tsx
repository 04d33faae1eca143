import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import { describeEvent, type Event, moment } from '../../core/index.ts';
import { useView } from '../hooks/use-view.ts';
import { HINT_GAP, type Hint, hintsWithin } from '../keys/hints.ts';
import { MARK } from '../marks/wording.ts';
import { hasEventLine, hasRules } from '../room.ts';
import type { Notice } from '../state.ts';
import { cells, cut } from '../text/cells.ts';
import { nameOf } from '../text/names.ts';
import { safeLine } from '../text/safe-text.ts';
import { KeyHints } from './key-hint.tsx';
import { Rule } from './rule.tsx';
import { TaskLink } from './task-link.tsx';
import { Text } from './text.tsx';

/**
 * Shows the last event on one line, and the number of marked tasks and the key hints on the next. A notice replaces the
 * event, or replaces the hints on a terminal that has room for only one line.
 */
export function Footer({ hints, marked }: { hints: readonly Hint[]; marked: number | undefined }): ReactElement {
  const view = useView();
  const { shared, width } = view;
  const notice = shared.notice ?? (shared.trouble && { message: shared.trouble, tone: 'danger' as const });
  const event = shared.overview?.lastEvent;
  const twoLines = hasEventLine(shared);
  const count = marked ? `${view.symbols.marked} ${view.translate(MARK.count(marked))}` : '';
  const countWidth = count ? cells(count) + HINT_GAP : 0;
  return (
    <>
      {hasRules(shared) && <Rule />}
      {(twoLines || notice) && (
        <Box height={1} paddingX={1} flexShrink={0}>
          {notice ? <NoticeLine {...notice} /> : event && <EventLine event={event} />}
        </Box>
      )}
      {(twoLines || !notice) && (
        <Box height={1} paddingX={1} flexShrink={0}>
          {count ? (
            <Box width={countWidth} flexShrink={0}>
              <Text tone="accent" bold>
                {count}
              </Text>
            </Box>
          ) : null}
          {!shared.still && <KeyHints hints={hintsWithin(hints, width - 2 - countWidth, view)} />}
        </Box>
      )}
    </>
  );
}

const MARKS = { accent: 'right', success: 'tick', warning: 'high', danger: 'high' } as const;

function NoticeLine({ message, tone }: Pick<Notice, 'message' | 'tone'>): ReactElement {
  const { translate, symbols, width } = useView();
  const words = `${symbols[MARKS[tone]]} ${safeLine(translate(message))}`;
  return <Text tone={tone}>{cut(words, width - 2, symbols.ellipsis)}</Text>;
}

function EventLine({ event }: { event: Event }): ReactElement {
  const view = useView();
  const { translate, symbols, now, width } = view;
  const when = moment(event.ts, now);
  const actor = cut(nameOf(event.actor, view), Math.floor(width / 4), symbols.ellipsis);
  const lead = `${when} ${actor} ${event.task_id === null ? '' : `#${event.task_id} `}`;
  const words = cut(safeLine(translate(describeEvent(event))), width - 2 - cells(lead), symbols.ellipsis);
  return <EventWords when={when} actor={actor} taskId={event.task_id} words={words} />;
}

interface EventWordsProps {
  when: string;
  actor: string;
  taskId: number | null;
  words: string;
}

const EventWords = memo(function EventWords({ when, actor, taskId, words }: EventWordsProps): ReactElement {
  return (
    <Box columnGap={1}>
      <Box flexShrink={0}>
        <Text tone="muted">
          {when} <Text tone="agent">{actor}</Text>
        </Text>
      </Box>
      {taskId !== null && <TaskLink id={taskId} />}
      <Text tone="muted">{words}</Text>
    </Box>
  );
});
