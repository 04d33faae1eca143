import { Box } from 'ink';
import { memo, type ReactElement } from 'react';
import type { Card } from '../../core/index.ts';
import { useLook } from '../hooks/use-look.ts';
import { HINT_GAP, type Hint, keyLabel } from '../keys/hints.ts';
import { Clickable } from './clickable.tsx';
import { Text } from './text.tsx';

interface KeyHintsProps {
  hints: readonly Hint[];
  /** The task that a click on a hint acts on, if that may not be the selected one. */
  task?: Pick<Card, 'id' | 'status'> | undefined;
  /** Emphasises the hints, for the answers of a dialog. */
  strong?: boolean;
}

/** Hints side by side, on as many lines as they need. */
export function KeyHints({ hints, task, strong = false }: KeyHintsProps): ReactElement {
  const { translate } = useLook();
  return (
    <Box flexWrap="wrap" columnGap={strong ? HINT_GAP + 1 : HINT_GAP} flexShrink={0}>
      {hints.map(({ key, opposite, label }) => (
        <KeyHint key={key} name={key} opposite={opposite} words={translate(label)} task={task} strong={strong} />
      ))}
    </Box>
  );
}

interface KeyHintProps extends Omit<KeyHintsProps, 'hints'>, Pick<Hint, 'opposite'> {
  name: string;
  words: string;
}

/** A hint such as "↵ open". Clicking it presses the key. */
const KeyHint = memo(function KeyHint({ name, opposite, words, task, strong = false }: KeyHintProps): ReactElement {
  const look = useLook();
  return (
    <Clickable target={{ kind: 'key', key: name, task }}>
      {opposite && (
        <Clickable target={{ kind: 'key', key: opposite, task }} flexShrink={0}>
          <Text tone="accent">{keyLabel(opposite, look)}</Text>
        </Clickable>
      )}
      <KeyAndWords name={name} words={words} strong={strong} />
    </Clickable>
  );
});

/** Ink measures a text again whenever it renders, and this one stays the same when another task is selected. */
const KeyAndWords = memo(function KeyAndWords({
  name,
  words,
  strong,
}: {
  name: string;
  words: string;
  strong: boolean;
}): ReactElement {
  const look = useLook();
  return (
    <Text tone={strong ? undefined : 'muted'} wrap="truncate">
      <Text tone="accent" bold={strong}>
        {keyLabel(name, look)}
      </Text>
      {` ${words}`}
    </Text>
  );
});
