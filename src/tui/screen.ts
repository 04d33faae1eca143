import type { ReactNode } from 'react';
import type { BoardQueries, Card } from '../core/index.ts';
import type { App } from './app.ts';
import type { Size } from './geometry.ts';
import type { KeyInput, MouseInput, PasteInput } from './input/decode.ts';
import type { Hint } from './keys/hints.ts';
import type { Marking } from './marks/marks.ts';
import type { MouseTarget } from './mouse/target.ts';
import type { RenderContext, State } from './state.ts';

export interface ViewContext extends RenderContext, Size {
  /**
   * The state that all screens share. Its `size` is the whole terminal, whereas this context's `width` and `height` are
   * the room between the header and the footer.
   */
  shared: State;
  /** A hint for each key that applies to this task. */
  actionsFor(task: Card): Hint[];
}

/** What a handler is given: its screen's state, and the means to change that or anything else. */
export interface ScreenContext<S> {
  app: App;
  state: S;
  set(changes: Partial<S>): void;
  /** The screen's selected task. */
  task: Card | undefined;
  view: ViewContext;
}

/**
 * A component calls `set` to store what only the layout can tell, such as how far text scrolls. `set` does not draw a
 * new frame; `redraw` does.
 */
export type ScreenProps<S> = Pick<ScreenContext<S>, 'state' | 'set'> & { redraw(): void };

/** TypeScript checks a method's parameters loosely, which lets one stack hold screens of every kind. */
type ScreenComponent<S> = { View(props: ScreenProps<S>): ReactNode }['View'];

/** A kind of screen or overlay. Its keys are in keymap.ts. */
export interface ScreenKind<S> {
  /** Drawn centred over the screen below, rather than in its place. */
  overlay?: boolean;
  /** Only its own keys apply, as in a form or a confirmation. Ctrl-C always quits. */
  modal?: boolean;
  /** Brings the state up to date after every input, resize and change to the database. Reads only what will show. */
  load?(state: S, queries: BoardQueries, context: ViewContext): S;
  View: ScreenComponent<S>;
  /** Whether it shows something that changes with no write to the database, and so is loaded at every poll. */
  isLive?(state: S): boolean;
  /** Having this turns on the keys that act on a task. */
  selectedTask?(state: S): Card | undefined;
  /** For a screen that lists the actions of tasks other than the selected one. */
  selectTask?(task: Pick<Card, 'id' | 'status'>, context: ScreenContext<S>): void;
  /** Having this lets tasks be marked, and makes the task keys act on the marked ones. */
  marking?: Marking<S>;
  /** Sees typing before the key table does, and returns whether it used it. */
  onInput?(input: KeyInput | PasteInput, context: ScreenContext<S>): boolean;
  /** A click on anything but a key hint or a link. The wheel presses the arrow keys. */
  onClick?(target: MouseTarget | undefined, context: ScreenContext<S>): void;
  /**
   * Replaces `onClick` and the default use of the wheel, for a screen that supports dragging or scrolls in its own way.
   */
  onMouse?(input: MouseInput, target: MouseTarget | undefined, context: ScreenContext<S>): void;
}

/** One entry of the stack. It keeps its identity while its state is replaced. */
export interface Screen<S = unknown> {
  readonly kind: ScreenKind<S>;
  state: S;
}
