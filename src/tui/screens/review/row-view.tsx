/** One row of a review. */
import { Box } from 'ink';
import { memo, type ReactElement, type ReactNode } from 'react';
import { truncate } from '../../../core/index.ts';
import { ListRow } from '../../components/list-row.tsx';
import { Rule } from '../../components/rule.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import type { Role } from '../../theme.ts';
import { FileLabel } from './file-label.tsx';
import { BOTH_NUMBERS, type Row } from './rows.ts';
import { matchesIn, type Piece } from './text.ts';

const SIGN_TONES: Readonly<Record<string, Role>> = { '+': 'success', '-': 'danger' };

interface RowProps<Kind = Row['kind']> {
  row: Extract<Row, { kind: Kind }>;
  width: number;
  query: string;
}

/** A piece's text, with what the search found in reverse video. */
function highlighted(piece: Piece, query: string): ReactNode[] {
  const { whole, start, end } = piece;
  const parts: ReactNode[] = [];
  let at = start;
  for (const [from, to] of matchesIn(piece, query)) {
    const [first, last] = [Math.max(from, start), Math.min(to, end)];
    parts.push(
      whole.slice(at, first),
      <Text key={from} tone="warning" inverse>
        {whole.slice(first, last)}
      </Text>,
    );
    at = last;
  }
  return [...parts, whole.slice(at, end)];
}

/** The rest of a long line has no number, and keeps the sign. */
function CodeLine({ row, width, query }: RowProps<'line'>): ReactElement {
  const { line, digits, start } = row;
  const numbers = width >= BOTH_NUMBERS ? [line.before, line.after] : [line.after ?? line.before];
  return (
    <Text tone={SIGN_TONES[line.sign]}>
      <Text tone="muted">
        {numbers.map((number) => `${String((!start && number) || '').padStart(digits)} `).join('')}
      </Text>
      {line.sign} {highlighted(row, query)}
    </Text>
  );
}

function Comment({ row, query }: RowProps<'comment'>): ReactElement {
  const { symbols } = useLook();
  return (
    <Box paddingLeft={2}>
      <Text tone="warning">
        {symbols.thumb} {highlighted(row, query)}
      </Text>
    </Box>
  );
}

function Section({ row }: RowProps<'section'>): ReactElement {
  return (
    <Box columnGap={1} flexGrow={1}>
      <Text bold>{row.whole}</Text>
      <Rule flexGrow={1} />
    </Box>
  );
}

function Content({ row, ...props }: RowProps): ReactElement {
  const { symbols } = useLook();
  switch (row.kind) {
    case 'line':
      return <CodeLine row={row} {...props} />;
    case 'comment':
      return <Comment row={row} {...props} />;
    case 'section':
      return <Section row={row} {...props} />;
    case 'file':
      return <FileLabel file={row.file} width={props.width} isHeading />;
    case 'entry':
      return <FileLabel file={row.opens} width={props.width} />;
    case 'hunk': {
      const whole = truncate(row.whole, props.width, symbols.ellipsis);
      return <Text tone="accent">{highlighted({ whole, start: 0, end: whole.length }, props.query)}</Text>;
    }
    case 'prose':
      return <Text tone={row.role}>{highlighted(row, props.query)}</Text>;
  }
}

export const RowView = memo(function RowView(props: RowProps & { index: number; selected: boolean }): ReactElement {
  const { index, selected, ...content } = props;
  return (
    <ListRow target={{ kind: 'row', index }} emphasis={selected ? 'selected' : undefined} paddingX={2} paddingLeft={2}>
      <Content {...content} />
    </ListRow>
  );
});
