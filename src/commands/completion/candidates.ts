/** What could come next on a command line. */
import { isT2aError, type Language } from '../../core/index.ts';
import { translateHelp } from '../help/translate.ts';
import type { Entry } from '../registry.ts';
import { Invocation } from '../shell/context.ts';
import { Parser } from '../shell/parser.ts';
import {
  choicesAfter,
  commandAt,
  commandsUnder,
  GLOBAL_FLAGS,
  GLOBAL_VALUE_FLAGS,
  matchPath,
  splitGlobals,
} from '../shell/router.ts';
import { type Candidate, type Slot, takesPath, valuesFor } from './values.ts';

export interface Completion {
  candidates: Candidate[];
  /** True if a path comes next, which the shell can complete better by itself. */
  files: boolean;
}

const offering = (candidates: Candidate[], start: string): Completion => ({
  candidates: candidates.filter(({ value }) => value.startsWith(start)),
  files: false,
});

async function commandWords(path: string[], language: Language): Promise<Candidate[]> {
  const describe = async (value: string): Promise<Candidate> => {
    const entry = commandAt([...path, value]);
    const about = entry ? (await entry.load()).default.usage?.description : undefined;
    return { value, about: about ? translateHelp(about, language) : choicesAfter([...path, value]).join(', ') };
  };
  return Promise.all(choicesAfter(path).map(describe));
}

/** `kept` is the part of the word before the value being typed: `--status=`, `todo,` or both. */
function fill(slot: Slot, invocation: Invocation, word: string, kept: string, language: Language): Completion {
  if (takesPath(slot)) return { candidates: [], files: true };
  const listed = kept.split(/[=,]/);
  const values = valuesFor(slot, invocation, word.slice(kept.length), language).filter(
    ({ value }) => !listed.includes(value),
  );
  return offering(
    values.map(({ value, about }) => ({ value: kept + value, about })),
    word,
  );
}

async function parserOf(entry: Entry | undefined): Promise<Parser | undefined> {
  return entry && new Parser(entry.path, (await entry.load()).default);
}

async function completeWord(
  before: string[],
  word: string,
  installFolder: string,
  language: Language,
): Promise<Completion> {
  const joined = /^(--[\w-]+)=/.exec(word);
  const previous = before.at(-1) ?? '';
  const { globals, rest } = splitGlobals(GLOBAL_VALUE_FLAGS.includes(previous) ? before.slice(0, -1) : before);
  const path = matchPath(rest);
  const command = path.join(' ');
  const args = rest.slice(path.length);
  const parser = await parserOf(commandAt(path));
  const flags = parser?.flags ?? [];
  const invocation = new Invocation(installFolder, globals);
  try {
    if (before.includes('--')) return { candidates: [], files: true };
    const flag = joined?.[1] ?? previous;
    if (GLOBAL_VALUE_FLAGS.includes(flag) || flags.some(({ name, takesValue }) => name === flag && takesValue)) {
      const list = flag === '--project' ? '' : word.slice(0, word.lastIndexOf(',') + 1);
      return fill({ command, name: flag }, invocation, word, list || (joined?.[0] ?? ''), language);
    }
    if (word.startsWith('-')) {
      const own = flags.map(({ name, description }) => ({ value: name, about: translateHelp(description, language) }));
      return offering([...own, ...GLOBAL_FLAGS.map((value) => ({ value, about: '' }))], word);
    }
    if (command === 'help') return offering(await commandWords(matchPath(args), language), word);
    if (commandsUnder(path).length > 1) return offering(args.length ? [] : await commandWords(path, language), word);
    const { required = [], optional = [] } = parser?.positionals ?? {};
    const name = [...required, ...optional][parser?.separate(args).words.length ?? 0];
    return fill({ command, name: name ?? '' }, invocation, word, '', language);
  } finally {
    invocation.close();
  }
}

/**
 * The last of `typed` is the word under the cursor. A mistake or a broken board gives nothing, since Tab shows no
 * errors.
 */
export async function complete(typed: string[], installFolder: string, language: Language): Promise<Completion> {
  try {
    return await completeWord(typed.slice(0, -1), typed.at(-1) ?? '', installFolder, language);
  } catch (error) {
    if (!isT2aError(error)) throw error;
    return offering([], '');
  }
}
