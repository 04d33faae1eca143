import { Box } from 'ink';
import type { ReactElement } from 'react';
import { useLook } from '../hooks/use-look.ts';
import { HINT_GAP, type Hint, keyLabel } from '../keys/hints.ts';
import { Clickable } from './clickable.tsx';
import { Text } from './text.tsx';

/** A hint such as "↵ open". Clicking it presses the key. `strong` emphasises it, for the answers of a dialog. */
function KeyHint({ hint, strong = false }: { hint: Hint; strong?: boolean }): ReactElement {
  const look = useLook();
  const { key, opposite, label, task } = hint;
  return (
    <Clickable target={{ kind: 'key', key, task }}>
      {opposite && (
        <Clickable target={{ kind: 'key', key: opposite, task }} flexShrink={0}>
          <Text tone="accent">{keyLabel(opposite, look)}</Text>
        </Clickable>
      )}
      <Text tone={strong ? undefined : 'muted'} wrap="truncate">
        <Text tone="accent" bold={strong}>
          {keyLabel(key, look)}
        </Text>
        {` ${look.translate(label)}`}
      </Text>
    </Clickable>
  );
}

/** Hints side by side, on as many lines as they need. */
export function KeyHints({ hints, strong = false }: { hints: readonly Hint[]; strong?: boolean }): ReactElement {
  return (
    <Box flexWrap="wrap" columnGap={strong ? HINT_GAP + 1 : HINT_GAP} flexShrink={0}>
      {hints.map((hint) => (
        <KeyHint key={hint.key} hint={hint} strong={strong} />
      ))}
    </Box>
  );
}
