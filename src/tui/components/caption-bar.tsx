import { Box } from 'ink';
import type { ReactElement } from 'react';
import { useView } from '../hooks/use-view.ts';
import { captionHeight, captionLines } from '../room.ts';
import { cells } from '../text/cells.ts';
import { safeLine } from '../text/safe-text.ts';
import { Paragraph } from './paragraph.tsx';
import { Text } from './text.tsx';

/** The demo's commentary: what has been seen so far, and a sentence on what is happening. */
export function CaptionBar(): ReactElement | null {
  const { shared, width, translate, symbols } = useView();
  const height = captionHeight(shared);
  if (!shared.caption || height === 0) return null;
  const { sights, line } = shared.caption;
  const title = ` ${translate(shared.caption.title)} `;
  const named = sights.map(({ name, seen }) => ({ seen, text: `  ${seen ? symbols.tick : '-'} ${translate(name)}` }));
  const seenSoFar = sights.filter(({ seen }) => seen).length;
  const fits = cells(title + named.map(({ text }) => text).join('')) <= width - 2;
  const shown = fits ? named : [{ seen: seenSoFar > 0, text: `  ${symbols.tick} ${seenSoFar}/${sights.length}` }];
  const rest = width - 3 - cells(title + shown.map(({ text }) => text).join(''));
  return (
    <Box height={height} paddingX={1} flexDirection="column" flexShrink={0}>
      <Text>
        <Text tone="accent" bold inverse>
          {title}
        </Text>
        {shown.map(({ seen, text }) => (
          <Text key={text} tone={seen ? 'success' : 'muted'}>
            {text}
          </Text>
        ))}
        {rest > 0 && <Text tone="accent"> {symbols.rule.repeat(rest)}</Text>}
      </Text>
      <Paragraph bold width={width - 2} maxLines={captionLines(shared)}>
        {safeLine(translate(line))}
      </Paragraph>
    </Box>
  );
}
