import type { Hint } from './hint.ts';

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A user-facing text in every language. A missing translation does not compile. */
export type Phrase = Readonly<Record<Language, string>>;

export function phrase(en: string, zh: string): Phrase {
  return { en, zh };
}

/** What went wrong, and what to try next. A hint never names a destructive command. */
export interface Wording {
  message: Phrase;
  hint?: Hint | undefined;
}

export function wording(en: string, zh: string, hint?: Hint): Wording {
  return { message: phrase(en, zh), hint };
}

/** "1 task", "2 tasks". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** "#1, #2, #3", cut short so that a huge graph still reads as a sentence. */
export function idList(ids: readonly number[], most = 6): string {
  const shown = ids.slice(0, most).map((id) => `#${id}`);
  return shown.join(', ') + (ids.length > most ? ` +${ids.length - most}` : '');
}
