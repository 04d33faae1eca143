import { type Line, text } from '../draw/line.ts';
import type { Target } from '../draw/target.ts';
import type { RenderContext } from '../state.ts';
import type { AnyContext, KeyGroup } from './binding.ts';
import { KEY_NAMES } from './wording.ts';

export interface Hint {
  line: Line;
  essential: boolean;
}

const KEY_CAPS: Readonly<Record<string, string>> = { escape: 'Esc', pageup: 'PgUp', pagedown: 'PgDn' };

/** A key's name as people write it: "↵", "PgDn", "Ctrl-C". */
export function keyLabel(key: string, { symbols, translate }: RenderContext): string {
  if (key.length === 1) return key;
  if (key === 'space') return translate(KEY_NAMES.space);
  if (key === 'enter' || key === 'up' || key === 'down' || key === 'left' || key === 'right') return symbols[key];
  return KEY_CAPS[key] ?? key.replace(/\b\w/g, (letter) => letter.toUpperCase()).replace(/\+(?=.)/g, '-');
}

/** "↵ open" for each key that has a hint and applies now. */
export function hintsOf(groups: readonly KeyGroup[], context: AnyContext): Hint[] {
  const task = context.task && { id: context.task.id, status: context.task.status };
  return groups
    .flatMap((group) => group.bindings)
    .flatMap((binding) => {
      const [key] = binding.keys;
      if (!key || binding.disabled?.(context)) return [];
      const word = typeof binding.hint === 'function' ? binding.hint(context) : binding.hint;
      if (!word) return [];
      const target = (name: string): Target => ({ kind: 'key', key: name, task });
      const line = [
        ...[...(binding.opposite?.slice(0, 1) ?? []), key].map((name) =>
          text(keyLabel(name, context.view), { role: 'accent', target: target(name) }),
        ),
        text(` ${context.view.translate(word)}`, { role: 'muted', target: target(key) }),
      ];
      return [{ line, essential: binding.essential ?? false }];
    });
}
