/** One row of a review. */
import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import { truncate } from '../../../core/index.ts';
import { ListRow } from '../../components/list-row.tsx';
import { Rule } from '../../components/rule.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { CodeLine } from './code-line.tsx';
import { FileLabel } from './file-label.tsx';
import { Highlighted } from './highlighted.tsx';
import type { Highlighter } from './passages.ts';
import { oneRow, type Row } from './rows.ts';

interface RowProps<Kind = Row['kind']> {
  row: Extract<Row, { kind: Kind }>;
  width: number;
  query: string;
  highlighter: Highlighter | undefined;
}

function Comment({ row, query }: RowProps<'comment'>): ReactElement {
  const { symbols } = useLook();
  return (
    <Box paddingLeft={2}>
      <Text tone="warning">
        {symbols.thumb} <Highlighted piece={row} query={query} />
      </Text>
    </Box>
  );
}

function Section({ row, width, query }: RowProps<'section'>): ReactElement {
  return (
    <Box columnGap={1} width={width}>
      <Text bold>
        <Highlighted piece={row} query={query} />
      </Text>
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
      return <FileLabel file={row.file} {...props} isHeading />;
    case 'entry':
      return <FileLabel file={row.opens} {...props} />;
    case 'hunk': {
      const whole = truncate(row.whole, props.width - ' -'.length, symbols.ellipsis);
      return (
        <Box columnGap={1} width={props.width}>
          <Box flexShrink={0}>
            <Text tone="accent">
              <Highlighted piece={oneRow(whole)} query={props.query} />
            </Text>
          </Box>
          <Rule flexGrow={1} />
        </Box>
      );
    }
    case 'prose':
      return (
        <Text tone={row.role}>
          <Highlighted piece={row} query={props.query} />
        </Text>
      );
  }
}

export const RowView = memo(function RowView(props: RowProps & { index: number; selected: boolean }): ReactElement {
  const { index, selected, ...content } = props;
  return (
    <ListRow target={{ kind: 'row', index }} emphasis={selected ? 'selected' : undefined} paddingLeft={2}>
      <Content {...content} />
    </ListRow>
  );
});
