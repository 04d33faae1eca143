/**
 * A hint is a sentence that contains next steps, such as commands to run. The steps are kept as data, so that each face
 * can show them in its own way.
 */
import { type Language, type Phrase, phrase } from './phrase.ts';
import { shellWord } from './plain.ts';

/**
 * An argument of a step. Text is quoted for the shell. A `Phrase` is a placeholder for the reader to fill in, such as
 * `<title>`, and is shown unquoted.
 */
export type StepValue = string | number | Phrase;

export interface Step {
  /** The command, such as `task show`. With an empty path, the step is a flag to add to the call that was just made. */
  path: string;
  args: readonly StepValue[];
  /** Keyed by the flag's name without its dashes. `true` is a flag that takes no value. */
  flags: Readonly<Record<string, StepValue | true>>;
}

/**
 * A hint's `en` and `zh` show each step as a command line, and its `parts` keep the steps as data. Any `Phrase` is also
 * a hint, with no steps.
 */
export type Hint = Phrase & { parts?: Record<Language, (string | Step)[]> };

export type ShowStep = (step: Step, language: Language) => string;

/** The placeholder for text that only the reader can supply. */
export const YOUR_TEXT = phrase('"…"', '"…"');

export function step(path: string, args: Step['args'] = [], flags: Step['flags'] = {}): Step {
  return { path, args, flags };
}

/**
 * `{0}`, `{1}` and so on stand for the inserts. Pass a user's text, or another hint, as an insert:
 * written into the sentence, the text could be taken for a marker, and the hint would lose its steps.
 */
export function hint(en: string, zh: string, ...inserts: (Step | Hint | string)[]): Hint {
  const partsOf = (sentence: string, language: Language): (string | Step)[] =>
    sentence.split(/\{(\d)\}/).flatMap((piece, index) => {
      const part = index % 2 ? (inserts[Number(piece)] ?? '') : piece;
      return typeof part === 'string' || 'path' in part ? part : (part.parts?.[language] ?? part[language]);
    });
  const draft = { en, zh, parts: { en: partsOf(en, 'en'), zh: partsOf(zh, 'zh') } };
  return { ...draft, en: showHint(draft, 'en', asCommand), zh: showHint(draft, 'zh', asCommand) };
}

export const joinHints = (first: Hint, second: Hint): Hint => hint('{0} {1}', '{0}{1}', first, second);

export const suggestsFlag = (shown: Hint | undefined, flag: string): boolean =>
  shown?.parts?.en.some((part) => typeof part !== 'string' && flag in part.flags) ?? false;

export function showHint(shown: Hint, language: Language, show: ShowStep): string {
  const parts = shown.parts?.[language] ?? [shown[language]];
  return parts.map((part) => (typeof part === 'string' ? part : show(part, language))).join('');
}

/** The step as a command in backticks, quoted for a shell. */
export function asCommand(
  { path, args, flags: { remote, ...flags } }: Step,
  language: Language,
  program = 't2a',
): string {
  const word = (value: StepValue): string => (typeof value === 'object' ? value[language] : shellWord(String(value)));
  const options = Object.entries(flags).map(([name, value]) => `--${name}${value === true ? '' : ` ${word(value)}`}`);
  const host = remote && remote !== true ? ['--remote', word(remote)] : [];
  if (!path) return options.join(' ');
  // Whatever follows `--` belongs to another program, so the flags go before it.
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return `\`${[program, ...host, path, ...args.slice(0, end).map(word), ...options, ...args.slice(end).map(word)].join(' ')}\``;
}
