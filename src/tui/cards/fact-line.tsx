import { isDeepStrictEqual } from 'node:util';
import { Box } from 'ink';
import { Fragment, memo, type ReactElement } from 'react';
import { Text } from '../components/text.tsx';
import { useLook } from '../hooks/use-look.ts';
import type { Fact } from './facts.ts';
import { BAR_CELLS, factsByLine } from './fit-facts.ts';

interface FactLineProps {
  facts: readonly Fact[];
  separator?: string;
}

/** Facts side by side. It is a Text, so it may stand inside another. */
export const FactLine = memo(function FactLine({ facts, separator = ' ' }: FactLineProps): ReactElement {
  return (
    <Text>
      {facts.map(({ words, bar, ...style }, index) => (
        <Fragment key={index}>
          {index > 0 && (separator.trim() ? <Text tone="muted">{separator}</Text> : separator)}
          {bar && <Bar {...bar} />}
          <Text {...style}>{words}</Text>
        </Fragment>
      ))}
    </Text>
  );
}, isDeepStrictEqual);

/** Facts on as many lines as they need. */
export function Facts({ facts, separator = ' ', width }: FactLineProps & { width: number }): ReactElement {
  const { ellipsis } = useLook().symbols;
  return (
    <Box flexDirection="column" flexShrink={0}>
      {factsByLine(facts, width, separator, ellipsis).map((line, index) => (
        <FactLine key={index} facts={line} separator={separator} />
      ))}
    </Box>
  );
}

function Bar({ share, tone }: NonNullable<Fact['bar']>): ReactElement {
  const { symbols } = useLook();
  const full = Math.ceil(share * BAR_CELLS);
  return (
    <>
      <Text tone={tone}>{symbols.barFull.repeat(full)}</Text>
      <Text tone="border">{symbols.barEmpty.repeat(BAR_CELLS - full)}</Text>{' '}
    </>
  );
}
