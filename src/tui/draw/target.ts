import type { Status } from '../../core/index.ts';

/** What a span stands for, so that a click is a look-up in the last frame rather than a second layout. */
export type Target =
  | { kind: 'card'; id: number; status: Status }
  /** The arrow that opens or closes a row. */
  | { kind: 'arrow'; id: number; status: Status }
  /** A group or column: its heading, or the space around its cards. */
  | { kind: 'lane'; status: Status }
  /** The "n more" of a group or column. */
  | { kind: 'more'; status: Status; direction: 1 | -1 }
  /** The mention of another task. */
  | { kind: 'link'; id: number }
  | { kind: 'pane' }
  /** A key hint: clicking it is pressing the key. */
  | { kind: 'key'; key: string };
