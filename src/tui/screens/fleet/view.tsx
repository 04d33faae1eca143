import { Box } from 'ink';
import type { ReactElement } from 'react';
import {
  agentsOf,
  ago,
  busyWorkers,
  type Card,
  describeWait,
  dollars,
  isRequestStuck,
  isStuck,
  landingInShort,
  type RunnerInfo,
  requestInShort,
} from '../../../core/index.ts';
import { Heading } from '../../components/heading.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Paragraph } from '../../components/paragraph.tsx';
import { Text } from '../../components/text.tsx';
import { CANNOT, FLEET, SUMMARY } from '../../fleet/wording.ts';
import { useView } from '../../hooks/use-view.ts';
import { isCompact } from '../../room.ts';
import type { ScreenProps } from '../../screen.ts';
import { nameOf } from '../../text/names.ts';
import { safeLine } from '../../text/safe-text.ts';
import { type FleetState, planFleet, QUEUE_ROW_HEIGHT } from './state.ts';

export function FleetView({ state: { selection, top, shown } }: ScreenProps<FleetState>): ReactElement {
  const view = useView();
  const { translate, symbols } = view;
  const { runners = [], queue = [], requests = [], costToday = null } = view.shared.overview?.fleet ?? {};
  const { width, notes, runnerRows, gap } = planFleet(view);
  const count = queue.length + requests.length;
  const figures = [
    runners.length > runnerRows && `${runnerRows}/${runners.length}`,
    costToday !== null && translate(SUMMARY.today(dollars(costToday))),
  ];
  return (
    <Box width={width} alignSelf="center" flexDirection="column" flexShrink={0} rowGap={gap}>
      {notes.length > 0 && (
        <Box flexDirection="column" paddingX={1}>
          {notes.map(({ words, tone, height }) => (
            <Paragraph key={words} width={width - 2} maxLines={height} tone={tone}>
              {words}
            </Paragraph>
          ))}
        </Box>
      )}
      <Box flexDirection="column">
        <Heading title={FLEET.runners} note={figures.filter(Boolean).join(` ${symbols.dot} `)} />
        {runners.slice(0, runnerRows).map((runner) => (
          <RunnerRow key={runner.name} runner={runner} />
        ))}
        {runners.length === 0 && <Nothing words={translate(FLEET.noRunner)} />}
      </Box>
      <Box flexDirection="column">
        <Heading title={FLEET.queue} note={count > 0 && `${selection.index + 1}/${count}`} />
        {shown.map((card, row) => (
          <QueueRow key={card.id} card={card} index={top + row} selected={top + row === selection.index} />
        ))}
        {count === 0 && <Nothing words={translate(CANNOT.emptyQueue)} />}
      </Box>
    </Box>
  );
}

function Nothing({ words }: { words: string }): ReactElement {
  return (
    <Box paddingX={1}>
      <Text tone="muted" wrap="truncate">
        {words}
      </Text>
    </Box>
  );
}

function RunnerRow({ runner }: { runner: RunnerInfo }): ReactElement {
  const view = useView();
  const { translate, symbols, now } = view;
  const wait = describeWait(runner, now);
  const compact = isCompact(view);
  return (
    <Box paddingX={1} columnGap={2} justifyContent="space-between">
      <Text wrap="truncate">
        <Text tone="agent">{nameOf(runner.name, view)}</Text>
        {!compact && (
          <Text tone="muted">{`  ${safeLine(agentsOf(runner))} ${symbols.dot} ${safeLine(runner.host)}`}</Text>
        )}
      </Text>
      <Box flexShrink={0} maxWidth={Math.floor(view.width * 0.75)} columnGap={2}>
        {wait && (
          <Text tone="warning" wrap="truncate">
            {translate(wait)}
          </Text>
        )}
        {!(wait && compact) && (
          <Box flexShrink={0}>
            <Text>{translate(busyWorkers(runner.busy, runner.workers))}</Text>
          </Box>
        )}
      </Box>
    </Box>
  );
}

function QueueRow({ card, index, selected }: { card: Card; index: number; selected: boolean }): ReactElement {
  const { translate, now } = useView();
  const lead = `#${card.id} `;
  return (
    <ListRow
      target={{ kind: 'row', index }}
      emphasis={selected ? 'selected' : undefined}
      height={QUEUE_ROW_HEIGHT}
      flexDirection="column"
      paddingRight={1}
    >
      <Box columnGap={2} justifyContent="space-between">
        <Text wrap="truncate" bold={selected}>
          <Text tone="muted">{lead}</Text>
          {safeLine(card.title)}
        </Text>
        <Box flexShrink={0}>
          <Text tone="muted">{translate(ago(card.moved_at, now))}</Text>
        </Box>
      </Box>
      <Box paddingLeft={lead.length}>
        <Text wrap="truncate" tone={isStuck(card) || isRequestStuck(card) ? 'danger' : 'muted'}>
          {safeLine(translate(landingInShort(card) ?? requestInShort(card) ?? FLEET.queue))}
        </Text>
      </Box>
    </ListRow>
  );
}
