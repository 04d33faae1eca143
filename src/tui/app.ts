import {
  asT2aError,
  type BoardQueries,
  BoardReader,
  type Environment,
  type Phrase,
  type Session,
} from '../core/index.ts';
import type { Point } from './geometry.ts';
import type { Input } from './input/decode.ts';
import { type AnyContext, activeGroups, type KeyGroup, keysOf } from './keys/binding.ts';
import { hintsOf } from './keys/hints.ts';
import { marksOn, unmarking } from './marks/marks.ts';
import { routeMouse } from './mouse/route.ts';
import type { MouseTarget } from './mouse/target.ts';
import { bodySize, isTooSmall } from './room.ts';
import type { Screen, ScreenKind, ViewContext } from './screen.ts';
import { type Notice, type State, wordsOf } from './state.ts';
import { shadeFromReply } from './theme.ts';

const NOTICE_MS = 6000;

export interface Terminal {
  quit(): void;
  /** Asks the terminal to put text on its clipboard, which also works over SSH. */
  copy(text: string): void;
  /** Gives the terminal, as it was before the board, to `work`: an editor, a pager, the shell. */
  suspendFor(work: () => void | Promise<void>): Promise<void>;
  /** What is drawn at a cell. */
  targetAt(point: Point): MouseTarget | undefined;
}

/**
 * Whether the screen must be laid out afresh to find what is under the mouse. One turn of the wheel, or one drag,
 * arrives as many reports, and only the first of them needs a layout.
 */
function needsLayout(input: Input, before: Input | undefined): boolean {
  if (input.type !== 'mouse') return false;
  return input.action === 'press' || before?.type !== 'mouse' || before.action !== input.action;
}

/**
 * The running board: its state, and the loop from input to state to frame. It does not depend on React, or on any
 * particular screen.
 */
export class App {
  /** Set by whatever puts the frames on a terminal. */
  terminal: Terminal = {
    quit: () => {},
    copy: () => {},
    suspendFor: async (work) => work(),
    targetAt: () => undefined,
  };
  /** Goes up whenever there may be something new to show. */
  revision = 0;
  renderedRevision = 0;
  /** Renders at once, without waiting for the end of a burst of keys as React would. `mount` sets it. */
  renderNow = (): void => {};
  private readonly reader: BoardReader;
  private readonly listeners = new Set<() => void>();

  constructor(
    readonly session: Session,
    readonly env: Environment,
    readonly keymap: readonly KeyGroup[],
    public state: State,
  ) {
    this.reader = new BoardReader(session);
  }

  get top(): Screen {
    return this.state.stack.at(-1) as Screen;
  }

  get onBoard(): boolean {
    return this.state.stack.length === 1;
  }

  /** The top screen, and those that show beneath it. */
  get visible(): readonly Screen[] {
    return this.state.stack.slice(this.state.stack.findLastIndex(({ kind }) => !kind.overlay));
  }

  update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
  }

  push<S>(kind: ScreenKind<S>, state: S): void {
    this.update({ stack: [...this.state.stack, { kind, state }] });
  }

  /** Closes a screen, unless it is the board. */
  pop(screen = this.top): void {
    this.update({ stack: this.state.stack.filter((each, index) => index === 0 || each !== screen) });
  }

  /** A line in the footer, until the next key or for a few seconds. */
  notify(message: Phrase, tone: Notice['tone'] = 'success'): void {
    this.update({ notice: { message, tone, until: this.session.clock() + NOTICE_MS } });
  }

  /** Runs queries that all see the database at the same moment. */
  read<T>(work: (queries: BoardQueries) => T): T {
    return this.reader.read(this.state.scope, work, this.state.filter);
  }

  context(screen = this.top): AnyContext {
    const view: ViewContext = {
      ...wordsOf(this.state.settings, this.env),
      now: this.state.now,
      ...bodySize(this.state),
      shared: this.state,
      actionsFor: (task) => {
        const groups = activeGroups(this.keymap, screen, this.state).filter((group) => group.actsOnTask);
        // While tasks are marked, the keys act on those and not on this one.
        return marksOn(screen, this.state) ? [] : hintsOf(groups, { ...context, task });
      },
    };
    const context: AnyContext = {
      app: this,
      state: screen.state,
      task: screen.kind.selectedTask?.(screen.state),
      view,
      set: (changes) => {
        screen.state = { ...(screen.state as object), ...changes };
      },
    };
    return context;
  }

  /** Each input sees what the one before it did, but a burst of keys is drawn once. */
  handle(inputs: readonly Input[]): void {
    inputs.forEach((input, index) => {
      if (needsLayout(input, inputs[index - 1]) && this.renderedRevision !== this.revision) this.renderNow();
      const typed = this.attempt(() => this.dispatch(input)) === true;
      const next = inputs[index + 1];
      if (!typed || !next || next.type === 'mouse') this.load();
      this.revision++;
    });
    this.draw();
  }

  /** Runs a key's binding, or says why it does not apply. No text field sees the key. */
  press(key: string): void {
    const bindings = activeGroups(this.keymap, this.top, this.state).flatMap((group) => group.bindings);
    const binding = bindings.find((each) => keysOf(each).includes(key));
    if (!binding) return;
    const context = this.context();
    const reason = binding.disabled?.(context);
    if (reason) this.notify(reason, 'warning');
    else this.attempt(() => binding.run(context, binding.keys.includes(key) ? 1 : -1));
  }

  /** Runs an action, and shows any failure as a notice. After an asynchronous action, the board is refreshed. */
  attempt<T>(action: () => T): T | undefined {
    const report = (error: unknown): void => this.notify(asT2aError(error).wording.message, 'danger');
    try {
      const result = action();
      if (result instanceof Promise) result.catch(report).then(() => this.refresh());
      return result;
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  /** Whether anybody has written, or a lease has run out, since the last load. It is cheap enough to poll. */
  isBehind(): boolean {
    return this.reader.isBehind();
  }

  refresh(): void {
    // A slow action may end after the board has closed its database.
    if (!this.listeners.size) return;
    this.load();
    this.draw();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Throws when the database cannot be read. */
  loadOrThrow(): void {
    const now = this.session.clock();
    const { notice } = this.state;
    this.update({ now, notice: notice && now < notice.until ? notice : undefined });
    this.read((queries) => {
      this.update({ overview: queries.overview(), trouble: undefined });
      const { past, cancelled, marks } = this.state;
      const last = past.at(-1);
      this.update({
        cannotUndo: last && queries.whyNotUndo(last.range, cancelled),
        marks: marks && unmarking(marks, queries.removedAfter(marks.since)),
      });
      if (isTooSmall(this.state)) return;
      for (const screen of this.visible) {
        if (screen.kind.load) screen.state = screen.kind.load(screen.state, queries, this.context(screen).view);
      }
    });
  }

  /** Asks for a new frame. Ink writes nothing to the terminal if the frame is unchanged. */
  draw(): void {
    this.revision++;
    for (const listener of this.listeners) listener();
  }

  private load(): void {
    try {
      this.loadOrThrow();
    } catch (error) {
      this.update({ trouble: asT2aError(error).wording.message });
    }
  }

  /** Handles one input, and returns whether a text field used it. */
  private dispatch(input: Input): boolean {
    const { kind } = this.top;
    const key = input.type === 'key' ? input.name : undefined;
    if (input.type === 'reply') this.update({ shade: shadeFromReply(input.text) ?? this.state.shade });
    else if (key === 'ctrl+c') this.terminal.quit();
    else if (isTooSmall(this.state)) {
      // The terminal is too small to show anything, so only quitting is allowed, and not while a draft is open.
      if (key === 'q' && !kind.modal) this.terminal.quit();
    } else if (input.type === 'mouse') {
      const name = routeMouse(this, input);
      if (name) this.dispatch({ type: 'key', name });
    } else {
      this.update({ notice: undefined });
      if (kind.onInput?.(input, this.context())) return true;
      if (key) this.press(key);
    }
    return false;
  }
}
