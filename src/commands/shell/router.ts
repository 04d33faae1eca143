/** Finds the command among the arguments, before any command's code is loaded. */
import { nearest, T2aError } from '../../core/index.ts';
import { COMMANDS, type Entry, GROUP_ALIASES } from '../registry.ts';
import * as say from './wording.ts';

/** The flags that every command takes, in any position. */
export interface Globals {
  db?: string;
  agent?: string;
  project?: string;
  remote?: string;
  help?: boolean;
}

const GLOBAL_VALUES = ['db', 'agent', 'project', 'remote'] as const;
export const GLOBAL_VALUE_FLAGS = GLOBAL_VALUES.map((name) => `--${name}`);
export const GLOBAL_FLAGS = ['--json', '--help', ...GLOBAL_VALUE_FLAGS];

/**
 * A placeholder, left where a global flag was removed from just after another flag. Without it, `--title --db x y`
 * would become `--title y`, and the missing title would go unnoticed.
 */
export const PLACEHOLDER_FLAG = '--json';

export const looksLikeFlag = (arg: string): boolean => /^--?[a-z][\w-]*(=|$)/i.test(arg);

/** Everything after `--` is text, even if it looks like a flag. */
function flagsEnd(argv: readonly string[]): number {
  return argv.includes('--') ? argv.indexOf('--') : argv.length;
}

export function hasFlag(argv: readonly string[], flag: string): boolean {
  return argv.slice(0, flagsEnd(argv)).some((arg) => arg === flag || arg.startsWith(`${flag}=`));
}

/** Checked before anything is parsed, so that even a mistake in the arguments is answered in JSON. */
export function wantsJson(argv: readonly string[]): boolean {
  return argv.slice(0, flagsEnd(argv)).includes('--json');
}

/** Takes out the global flags. They are needed before the command is known: `--remote` sends it elsewhere unparsed. */
export function splitGlobals(argv: readonly string[]): { globals: Globals; rest: string[] } {
  const globals: Globals = {};
  const rest: string[] = [];
  const end = flagsEnd(argv);
  for (let index = 0; index < end; index++) {
    const arg = argv[index] ?? '';
    const name = GLOBAL_VALUES.find((one) => arg === `--${one}` || arg.startsWith(`--${one}=`));
    if (name && arg.includes('=')) globals[name] = arg.slice(arg.indexOf('=') + 1);
    else if (name) {
      const value = ++index < end ? argv[index] : undefined;
      if (value === undefined || looksLikeFlag(value)) throw new T2aError('USAGE', say.needsValue(arg));
      globals[name] = value;
    } else if (arg === '--help' || arg === '-h') globals.help = true;
    else if (arg !== '--json') {
      rest.push(arg);
      continue;
    }
    if (/^--[\w-]+$/.test(rest.at(-1) ?? '') && rest.at(-1) !== PLACEHOLDER_FLAG && rest.length > 1)
      rest.push(PLACEHOLDER_FLAG);
  }
  return { globals, rest: [...rest, ...argv.slice(end)] };
}

const wordsOf = (entry: Entry): string[] => entry.path.split(' ');

export function commandsUnder(path: readonly string[]): Entry[] {
  return COMMANDS.filter((entry) => path.every((word, depth) => wordsOf(entry)[depth] === word));
}

/** The words that may follow `path`, aliases included, each mapped to its full spelling. */
function wordsAfter(path: readonly string[]): Map<string, string> {
  const words = new Map<string, string>();
  for (const entry of commandsUnder(path)) {
    const [word, deeper] = wordsOf(entry).slice(path.length);
    if (word === undefined) continue;
    const aliases = deeper === undefined ? entry.aliases : GROUP_ALIASES[[...path, word].join(' ')];
    for (const spelling of [word, ...(aliases ?? [])]) words.set(spelling, word);
  }
  return words;
}

/** The words that may follow `path`, without their aliases. */
export const choicesAfter = (path: readonly string[]): string[] => [...new Set(wordsAfter(path).values())];

export function commandAt(path: readonly string[]): Entry | undefined {
  return COMMANDS.find((entry) => entry.path === path.join(' '));
}

/** The longest run of leading arguments that names a command or a group of them, with aliases spelled out. */
export function matchPath(args: readonly string[]): string[] {
  const path: string[] = [];
  for (const arg of args) {
    const word = wordsAfter(path).get(arg);
    if (word === undefined) break;
    path.push(word);
  }
  return path;
}

export function unknownWord(path: readonly string[], word: string | undefined): T2aError {
  const spellings = wordsAfter(path);
  const choices = choicesAfter(path);
  if (word === undefined) return new T2aError('USAGE', say.needsAction(path.join(' '), choices));
  if (looksLikeFlag(word)) return new T2aError('USAGE', say.flagBeforeCommand(word, path.join(' ')));
  const asTaskVerb = path.length === 0 ? wordsAfter(['task']).get(word) : undefined;
  const meant = asTaskVerb ? `task ${asTaskVerb}` : spellings.get(nearest(word, [...spellings.keys()]) ?? '');
  const wording = say.unknownCommand(path.join(' '), word, choices, meant && [...path, meant].join(' '));
  return new T2aError(path.length === 0 ? 'UNKNOWN_RESOURCE' : 'UNKNOWN_ACTION', wording);
}

export function route(args: readonly string[]): { entry: Entry; args: string[] } {
  const path = matchPath(args);
  const entry = commandAt(path);
  const next = args[path.length];
  const isGroup = commandsUnder(path).length > 1;
  if (!entry || (isGroup && next !== undefined && !next.startsWith('-'))) throw unknownWord(path, next);
  return { entry, args: args.slice(path.length) };
}
