import { Box } from 'ink';
import type { ReactElement } from 'react';
import { type Card, PRIORITY_NAMES, STATUS_NAMES } from '../../../core/index.ts';
import { Paragraph } from '../../components/paragraph.tsx';
import { Text } from '../../components/text.tsx';
import type { Line } from '../../draw/line.ts';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { useView } from '../../hooks/use-view.ts';
import { safeLine } from '../../text/safe-text.ts';
import { badgesOf, standingSeparator, stateLinesOf } from '../../views/card.ts';
import { DETAIL } from '../../views/wording.ts';

/** The title of an opened task, and where it stands. */
export function Summary({ card }: { card: Card }): ReactElement {
  const { translate, symbols } = useLook();
  const lead = `#${card.id} `;
  return (
    <>
      <Box>
        <Text tone="muted">{lead}</Text>
        <Paragraph width={useRoom().width - lead.length} bold>
          {safeLine(card.title, 1000)}
        </Paragraph>
      </Box>
      <Paragraph tone="muted">
        <Text tone={card.status} bold>
          {translate(STATUS_NAMES[card.status])}
        </Text>
        {` ${symbols.dot} `}
        <Text tone={card.priority === 'high' ? 'danger' : 'muted'}>
          {translate(DETAIL.priority(PRIORITY_NAMES[card.priority]))}
        </Text>
        {` ${symbols.dot} ${safeLine(card.code)}`}
      </Paragraph>
      {/* A blocked task's question has a section of its own. */}
      {card.status !== 'blocked' && <Standing card={card} />}
      {card.claim_origin && (
        <Paragraph tone="muted">{`${translate(DETAIL.runsAt)} ${safeLine(card.claim_origin)}`}</Paragraph>
      )}
      <Badges card={card} />
    </>
  );
}

// Temporary: the three below give way to the card's own components, and go with views/card.ts.
function Standing({ card }: { card: Card }): ReactElement | null {
  const view = useView();
  return <Parts parts={stateLinesOf(card, view)} separator={standingSeparator(card, view).text} />;
}

export function Badges({ card }: { card: Card }): ReactElement | null {
  return <Parts parts={badgesOf(card, useView())} separator=" " />;
}

function Parts({ parts, separator }: { parts: Line[]; separator: string }): ReactElement | null {
  const spans = parts
    .filter((part) => part.length)
    .flatMap((part, index): Line => (index ? [{ text: separator, role: 'muted' }, ...part] : part));
  if (!spans.length) return null;
  return (
    <Paragraph>
      {spans.map(({ text, role, bold }, index) => (
        <Text key={String(index)} tone={role} bold={bold ?? false}>
          {text}
        </Text>
      ))}
    </Paragraph>
  );
}
