import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { calendarDay, type Phrase, type TaskDetail } from '../../../core/index.ts';
import { PLAN } from '../../cards/wording.ts';
import { KeyHints } from '../../components/key-hint.tsx';
import { Room } from '../../components/room.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { useView } from '../../hooks/use-view.ts';
import { cells } from '../../text/cells.ts';
import { safeLine } from '../../text/safe-text.ts';
import { ShortLinks } from './links.tsx';
import { Prose, useOutcomes } from './prose.tsx';
import { Badges } from './summary.tsx';
import { RecentTimeline } from './timeline.tsx';
import { DETAIL } from './wording.ts';

const CONTENT_LINES = 6;
const FACT_LINES = 3;
const FACT_TITLES = [
  DETAIL.question,
  DETAIL.result,
  DETAIL.oldResult,
  DETAIL.lastError,
  DETAIL.runsAt,
  DETAIL.needs,
  DETAIL.holdsUp,
  PLAN.childList,
];

/** A task in short, under its row, as wide as the room. */
export function ShortDetail({ detail }: { detail: TaskDetail }): ReactElement {
  const { card, parent, children, deps, dependents } = detail;
  const { width, now, actionsFor } = useView();
  const outcomes = useOutcomes(detail);
  return (
    <Box flexDirection="column" flexShrink={0} width={width}>
      <Badges card={card} />
      <Prose taskId={card.id} source={card.content} markdown maxLines={CONTENT_LINES} />
      {outcomes.map(({ title, ...passage }) => (
        <Fact key={title.en} title={title}>
          <Prose taskId={card.id} {...passage} maxLines={FACT_LINES} />
        </Fact>
      ))}
      {card.claim_origin && (
        <Fact title={DETAIL.runsAt}>
          <Prose taskId={card.id} source={safeLine(card.claim_origin)} maxLines={FACT_LINES} />
        </Fact>
      )}
      {parent && (
        <Fact title={PLAN.parent}>
          <ShortLinks tasks={[parent]} total={1} />
        </Fact>
      )}
      {children.length > 0 && (
        <Fact title={PLAN.childList}>
          <ShortLinks tasks={children} total={detail.childCount} />
        </Fact>
      )}
      {deps.length > 0 && (
        <Fact title={DETAIL.needs}>
          <ShortLinks tasks={deps} total={detail.depCount} pending={card.waiting_on} />
        </Fact>
      )}
      {dependents.length > 0 && (
        <Fact title={DETAIL.holdsUp}>
          <ShortLinks tasks={dependents} total={detail.dependentCount} />
        </Fact>
      )}
      <RecentTimeline detail={detail} today={calendarDay(now)} />
      <KeyHints hints={actionsFor(card)} task={card} />
    </Box>
  );
}

function Fact({ title, children }: { title: Phrase; children: ReactNode }): ReactElement {
  const { translate } = useLook();
  const { width, height } = useRoom();
  const titleWidth = Math.max(...FACT_TITLES.map((each) => cells(translate(each)))) + 1;
  return (
    <Box>
      <Box width={titleWidth} flexShrink={0}>
        <Text tone="muted">{translate(title)}</Text>
      </Box>
      <Room width={width - titleWidth} height={height}>
        {children}
      </Room>
    </Box>
  );
}
