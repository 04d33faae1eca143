import type { Card, Phrase } from '../../core/index.ts';
import type { Screen, ScreenContext, ScreenKind } from '../screen.ts';
import type { State } from '../state.ts';
import { KEY_HELP, KEY_HINTS, NOT_NOW } from './wording.ts';

/** TypeScript checks a method's parameters loosely, which lets one table hold the keys of every kind of screen. */
type HintFor<Context> = { hint(context: Context): Phrase | undefined }['hint'];

/** One row of the key table. Handlers, the footer, an opened task's actions and the help all come from these. */
export interface Binding<Context> {
  /** Names as input/decode.ts gives them. Hints show the first. */
  keys: readonly string[];
  /** The keys that do the opposite, such as up for down. `run` gets -1 for these, and 1 otherwise. */
  opposite?: readonly string[];
  help: Phrase;
  /** Separate descriptions of `keys` and of `opposite`, since the palette lists them as two entries. */
  apart?: readonly [Phrase, Phrase];
  /** A word for the footer. Without one, the key is only in the help. */
  hint?: Phrase | HintFor<Context>;
  /** Keeps its hint when a narrow footer drops others. */
  essential?: boolean;
  /** Why the key does not apply now. Pressing it says so, and it leaves the footer. Must not read the database. */
  disabled?(context: Context): Phrase | undefined;
  /** An error that it throws or rejects with becomes a notice. */
  run(context: Context, direction: 1 | -1): void | Promise<void>;
}

export type Bindings<S> = Binding<ScreenContext<S>>[];
export type AnyContext = ScreenContext<unknown>;
export type TaskContext = AnyContext & { task: Card };

export interface KeyGroup {
  title: Phrase;
  appliesTo(screen: Screen, state: State): boolean;
  /** An opened task lists these as its actions. */
  actsOnTask?: boolean;
  bindings: readonly Binding<AnyContext>[];
}

/** Keys of one kind of screen, whose handlers get that screen's state. */
export function screenKeys<S>(kind: ScreenKind<S>, title: Phrase, bindings: Bindings<NoInfer<S>>): KeyGroup {
  return { title, bindings, appliesTo: (screen) => screen.kind === kind };
}

/** Keys that act on the selected task, on every screen that has one. */
export function taskKeys(title: Phrase, bindings: Binding<TaskContext>[]): KeyGroup {
  return {
    title,
    actsOnTask: true,
    appliesTo: ({ kind }) => !kind.modal && kind.selectedTask !== undefined,
    bindings: bindings.map((binding) => ({
      ...binding,
      disabled: ({ task, ...context }: AnyContext) =>
        task ? binding.disabled?.({ ...context, task }) : NOT_NOW.noTask,
    })),
  };
}

export function globalKeys(title: Phrase, bindings: Binding<AnyContext>[]): KeyGroup {
  return { title, bindings, appliesTo: ({ kind }) => !kind.modal };
}

export function backKey(...keys: string[]): Binding<AnyContext> {
  return { keys, help: KEY_HELP.back, hint: KEY_HINTS.back, essential: true, run: ({ app }) => app.pop() };
}

export function keysOf(binding: Binding<AnyContext>): string[] {
  return [...binding.keys, ...(binding.opposite ?? [])];
}

/** The groups that apply to a screen. A key belongs to the first binding that names it. */
export function activeGroups(keymap: readonly KeyGroup[], screen: Screen, state: State): KeyGroup[] {
  const taken = new Set<string>();
  const free = (key: string): boolean => !taken.has(key);
  const claim = (binding: Binding<AnyContext>): Binding<AnyContext>[] => {
    const kept = { ...binding, keys: binding.keys.filter(free), opposite: binding.opposite?.filter(free) };
    for (const key of keysOf(kept)) taken.add(key);
    return keysOf(kept).length ? [kept] : [];
  };
  return keymap
    .filter((group) => group.appliesTo(screen, state))
    .map((group) => ({ ...group, bindings: group.bindings.flatMap(claim) }));
}
