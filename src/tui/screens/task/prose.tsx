/** The long texts of a task: what it asks for, and what came of it. */
import { Box } from 'ink';
import { type ReactElement, type ReactNode, useMemo } from 'react';
import {
  cutAt,
  DOUBTS,
  doubtLine,
  landingInFull,
  openDoubts,
  type Phrase,
  resultStands,
  reviewFindings,
  standingError,
  type TaskDetail,
} from '../../../core/index.ts';
import { Paragraph } from '../../components/paragraph.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { safeLine, safeText } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';
import { linesOf, parseMarkdown } from './markdown/blocks.ts';
import { Markdown } from './markdown/markdown.tsx';
import { DETAIL } from './wording.ts';

/** Longer text is cut, because parsing it would cause a noticeable pause. */
const LONGEST_TEXT = 20_000;

export interface Passage {
  source: string;
  markdown?: boolean;
  tone?: Role;
}

/** A reviewer's findings, and the doubts, question, result, error and landing, where there are any. */
export function useOutcomes({ card, tracks, folder, landerDoes }: TaskDetail): (Passage & { title: Phrase })[] {
  const { translate } = useLook();
  const landing = landingInFull(card, tracks, folder, landerDoes).map((said) => safeLine(translate(said), 1000));
  const findings = reviewFindings(card);
  const outcomes: (Passage & { title: Phrase })[] = [
    ...(findings ? [{ title: findings.title, source: findings.text }] : []),
    { title: DOUBTS, source: openDoubts(card).map(doubtLine).join('\n'), tone: 'warning' },
    { title: DETAIL.question, source: card.blocked_reason, tone: 'warning' },
    { title: resultStands(card) ? DETAIL.result : DETAIL.oldResult, source: card.result, markdown: true },
    { title: DETAIL.lastError, source: standingError(card), tone: 'danger' },
    { title: DETAIL.landing, source: landing.join('\n') },
  ];
  return outcomes.filter(({ source }) => source.trim());
}

interface ProseProps extends Passage {
  taskId: number;
  /** Shows only about this many lines, with no blank ones, and counts the rest. */
  maxLines?: number;
}

export function Prose({ taskId, source, markdown = false, tone, maxLines }: ProseProps): ReactElement {
  const { translate, symbols } = useLook();
  const { width } = useRoom();
  const blocks = useMemo(() => {
    const start = cutAt(source, LONGEST_TEXT);
    const all = markdown ? parseMarkdown(start, width) : linesOf('text', safeText(start).trim(), width);
    return maxLines ? all.filter(({ type }) => type !== 'blank') : all;
  }, [source, markdown, width, maxLines]);
  const height = blocks.reduce((sum, block) => sum + block.height, 0);
  // A single extra line is shown, since "1 more line" would take as much room.
  if (maxLines && height > maxLines + 1) {
    return (
      <Box flexDirection="column" flexShrink={0}>
        <Box height={maxLines} flexDirection="column" overflowY="hidden">
          <Markdown blocks={blocks} tone={tone} within={maxLines} />
        </Box>
        <Text tone="muted" wrap="truncate">
          {symbols.ellipsis} {translate(DETAIL.moreLines(height - maxLines))}
        </Text>
      </Box>
    );
  }
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Markdown blocks={blocks} tone={tone} within={maxLines && height} />
      {source.length > LONGEST_TEXT && <RestInShell command={`t2a task show ${taskId}`} />}
    </Box>
  );
}

export function RestInShell({ command }: { command: string }): ReactNode {
  return <Paragraph tone="muted">{useLook().translate(DETAIL.restInShell(command))}</Paragraph>;
}
