import type { Phrase } from '../../core/index.ts';
import type { RenderContext } from '../state.ts';
import { cells } from '../text/cells.ts';
import type { AnyContext, KeyGroup } from './binding.ts';
import { KEY_NAMES } from './wording.ts';

export interface Hint {
  key: string;
  /** The key that does the opposite, which is shown first. */
  opposite?: string | undefined;
  label: Phrase;
  essential?: boolean | undefined;
}

type Words = Pick<RenderContext, 'symbols' | 'translate'>;

export const HINT_GAP = 2;

const KEY_CAPS: Readonly<Record<string, string>> = { escape: 'Esc', pageup: 'PgUp', pagedown: 'PgDn' };

/** A key's name as people write it: "↵", "PgDn", "Ctrl-C". */
export function keyLabel(key: string, { symbols, translate }: Words): string {
  if (key.length === 1) return key;
  if (key === 'space') return translate(KEY_NAMES.space);
  if (key === 'enter' || key === 'up' || key === 'down' || key === 'left' || key === 'right') return symbols[key];
  return KEY_CAPS[key] ?? key.replace(/\b\w/g, (letter) => letter.toUpperCase()).replace(/\+(?=.)/g, '-');
}

/** "↵ open" for each key that has a hint and applies now. */
export function hintsOf(groups: readonly KeyGroup[], context: AnyContext): Hint[] {
  return groups
    .flatMap((group) => group.bindings)
    .flatMap((binding) => {
      const [key] = binding.keys;
      if (!key || binding.disabled?.(context)) return [];
      const label = typeof binding.hint === 'function' ? binding.hint(context) : binding.hint;
      return label ? [{ key, opposite: binding.opposite?.[0], label, essential: binding.essential }] : [];
    });
}

function hintWidth({ key, opposite, label }: Hint, words: Words): number {
  return cells(`${opposite ? keyLabel(opposite, words) : ''}${keyLabel(key, words)} ${words.translate(label)}`);
}

/** Drops hints from the end until the rest fit on one line, the essential ones last. */
export function hintsWithin(hints: readonly Hint[], width: number, words: Words): Hint[] {
  const kept = [...hints];
  while (kept.reduce((sum, hint) => sum + hintWidth(hint, words) + HINT_GAP, -HINT_GAP) > width) {
    const index = kept.findLastIndex((hint) => !hint.essential);
    kept.splice(index < 0 ? kept.length - 1 : index, 1);
  }
  return kept;
}
