/** One row of a line of code: its numbers, its sign, and its highlighted text. */
import { Box } from 'ink';
import type { ReactElement } from 'react';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { fillOf } from '../../theme.ts';
import { Highlighted } from './highlighted.tsx';
import { type Highlighter, spansOfLine } from './passages.ts';
import { BOTH_NUMBERS_MIN_WIDTH, type Row } from './rows.ts';

const STYLES = {
  '+': { tone: 'success', lineFill: 'addedLine', wordFill: 'addedWord' },
  '-': { tone: 'danger', lineFill: 'removedLine', wordFill: 'removedWord' },
  ' ': { tone: undefined, lineFill: undefined, wordFill: undefined },
} as const;

interface CodeLineProps {
  row: Extract<Row, { kind: 'line' }>;
  width: number;
  query: string;
  highlighter: Highlighter | undefined;
}

/**
 * The rest of a long line has no number, and keeps the sign. A terminal with too few colours for backgrounds needs
 * green and red to tell the lines apart, so it gets no syntax colours, and its changed words are underlined.
 */
export function CodeLine({ row, width, query, highlighter }: CodeLineProps): ReactElement {
  const { theme } = useLook();
  const { line, passage, digits, whole, start, end } = row;
  const { tone, lineFill, wordFill } = STYLES[line.sign];
  const hasFills = theme.depth === 'full';
  const numbers = width >= BOTH_NUMBERS_MIN_WIDTH ? [line.before, line.after] : [line.after ?? line.before];
  const gutter = numbers.map((number) => `${String((!start && number) || '').padStart(digits)} `).join('');
  const spans = highlighter && spansOfLine(line, passage, highlighter);
  const code = spans
    ?.filter((span) => span.start < end && span.end > start)
    .map(({ role, isChanged, ...span }) => (
      <Text
        key={span.start}
        tone={hasFills ? role : undefined}
        backgroundColor={fillOf(theme, isChanged ? wordFill : lineFill)}
        bold={isChanged && !hasFills}
        underline={isChanged && !hasFills}
      >
        <Highlighted
          piece={{ whole, start: Math.max(start, span.start), end: Math.min(end, span.end) }}
          query={query}
        />
      </Text>
    ));
  return (
    <>
      <Text tone="muted">{gutter}</Text>
      <Box width={width - gutter.length} flexShrink={0} backgroundColor={fillOf(theme, lineFill)}>
        <Text tone={hasFills ? undefined : tone}>
          <Text tone={tone}>{line.sign}</Text> {code ?? <Highlighted piece={row} query={query} />}
        </Text>
      </Box>
    </>
  );
}
