import type { Language } from '../../base/text/phrase.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A value, and where it came from, so that `doctor` can say why it is in use. */
export interface Chosen {
  value: string;
  /** A flag, a variable, the path of a file, or one of `default`, `original`, `host` and `terminal`. */
  source: string;
}

export function chosen(value: string | undefined, source: string): Chosen | undefined {
  return value ? { value, source } : undefined;
}

/** Reads `T2A_<name>`, or else the `TASKCLI_<name>` that TaskToAgent 1.1.0 read. An empty value counts as unset. */
export function variable(env: Environment, name: string): Chosen | undefined {
  return chosen(env[`T2A_${name}`], `T2A_${name}`) ?? chosen(env[`TASKCLI_${name}`], `TASKCLI_${name}`);
}

/** The language of commands and tools. The board has its own setting. */
export function commandLanguage(env: Environment): Language {
  return /^zh/i.test(variable(env, 'LANG')?.value ?? '') ? 'zh' : 'en';
}

/** The language of a person's own screen, which follows the locale. */
export function localeLanguage(env: Environment): Language {
  return /^zh/i.test(variable(env, 'LANG')?.value || env.LC_ALL || env.LC_MESSAGES || env.LANG || '') ? 'zh' : 'en';
}

/** FORCE_COLOR outranks NO_COLOR, as it does in Node. */
export function wantsColour(env: Environment, isTerminal: boolean): boolean {
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== '0' && env.FORCE_COLOR !== 'false';
  return isTerminal && !env.NO_COLOR && env.TERM !== 'dumb';
}

/** Whether an error should come with its stack. */
export function wantsDebug(env: Environment): boolean {
  return (variable(env, 'DEBUG')?.value ?? '0') !== '0';
}

/**
 * Returns a runner's variables for its agent, with a copy of them all in `T2A_RUN`. An agent program's config may
 * overwrite the variables when it starts the MCP server, but it leaves the copy alone.
 */
export function withRunnerCopy(variables: Record<string, string>): Record<string, string> {
  return { ...variables, T2A_RUN: new URLSearchParams(variables).toString() };
}

/**
 * The variables that were set by the runner that started this process, if one did. The variables for a remote board are
 * empty unless the runner set them.
 */
export function runnerVariables({ T2A_RUN }: Environment): Environment | undefined {
  if (!T2A_RUN) return undefined;
  const copied = [...new URLSearchParams(T2A_RUN)].filter(([name]) => /^(T2A_|SSH_AUTH_SOCK$)/.test(name));
  return { T2A_REMOTE: '', TASKCLI_REMOTE: '', T2A_REMOTE_DB: '', ...Object.fromEntries(copied) };
}
