import { Box } from 'ink';
import type { ReactElement } from 'react';
import { type Card, idList, PRIORITY_NAMES, STATUS_NAMES } from '../../../core/index.ts';
import { FactLine, Facts } from '../../cards/fact-line.tsx';
import { badgesOf, type Fact, separatorOf, standingOf } from '../../cards/facts.ts';
import { newsLines } from '../../cards/news.ts';
import { Paragraph } from '../../components/paragraph.tsx';
import { Text } from '../../components/text.tsx';
import { NEWS } from '../../fleet/wording.ts';
import { useView } from '../../hooks/use-view.ts';
import { safeLine } from '../../text/safe-text.ts';
import { DETAIL } from './wording.ts';

/** The title of an opened task, and where it stands. */
export function Summary({ card }: { card: Card }): ReactElement {
  const view = useView();
  const { translate, symbols, width } = view;
  const lead = `#${card.id} `;
  const facts: Fact[] = [
    { words: translate(STATUS_NAMES[card.status]), tone: card.status, bold: true },
    {
      words: translate(DETAIL.priority(PRIORITY_NAMES[card.priority])),
      tone: card.priority === 'high' ? 'danger' : 'muted',
    },
    { words: safeLine(card.code), tone: 'muted' },
  ];
  return (
    <>
      <Box>
        <Text tone="muted">{lead}</Text>
        <Paragraph width={width - lead.length} bold>
          {safeLine(card.title, 1000)}
        </Paragraph>
      </Box>
      <Facts facts={facts} separator={` ${symbols.dot} `} width={width} />
      {/* A blocked task's question has a section of its own. */}
      {card.status !== 'blocked' && (
        <Facts facts={standingOf(card, view)} separator={separatorOf(card, view)} width={width} />
      )}
      {newsLines(card, width, view).map((line, index) => (
        <FactLine key={index} {...line} />
      ))}
      {card.news.abandoned.length > 0 && (
        <Paragraph>{translate(NEWS.whyStranded(idList(card.news.abandoned)))}</Paragraph>
      )}
      {card.claim_origin && (
        <Paragraph tone="muted">{`${translate(DETAIL.runsAt)} ${safeLine(card.claim_origin)}`}</Paragraph>
      )}
      <Badges card={card} />
    </>
  );
}

export function Badges({ card }: { card: Card }): ReactElement {
  const view = useView();
  return <Facts facts={badgesOf(card, view)} width={view.width} />;
}
