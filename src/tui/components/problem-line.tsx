import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../core/index.ts';
import type { Size } from '../geometry.ts';
import { type Look, useLook } from '../hooks/use-look.ts';
import { useRoom } from '../hooks/use-room.ts';
import { breakLines } from '../text/break-lines.ts';
import { safeLine } from '../text/safe-text.ts';
import { Paragraph } from './paragraph.tsx';
import { Text } from './text.tsx';

const MARK_WIDTH = 2;
const mostLines = ({ height }: Size): number => Math.max(1, Math.min(6, height - 2));

export function problemHeight(problem: Phrase | undefined, room: Size, { translate }: Pick<Look, 'translate'>): number {
  if (!problem) return 0;
  return Math.min(mostLines(room), breakLines(safeLine(translate(problem)), room.width - MARK_WIDTH).length);
}

/** Why a save failed, in full where the footer would cut it short. */
export function ProblemLine({ problem }: { problem: Phrase | undefined }): ReactElement | null {
  const { translate, symbols } = useLook();
  const room = useRoom();
  if (!problem) return null;
  return (
    <Box flexShrink={0}>
      <Text tone="danger">{symbols.high} </Text>
      <Paragraph tone="danger" width={room.width - MARK_WIDTH} maxLines={mostLines(room)}>
        {safeLine(translate(problem))}
      </Paragraph>
    </Box>
  );
}
