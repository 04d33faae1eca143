import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../../core/index.ts';
import { Clickable } from '../../components/clickable.tsx';
import { Dialog, dialogRoom } from '../../components/dialog.tsx';
import { ListRow } from '../../components/list-row.tsx';
import { Paragraph } from '../../components/paragraph.tsx';
import { Text } from '../../components/text.tsx';
import { useLook } from '../../hooks/use-look.ts';
import { useRoom } from '../../hooks/use-room.ts';
import { useView } from '../../hooks/use-view.ts';
import { cycled } from '../../keys/list.ts';
import type { ScreenProps } from '../../screen.ts';
import { choicesOf, SETTING_NAMES, type SettingName, type SettingValue } from '../../settings.ts';
import { breakLines } from '../../text/break-lines.ts';
import { safeLine } from '../../text/safe-text.ts';
import {
  CHOSEN_NOTES,
  SETTING_LABELS,
  SETTING_NOTES,
  SETTINGS_FILE,
  SETTINGS_MENU,
  VALUE_LABELS,
} from '../../wording.ts';

export interface MenuState {
  /** The selected setting. */
  name: SettingName;
  /** What is wrong with the settings file. */
  fault: Phrase | undefined;
}

const WIDEST = 48;
const LABEL_WIDTH = 9;
const VALUE_WIDTH = 12;
const ALL_VALUES_FROM =
  2 + LABEL_WIDTH + VALUE_WIDTH * Math.max(...SETTING_NAMES.map((name) => choicesOf(name).length));

export function SettingsMenu({ state }: ScreenProps<MenuState>): ReactElement {
  const view = useView();
  const room = dialogRoom(view, WIDEST);
  const Values = room.width >= ALL_VALUES_FROM ? AllValues : CurrentValue;
  const noteLines = room.height - SETTING_NAMES.length - 1;
  return (
    <Clickable target={{ kind: 'pane' }} flexShrink={0}>
      <Dialog title={view.translate(SETTINGS_MENU.title)} widest={WIDEST}>
        {SETTING_NAMES.map((name) => (
          <ListRow
            key={name}
            target={{ kind: 'setting', name }}
            emphasis={name === state.name ? 'selected' : undefined}
          >
            <Box width={LABEL_WIDTH} marginLeft={1} flexShrink={0}>
              <Text bold={name === state.name}>{view.translate(SETTING_LABELS[name])}</Text>
            </Box>
            <Values name={name} current={view.shared.settings[name]} />
          </ListRow>
        ))}
        {noteLines > 0 && <Notes {...state} maxLines={noteLines} />}
      </Dialog>
    </Clickable>
  );
}

interface ValuesProps {
  name: SettingName;
  current: SettingValue;
}

function AllValues({ name, current }: ValuesProps): ReactElement[] {
  const { translate, symbols } = useLook();
  return choicesOf(name).map((value) => (
    <Clickable key={`${value}`} target={{ kind: 'setting', name, value }} minWidth={VALUE_WIDTH}>
      <Text tone={value === current ? 'accent' : 'muted'} bold={value === current}>
        {value === current ? symbols.live : symbols.pending} {translate(VALUE_LABELS[`${value}`])}
      </Text>
    </Clickable>
  ));
}

/** The value between two arrows. */
function CurrentValue({ name, current }: ValuesProps): ReactElement {
  const { translate, symbols } = useLook();
  return (
    <>
      <Clickable target={{ kind: 'setting', name, value: cycled(choicesOf(name), current, -1) }} flexShrink={0}>
        <Text tone="muted">{symbols.left} </Text>
      </Clickable>
      <Clickable target={{ kind: 'setting', name, value: cycled(choicesOf(name), current, 1) }}>
        <Text tone="muted" wrap="truncate">
          <Text tone="accent" bold>
            {translate(VALUE_LABELS[`${current}`])}
          </Text>{' '}
          {symbols.right}
        </Text>
      </Clickable>
    </>
  );
}

/** Says what the selected setting does and where it is saved, or why it cannot be saved. */
function Notes({ name, fault, maxLines }: MenuState & { maxLines: number }): ReactElement {
  const { translate, shared } = useView();
  const { width } = useRoom();
  const note = (shared.settings[name] !== 'auto' && CHOSEN_NOTES[name]) || SETTING_NOTES[name];
  const kept = fault
    ? SETTINGS_FILE.leftAlone
    : shared.settingsFile && SETTINGS_FILE.keptFor(shared.settingsFile.profile);
  // Every note gets the height of the tallest one, so that the menu keeps still while the selection moves.
  const tallest = Math.max(...SETTING_NAMES.map((each) => breakLines(translate(SETTING_NOTES[each]), width).length));
  return (
    <Box flexDirection="column" marginTop={1} maxHeight={maxLines} overflowY="hidden">
      <Box minHeight={fault ? 0 : tallest} flexShrink={0}>
        <Paragraph tone={fault ? 'danger' : 'muted'} maxLines={maxLines}>
          {safeLine(translate(fault ?? note))}
        </Paragraph>
      </Box>
      {kept && <Paragraph tone="muted">{safeLine(translate(kept))}</Paragraph>}
    </Box>
  );
}
