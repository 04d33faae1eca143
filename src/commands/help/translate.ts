import type { Language } from '../../core/index.ts';
import { CHINESE } from './chinese/index.ts';

export const sentencesOf = (text: string): string[] => text.split(/(?<=\.) /);

/** A text that a command declares about itself, in the reader's language. */
export function translateHelp(english: string, language: Language): string {
  if (language === 'en') return english;
  return sentencesOf(english)
    .map((sentence) => CHINESE[sentence] ?? sentence)
    .join('');
}
