import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Task } from '../../core/index.ts';
import { useRoom } from '../hooks/use-room.ts';
import { safeLine } from '../text/safe-text.ts';
import { Paragraph } from './paragraph.tsx';
import { Text } from './text.tsx';

export type Subject = Pick<Task, 'id' | 'title'>;

const MOST_LINES = 2;

/** The task that a dialog is about. */
export function SubjectLine({ task, maxLines = MOST_LINES }: { task: Subject; maxLines?: number }): ReactElement {
  const lead = `#${task.id} `;
  return (
    <Box flexShrink={0}>
      <Text tone="muted">{lead}</Text>
      <Paragraph width={useRoom().width - lead.length} maxLines={maxLines}>
        {safeLine(task.title)}
      </Paragraph>
    </Box>
  );
}
