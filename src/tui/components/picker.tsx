import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../core/index.ts';
import { useLook } from '../hooks/use-look.ts';
import { fillOf, type Role } from '../theme.ts';
import { Clickable } from './clickable.tsx';
import { ScrollBar } from './scroll-area.tsx';
import { Text } from './text.tsx';

export interface Option {
  label: Phrase;
  role?: Role;
  /** Shown faintly at the right. */
  note?: Phrase | undefined;
  ticked?: boolean;
}

interface PickerProps {
  options: readonly Option[];
  /** The highlighted option. */
  index: number;
  /** The first option that shows. */
  scroll: number;
  height: number;
  /** Shows in place of an empty list. */
  empty: Phrase;
  numbered?: boolean | undefined;
  /** Any number of options may be ticked, so each shows a place for its tick. */
  several?: boolean | undefined;
}

/** A list to choose from. A click on an option is a `row` target. */
export function Picker({ options, index, scroll, height, empty, numbered, several }: PickerProps): ReactElement {
  const { translate, symbols, theme } = useLook();
  return (
    <Box flexDirection="column" height={height} flexShrink={0} paddingRight={options.length > height ? 2 : 0}>
      {options.length === 0 && <Text tone="muted" wrap="truncate">{`  ${translate(empty)}`}</Text>}
      {options.slice(scroll, scroll + height).map(({ label, role, note, ticked }, y) => {
        const at = scroll + y;
        const selected = at === index;
        return (
          <Clickable
            key={at}
            target={{ kind: 'row', index: at }}
            columnGap={1}
            backgroundColor={fillOf(theme, selected ? 'selected' : undefined)}
          >
            <Box flexGrow={1} flexBasis={0}>
              <Text wrap="truncate">
                <Text tone="accent">{selected ? symbols.closed : ' '} </Text>
                <Text tone={ticked ? 'success' : 'muted'}>
                  {ticked ? symbols.tick : several ? symbols.pending : ' '}{' '}
                </Text>
                {numbered && <Text tone="muted">{at + 1} </Text>}
                <Text tone={role} bold={selected}>
                  {translate(label)}
                </Text>
              </Text>
            </Box>
            {note && (
              <Text tone="muted" wrap="truncate">
                {translate(note)}
              </Text>
            )}
          </Clickable>
        );
      })}
      <ScrollBar first={scroll} total={options.length} height={height} />
    </Box>
  );
}
