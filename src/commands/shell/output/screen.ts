import { Chalk, type ChalkInstance } from 'chalk';
import { type Environment, type Language, type Phrase, plainText, wantsColour } from '../../../core/index.ts';

/** Describes where text for people is going: its width, its colours and its language. */
export interface Screen {
  paint: ChalkInstance;
  /** Undefined for a pipe, where nothing is cut to fit. */
  width: number | undefined;
  now: number;
  /** The runners and workers that are shown together, whose short names must differ. */
  names?: readonly (string | null)[];
  language: Language;
  /** A phrase in the caller's language. It may quote users' text, so it is made plain. */
  translate: (phrase: Phrase) => string;
}

export function screenFor(width: number | undefined, env: Environment, language: Language): Screen {
  return {
    // The sixteen basic colours follow the user's own theme, light or dark.
    paint: new Chalk({ level: wantsColour(env, width !== undefined) ? 1 : 0 }),
    width,
    now: Date.now(),
    language,
    translate: (phrase) => plainText(phrase[language]),
  };
}
