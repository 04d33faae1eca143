import { Box } from 'ink';
import { Fragment, memo, type ReactElement, type ReactNode } from 'react';
import { Paragraph } from '../../../components/paragraph.tsx';
import { Rule } from '../../../components/rule.tsx';
import { Text } from '../../../components/text.tsx';
import { VirtualList } from '../../../components/virtual-list.tsx';
import { useEdge } from '../../../hooks/use-edge.ts';
import { useLook } from '../../../hooks/use-look.ts';
import type { Role } from '../../../theme.ts';
import type { Block, Indent, Span } from './blocks.ts';

interface MarkdownProps {
  /** From `parseMarkdown`. */
  blocks: readonly Block[];
  tone?: Role | undefined;
  within?: number | undefined;
}

export function Markdown({ blocks, tone, within }: MarkdownProps): ReactElement {
  return (
    <VirtualList items={blocks} within={within}>
      {(block) => <IndentedBlock block={block} tone={tone} />}
    </VirtualList>
  );
}

interface BlockProps {
  block: Block;
  tone: Role | undefined;
}

const IndentedBlock = memo(function IndentedBlock({ block, tone }: BlockProps): ReactNode {
  const quoted = block.indents.some(({ mark }) => mark === 'quote');
  return block.indents.reduceRight(
    (inner, indent) => <Indented {...indent}>{inner}</Indented>,
    <BlockContent block={block} tone={quoted ? 'muted' : tone} />,
  );
});

function Indented({ width, mark, children }: Indent & { children: ReactNode }): ReactElement {
  const { symbols } = useLook();
  const edge = useEdge('left');
  if (mark === undefined) return <Box paddingLeft={width}>{children}</Box>;
  if (mark === 'quote') {
    return (
      <Box {...edge} paddingLeft={1}>
        {children}
      </Box>
    );
  }
  return (
    <Box>
      <Text tone={mark === 'tick' ? 'success' : 'muted'}>{typeof mark === 'number' ? `${mark}.` : symbols[mark]} </Text>
      {children}
    </Box>
  );
}

const styled = ({ text, style }: Span, index: number): ReactNode =>
  style ? (
    <Text key={index} {...style}>
      {text}
    </Text>
  ) : (
    text
  );

function BlockContent({ block, tone }: BlockProps): ReactElement {
  const { symbols } = useLook();
  const { width } = block;
  switch (block.type) {
    case 'blank':
      return <Box height={1} />;
    case 'rule':
      return <Rule width={width} />;
    case 'row':
      return (
        <Paragraph width={width} tone={tone} bold={block.header}>
          {block.columns.map((spans, x) => (
            <Fragment key={x}>
              {x > 0 && <Text tone="border"> {symbols.upright} </Text>}
              {spans.map(styled)}
            </Fragment>
          ))}
        </Paragraph>
      );
    default: {
      const tones = { text: tone, heading: 'accent', code: 'code' } as const;
      return (
        <Paragraph width={width} tone={tones[block.type]} bold={block.type === 'heading'}>
          {block.spans.map(styled)}
        </Paragraph>
      );
    }
  }
}
