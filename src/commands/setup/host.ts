import type { Phrase } from '../../core/index.ts';

export interface TextFile {
  path: string;
  text: string;
  eol: string;
}

export interface ConfigFormat {
  /** Throws, saying where, unless the text is well formed. */
  parse: (text: string) => unknown;
  /** Texts that may set `keys` to `value`, best first. The caller parses each, and keeps the one that does only that. */
  edits: (file: TextFile, keys: string[], value: unknown) => Iterable<string>;
}

export interface Host {
  title: string;
  /** Both are relative to the root of the worktree. */
  config: string;
  instructions: string;
  format: ConfigFormat;
  /** The key that holds the servers. */
  servers: string;
  /** The entry's `type`, for a host that has one. */
  type?: 'stdio';
  /** What the host takes for a variable, and replaces, in the entry's values. */
  expands?: RegExp;
  /** What to allow, for a host whose shell commands may write only in some folders. */
  sandbox?: (folder: string, insideWorktree: boolean) => Phrase[];
}
