import type { Status } from '../../core/index.ts';
import type { SettingName, SettingValue } from '../settings.ts';

/** What a `Clickable` box stands for. */
export type MouseTarget =
  | { kind: 'card'; id: number; status: Status }
  /** The arrow that opens or closes a row. */
  | { kind: 'arrow'; id: number; status: Status }
  /** A group or column: its heading, or the space around its cards. */
  | { kind: 'lane'; status: Status }
  /** The "n more" of a group or column. */
  | { kind: 'more'; status: Status; direction: 1 | -1 }
  /** The mention of another task. */
  | { kind: 'link'; id: number }
  /** A row of a list, counted as its screen counts them. */
  | { kind: 'row'; index: number }
  /** A file in a review's list, or with -1 its summary. */
  | { kind: 'file'; index: number }
  | { kind: 'pane' }
  /** A row of the settings menu, or one of its values. */
  | { kind: 'setting'; name: SettingName; value?: SettingValue }
  /** A key hint: clicking it is pressing the key, on `task` if it is one of that task's actions. */
  | { kind: 'key'; key: string; task?: { id: number; status: Status } | undefined };
