import { Box } from 'ink';
import { memo, type ReactElement, useMemo } from 'react';
import { calendarDay, clockTime, cutAt, type TaskDetail } from '../../../core/index.ts';
import { Paragraph } from '../../components/paragraph.tsx';
import { Text } from '../../components/text.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { breakLines } from '../../text/break-lines.ts';
import { cells, cut } from '../../text/cells.ts';
import { safeLine, safeText } from '../../text/safe-text.ts';
import { type Entry, entriesOf } from './entries.ts';
import { DETAIL } from './wording.ts';

const LONGEST_ENTRY = 4000;
const LONGEST_ACTOR = 14;
const RECENT_ENTRIES = 3;
/** With less room than this beside the time and the name, the text goes under them, indented. */
const NARROWEST_TEXT = 24;
const INDENT = 2;
const TIME_WIDTH = '00:00 '.length;

interface TimelineProps {
  detail: TaskDetail;
  /** From `calendarDay`. */
  today: string;
}

function stampWidthOf(entries: readonly Entry[]): number {
  return TIME_WIDTH + Math.min(LONGEST_ACTOR, Math.max(0, ...entries.map(({ actor }) => cells(actor)))) + 1;
}

function Stamp({ when, actor, width }: { when: string; actor: string; width: number }): ReactElement {
  const { ellipsis } = useLook().symbols;
  return (
    <Box width={width} flexShrink={0}>
      <Text tone="muted">
        {when} <Text tone="agent">{cut(actor, width - TIME_WIDTH - 1, ellipsis)}</Text>
      </Text>
    </Box>
  );
}

/** The last few entries, a line each. */
export const RecentTimeline = memo(function RecentTimeline({ detail, today }: TimelineProps): ReactElement[] {
  const { translate, symbols } = useLook();
  const { width } = useRoom();
  const entries = entriesOf(detail, translate).slice(-RECENT_ENTRIES);
  const stampWidth = stampWidthOf(entries);
  return entries.map(({ time, actor, words, tone }, index) => {
    const day = calendarDay(time);
    return (
      <Box key={index} height={1} flexShrink={0}>
        <Stamp when={day === today ? clockTime(time) : day.slice(5)} actor={actor} width={stampWidth} />
        {width > stampWidth && <Text tone={tone}>{cut(safeLine(words), width - stampWidth, symbols.ellipsis)}</Text>}
      </Box>
    );
  });
});

interface EntryProps extends Entry {
  /** Given for the first entry of a day. */
  day: string | undefined;
  stampWidth: number;
  stacked: boolean;
  textWidth: number;
  height: number;
}

/** Every entry in full, under a line for each day but today. */
export function Timeline({ detail, today }: TimelineProps): ReactElement {
  const { translate, symbols } = useLook();
  const { width } = useRoom();
  const items = useMemo(() => {
    const entries = entriesOf(detail, translate);
    const stampWidth = stampWidthOf(entries);
    const stacked = width - stampWidth < NARROWEST_TEXT;
    const textWidth = width - (stacked ? INDENT : stampWidth);
    const rest = `${symbols.ellipsis}\n${translate(DETAIL.restInShell(`t2a task logs ${detail.card.id}`))}`;
    const days = entries.map(({ time }) => calendarDay(time));
    return entries.map((entry, index): EntryProps => {
      const day = days[index] === (days[index - 1] ?? today) ? undefined : days[index];
      const words =
        safeText(cutAt(entry.words, LONGEST_ENTRY)).trim() + (entry.words.length > LONGEST_ENTRY ? rest : '');
      const height = (day ? 1 : 0) + (stacked ? 1 : 0) + breakLines(words, textWidth).length;
      return { ...entry, words, day, stampWidth, stacked, textWidth, height };
    });
  }, [detail, today, width, translate, symbols]);
  return <VirtualList items={items}>{(item) => <TimelineEntry {...item} />}</VirtualList>;
}

const TimelineEntry = memo(function TimelineEntry(props: EntryProps): ReactElement {
  const { time, actor, words, tone, day, stampWidth, stacked, textWidth } = props;
  return (
    <>
      {day && <Text tone="muted">{day}</Text>}
      <Box flexDirection={stacked ? 'column' : 'row'}>
        <Stamp when={clockTime(time)} actor={actor} width={stampWidth} />
        <Box paddingLeft={stacked ? INDENT : 0}>
          <Paragraph width={textWidth} tone={tone}>
            {words}
          </Paragraph>
        </Box>
      </Box>
    </>
  );
});
