import type { Phrase } from '../../core/index.ts';
import type { HookHost } from '../hook/events.ts';

export interface TextFile {
  path: string;
  text: string;
  eol: string;
}

/** A number is a place in a list. */
export type Keys = (string | number)[];

export interface ConfigFormat {
  /** Throws, saying where, unless the text is well formed. */
  parse: (text: string) => unknown;
  /** Texts that may set `keys` to `value`, best first. The caller parses each, and keeps the one that does only that. */
  edits: (file: TextFile, keys: Keys, value: unknown) => Iterable<string>;
}

export interface Host {
  title: string;
  /** Both are relative to the root of the worktree. */
  config: string;
  instructions: string;
  /** Another name for the config, which is used if that file exists. */
  otherConfig?: string;
  format: ConfigFormat;
  /** The key that holds the servers. */
  servers: string;
  /** The entry's `type`, for a host that has one. */
  type?: 'stdio' | 'local';
  /** The entry's `command` holds the arguments too. */
  commandIsList?: true;
  /** The key of the entry's variables, if it is not `env`. */
  envKey?: string;
  /** The variables to list in `env_vars`, for a host that strips all others. */
  passes?: string[];
  /** Keys without which a headless host refuses t2a's tools. A value that the user has set stays. */
  headless?: Record<string, unknown>;
  /** The file that takes the hooks, and the host's name in `t2a hook`. */
  hooks?: { file: string; host: HookHost };
  /** The rule that allows t2a's tools, for a host that keeps it beside its hooks. */
  permission?: string;
  /** What the host will ask a person to trust. t2a never answers for them. */
  trust?: (withHooks: boolean) => Phrase[];
  /** What the host takes for a variable, and replaces, in the entry's values. */
  expands?: RegExp;
  /** What to allow, for a host whose shell commands may write only in some folders. */
  sandbox?: (folder: string, insideWorktree: boolean) => Phrase[];
}
