/** Users' text, made safe to show: nothing in it can move the cursor, set a colour or reverse the line. */

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are the characters being removed
const ESCAPE_SEQUENCES = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/**
 * Removes escape sequences and control characters, apart from line breaks and tabs. Unicode's line and paragraph
 * separators become spaces, because a name that must stay on one line may contain them.
 */
export function plainText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u2028\u2029]/g, ' ')
    .replace(ESCAPE_SEQUENCES, '')
    .replace(CONTROLS, '')
    .toWellFormed();
}

/** Cleans a command's output. If a line was redrawn, as a progress bar is, only its last version is kept. */
export function plainOutput(output: string): string {
  const lastForm = (line: string): string => line.split('\r').map(plainText).findLast(Boolean) ?? '';
  return output.includes('\r') ? output.split('\n').map(lastForm).join('\n') : plainText(output);
}

/** One line, cut after `most` characters. */
export function plainLine(text: string, most = 2000): string {
  // Only the start of a long text can show, so only that much is cleaned.
  const start = text.slice(0, most * 8);
  const line = plainText(start)
    .replace(/[\n\t][\n\t ]*/g, ' ')
    .trim();
  return line.length > most || start.length < text.length ? `${cutAt(line, most - 1)}…` : line;
}

/**
 * JSON does not escape DEL, the C1 controls or direction marks. Escaping them keeps their value and stops them from
 * controlling a terminal.
 */
export function plainJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The start of a text, never ending in half a character. */
export function cutAt(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

/** Quotes the text, if necessary, so that a POSIX shell reads it as one word. */
export function shellWord(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The first line of a text, which by convention is its summary. */
export const firstLine = (text: string, most: number): string =>
  plainLine(text.trimStart().split('\n', 1)[0] ?? '', most);

/** "a.ts, b.ts +3", cut short so that it still reads as part of a sentence. */
export function fileList(files: readonly string[], most = 8): string {
  const shown = files.slice(0, most).map((file) => plainLine(file, 200));
  return shown.join(', ') + (files.length > most ? ` +${files.length - most}` : '');
}

export function byteSize(bytes: number): string {
  return bytes < 10_000
    ? `${bytes} B`
    : bytes < 1e7
      ? `${Math.round(bytes / 1e3)} kB`
      : `${Math.round(bytes / 1e6)} MB`;
}
