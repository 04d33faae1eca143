import { Box } from 'ink';
import type { ReactElement } from 'react';
import { ago, type Card, type LogLine, logText } from '../../../core/index.ts';
import { FactLine } from '../../cards/fact-line.tsx';
import { type Fact, standingOf } from '../../cards/facts.ts';
import { CardTitle, markWidth, titleOf } from '../../cards/title.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Text } from '../../components/text.tsx';
import { useView } from '../../hooks/use-view.ts';
import { isCompact } from '../../room.ts';
import type { ViewContext } from '../../screen.ts';
import { cells, padded } from '../../text/cells.ts';
import { nameOf } from '../../text/names.ts';
import { safeLine } from '../../text/safe-text.ts';
import { ACTIVITY } from '../wording.ts';
import { nameWidthOf } from './columns.ts';
import { type ActivityState, linesPerWorker } from './state.ts';

const taskWidthOf = (card: Card): number => cells(`#${card.id} ${titleOf(card).words}`) + markWidth(titleOf(card));

/** How the claim stands, without the holder's name. A phone has room for one fact, and no bar. */
function clockOf(card: Card, view: ViewContext): Fact[] {
  const facts = standingOf(card, view).filter(({ tone }) => tone !== 'agent');
  return isCompact(view) ? facts.slice(0, 1).map((fact) => ({ ...fact, bar: undefined })) : facts;
}

/** Who holds which task, and the last thing each said. */
export function WorkerList({ workers, selection }: Pick<ActivityState, 'workers' | 'selection'>): ReactElement[] {
  const view = useView();
  const height = linesPerWorker(view);
  const nameWidth = nameWidthOf(
    workers.map(({ card }) => nameOf(card.assignee ?? '', view)),
    view,
  );
  const taskWidth = Math.min(Math.floor(view.width / 3), Math.max(...workers.map(({ card }) => taskWidthOf(card))));
  return workers.map(({ card, lastWord }, index) => {
    const selected = card.id === selection?.held;
    return (
      <ListRow
        key={card.id}
        target={{ kind: 'row', index }}
        emphasis={selected ? 'selected' : undefined}
        height={height}
        flexDirection="column"
      >
        <Box columnGap={1} paddingRight={1}>
          <Box {...(height === 1 ? { width: nameWidth + 1 + taskWidth } : { flexGrow: 1, flexBasis: 0 })}>
            <Text wrap="truncate">
              <Text tone="agent">{padded(nameOf(card.assignee ?? '', view), nameWidth, view.symbols.ellipsis)}</Text>
              <Text tone="muted">{` #${card.id} `}</Text>
              <CardTitle {...titleOf(card)} bold={selected} />
            </Text>
          </Box>
          {height === 1 && (
            <Box flexGrow={1} flexBasis={0} marginLeft={2}>
              <LastWord line={lastWord} activity={card.news.activity} />
            </Box>
          )}
          <FactLine facts={clockOf(card, view)} />
        </Box>
        {height > 1 && (
          <Box marginLeft={isCompact(view) ? 2 : nameWidth + 1}>
            <LastWord line={lastWord} activity={card.news.activity} />
          </Box>
        )}
      </ListRow>
    );
  });
}

/** An agent that has logged nothing may still have been seen at work by its runner. */
function LastWord({ line, activity }: { line: LogLine | undefined; activity: string }): ReactElement {
  const { translate, now } = useView();
  if (!line && activity) return <Text wrap="truncate">{safeLine(activity)}</Text>;
  return (
    <Text wrap="truncate">
      <Text tone="muted">{translate(line ? ago(line.created_at, now) : ACTIVITY.noWord)}</Text>
      {line && ` ${safeLine(translate(logText(line)))}`}
    </Text>
  );
}
