import { Box } from 'ink';
import { memo, type ReactElement, useMemo } from 'react';
import { type Phrase, truncate } from '../../../core/index.ts';
import { Dialog, dialogRoom } from '../../components/dialog.tsx';
import { Paragraph } from '../../components/paragraph.tsx';
import { ScrollArea } from '../../components/scroll-area.tsx';
import { Text } from '../../components/text.tsx';
import { type Look, useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import type { KeyGroup } from '../../keys/binding.ts';
import { keyLabel } from '../../keys/hints.ts';
import { KEY_GROUPS } from '../../keys/wording.ts';
import type { ScreenProps } from '../../screen.ts';
import { breakLines } from '../../text/break-lines.ts';
import { cells } from '../../text/cells.ts';

export interface HelpState {
  /** The keys of the screen that help was asked for on. */
  groups: readonly KeyGroup[];
  scroll: number;
}

interface Section {
  title: Phrase;
  /** `keys` reads like "↓ j / ↑ k". */
  rows: { keys: string; help: string }[];
}

const COLUMN_WIDTH = 50;
const COLUMN_GAP = 3;
const TWO_COLUMNS = 2 * COLUMN_WIDTH + COLUMN_GAP;

/** Groups that share a title share a heading. */
function sectionsOf(groups: readonly KeyGroup[], look: Look): Section[] {
  const label = (names: readonly string[]): string => names.map((name) => keyLabel(name, look)).join(' ');
  return [...new Set(groups.map(({ title }) => title))].map((title) => ({
    title,
    rows: groups
      .flatMap((group) => (group.title === title ? group.bindings : []))
      .map(({ keys, opposite, help }) => ({
        keys: opposite?.length ? `${label(keys)} / ${label(opposite)}` : label(keys),
        help: look.translate(help),
      })),
  }));
}

function heightOf(sections: readonly Section[], helpWidth: number): number {
  const rows = sections.flatMap((section) => section.rows);
  return rows.reduce((sum, { help }) => sum + breakLines(help, helpWidth).length, 2 * sections.length - 1);
}

/** Two columns that are as even as whole sections allow. */
function halves(sections: Section[], helpWidth: number): Section[][] {
  const splits = sections.map((_, at) => [sections.slice(0, at + 1), sections.slice(at + 1)]);
  const heights = splits.map((columns) => Math.max(...columns.map((column) => heightOf(column, helpWidth))));
  return splits[heights.indexOf(Math.min(...heights))] ?? [sections];
}

/** One column if that shows everything, else two where there is room. */
export function HelpDialog({ state, set }: ScreenProps<HelpState>): ReactElement {
  const look = useLook();
  const room = useRoom();
  const sections = useMemo(() => sectionsOf(state.groups, look), [state.groups, look]);
  const inside = dialogRoom(room, COLUMN_WIDTH);
  // The last cell is the scroll bar's.
  const width = inside.width - 1;
  const widestKeys = Math.max(...sections.flatMap(({ rows }) => rows.map(({ keys }) => cells(keys))));
  const keysWidth = Math.min(widestKeys + 2, Math.floor(width / 2));
  const helpWidth = width - keysWidth;
  const split = dialogRoom(room, TWO_COLUMNS).width >= TWO_COLUMNS && heightOf(sections, helpWidth) > inside.height;
  return (
    <Dialog title={look.translate(KEY_GROUPS.help)} widest={split ? TWO_COLUMNS : COLUMN_WIDTH}>
      <ScrollArea scroll={state.scroll} onClamp={(scroll) => set({ scroll })}>
        <Box columnGap={COLUMN_GAP + 1}>
          {(split ? halves(sections, helpWidth) : [sections]).map((column, x) => (
            <Box key={x} flexDirection="column" width={width} rowGap={1}>
              {column.map((section) => (
                <KeySection key={section.title.en} section={section} keysWidth={keysWidth} helpWidth={helpWidth} />
              ))}
            </Box>
          ))}
        </Box>
      </ScrollArea>
    </Dialog>
  );
}

interface KeySectionProps {
  section: Section;
  keysWidth: number;
  helpWidth: number;
}

const KeySection = memo(function KeySection({ section, keysWidth, helpWidth }: KeySectionProps): ReactElement {
  const { translate, symbols } = useLook();
  return (
    <Box flexDirection="column">
      <Text bold>{translate(section.title)}</Text>
      {section.rows.map(({ keys, help }) => (
        <Box key={`${keys} ${help}`}>
          <Box width={keysWidth}>
            <Text tone="accent">{truncate(keys, keysWidth - 1, symbols.ellipsis)}</Text>
          </Box>
          <Paragraph width={helpWidth}>{help}</Paragraph>
        </Box>
      ))}
    </Box>
  );
});
