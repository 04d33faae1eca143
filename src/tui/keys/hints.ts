import { type Line, text } from '../draw/line.ts';
import { KEY_NAMES } from '../i18n/keys.ts';
import type { Look } from '../state.ts';
import type { AnyContext, KeyGroup } from './binding.ts';

export interface Hint {
  line: Line;
  essential: boolean;
}

const KEY_CAPS: Readonly<Record<string, string>> = { escape: 'Esc', pageup: 'PgUp', pagedown: 'PgDn' };

/** A key's name as people write it: "↵", "PgDn", "Ctrl-C". */
export function keyLabel(key: string, { symbols, say }: Look): string {
  if (key.length === 1) return key;
  if (key === 'space') return say(KEY_NAMES.space);
  if (key === 'enter' || key === 'up' || key === 'down' || key === 'left' || key === 'right') return symbols[key];
  return KEY_CAPS[key] ?? key.replace(/\b\w/g, (letter) => letter.toUpperCase()).replace(/\+(?=.)/g, '-');
}

/** "↵ open" for each key that has a hint and applies now. */
export function hintsOf(groups: readonly KeyGroup[], context: AnyContext): Hint[] {
  return groups
    .flatMap((group) => group.bindings)
    .flatMap((binding) => {
      const [key] = binding.keys;
      const word = binding.disabled?.(context) ? undefined : binding.hint?.(context);
      if (!key || !word) return [];
      const target = { kind: 'key', key } as const;
      const label = [...(binding.opposite?.slice(0, 1) ?? []), key]
        .map((name) => keyLabel(name, context.view))
        .join('');
      const line = [
        text(label, { role: 'accent', target }),
        text(` ${context.view.say(word)}`, { role: 'muted', target }),
      ];
      return [{ line, essential: binding.essential ?? false }];
    });
}
