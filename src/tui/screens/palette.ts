/** The palette: every action of the screen below, found by typing. It is made from the keymap. */
import { type Phrase, phrase } from '../../core/index.ts';
import { type AnyContext, activeGroups, type Binding } from '../keys/binding.ts';
import { keyLabel } from '../keys/hints.ts';
import { type Choice, openPicker } from './picker.tsx';
import { PALETTE } from './wording.ts';

export const PALETTE_KEY = ':';

interface Entry {
  key: string;
  label: Phrase;
  /** The key's word in the footer, which the search also matches. */
  hint: Phrase | undefined;
  disabled: Phrase | undefined;
  /** One of a pair such as down and up, which nobody looks for by name. */
  moves: boolean;
}

/** A pair of opposite keys gives two entries. */
function entriesOf(binding: Binding<AnyContext>, context: AnyContext): Entry[] {
  const { keys, opposite = [], help, apart } = binding;
  const disabled = binding.disabled?.(context);
  const hint = typeof binding.hint === 'function' ? (disabled ? undefined : binding.hint(context)) : binding.hint;
  const moves = opposite.length > 0 && !apart;
  return [keys[0], opposite[0]].flatMap((key, side) =>
    key && key !== PALETTE_KEY ? [{ key, label: apart?.[side] ?? help, hint, disabled, moves }] : [],
  );
}

/** How well an entry matches: lower is better, and undefined is no match. Both languages are always searched. */
function rankOf({ key, label, hint, disabled, moves }: Entry, query: string): number | undefined {
  if ([key, hint?.en, hint?.zh].includes(query)) return 0;
  const text = [label, hint]
    .flatMap((words) => (words ? [words.en, words.zh] : []))
    .join(' ')
    .toLowerCase();
  const typed = query.toLowerCase().split(/\s+/);
  if (!typed.every((word) => text.includes(word))) return undefined;
  const startsWords = typed.every((word) => text.split(/[^a-z]+/).some((each) => each.startsWith(word)));
  // Disabled entries sink only while nothing is typed. Otherwise Enter could run an action that was not searched for.
  return 1 + (startsWords ? 0 : 4) + (moves ? 2 : disabled && !query ? 1 : 0);
}

export function openPalette(context: AnyContext): void {
  const { app, task, view } = context;
  const screen = app.top;
  const groups = activeGroups(app.keymap, screen, app.state);
  const entries = groups
    .toSorted((a, b) => Number(b.actsOnTask ?? 0) - Number(a.actsOnTask ?? 0))
    .flatMap((group) => group.bindings.flatMap((binding) => entriesOf(binding, context)));
  const choice = ({ key, label, disabled }: Entry): Choice => ({
    label,
    note: phrase(keyLabel(key, view), keyLabel(key, view)),
    role: disabled && 'muted',
    disabled,
    ticked: false,
    choose({ onDone }) {
      onDone();
      // If the task went away while the palette was open, a neighbour is now selected, and the action must not apply to
      // it.
      if (app.context(screen).task?.id === task?.id) app.press(key);
      else app.notify(PALETTE.selectionMoved, 'warning');
    },
  });
  const choices = (query: string): Choice[] =>
    entries
      .flatMap((entry) => {
        const rank = rankOf(entry, query);
        return rank === undefined ? [] : [{ entry, rank }];
      })
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => choice(entry));
  const marked = screen.kind.marking && app.state.marks?.ids.size;
  openPicker(app, {
    title: marked ? PALETTE.onMarked(marked) : PALETTE.title,
    subject: marked ? undefined : task,
    search: PALETTE.search,
    large: true,
    verb: PALETTE.run,
    choices,
  });
}
