/** A config file, and what its format must be able to do. */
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
  /**
   * Texts that may set `keys` to `value`, best first. The caller parses each, and keeps the one that does only that.
   */
  edits: (file: TextFile, keys: Keys, value: unknown) => Iterable<string>;
}
