/** Single lines of Markdown, as people type them. */

const TAB = 4;
const HASHES = /^#{1,6}(?=\s|$)/;
const QUOTES = /^(?:> ?){1,64}/;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)])(?:\s{1,4}|$|(?=\[))/;
/** `[x](address)` is a link and `[1]` a citation, so neither is a checkbox. */
const BOX = /^\[(?:\s{0,3}([xX✓✔√])\s{0,3}|\s{1,3}|)\](?![(:]|\[[^[])|^\[([^\p{L}\p{N}\]]|[A-Za-z])\](?=\s)/u;

export interface Item {
  /** How many columns its bullet takes. */
  width: number;
  /** `x` when it is ticked, a space when it is empty, or another mark as written. Undefined without a checkbox. */
  mark: string | undefined;
  /** What follows the bullet and the checkbox. */
  text: string;
}

/** Unlike CommonMark, this accepts `-[ ]`, `•`, and a plain checkbox with no bullet. */
export function itemOf(trimmed: string): Item | undefined {
  const width = BULLET.exec(trimmed)?.[0].length ?? 0;
  const rest = trimmed.slice(width).trimStart();
  const [box = '', tick, other] = BOX.exec(rest) ?? [];
  if (!width && (!box || other || box === '[]')) return undefined;
  const mark = box ? (tick ? 'x' : (other ?? ' ')) : undefined;
  return { width: Math.max(width, 2), mark, text: rest.slice(box.length).trim() };
}

export const unquoted = (line: string): string => line.replace(QUOTES, '');

export const hasCheckbox = (line: string): boolean => itemOf(unquoted(line.trim()).trim())?.mark !== undefined;

/**
 * Removes `columns` of the line's indentation. If there are none to remove, the indentation is turned into plain
 * spaces.
 */
export function outdented(line: string, columns = 0): string {
  let column = 0;
  let at = 0;
  for (; /\s/.test(line[at] ?? '') && (!columns || column < columns); at++) {
    column += line[at] === '\t' ? TAB - (column % TAB) : line[at] === '\u3000' ? 2 : 1;
  }
  return ' '.repeat(Math.max(0, column - columns)) + line.slice(at);
}

export function headingOf(trimmed: string): { level: number; text: string } | undefined {
  const level = HASHES.exec(trimmed)?.[0].length;
  if (!level) return undefined;
  let end = trimmed.length;
  while (trimmed[end - 1] === '#') end--;
  // Closing hashes follow a space; those of "C#" do not.
  return { level, text: trimmed.slice(level, trimmed[end - 1] === ' ' ? end : undefined).trim() };
}

/** Joins lines, dropping blank ones at either end and keeping the indentation of the first. */
export function joined(lines: readonly string[]): string {
  const first = lines.findIndex((line) => line.trim());
  return first < 0 ? '' : lines.slice(first).join('\n').trimEnd();
}

/** Yields the lines one at a time, without building an array of them all. */
export function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    yield text.slice(start, end);
    start = end + 1;
  }
}

/** Whether all of a title is struck out, but for a remark after it: "~~Blog~~ (dropped)". */
export const isStruckOut = (title: string): boolean =>
  /^[\s:：.、*]*(?:\[\w+\] )*~~(?:(?!~~).)+~~\**\s*(?:[(（][^()（）]*[)）]|[-–—]+ (?:dropped|cancell?ed|won't do).*)?$/i.test(
    title,
  );
