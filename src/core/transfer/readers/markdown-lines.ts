/**
 * Markdown's blocks, recognised one line at a time. The lexer of `marked` reads a list's text again at each level of
 * nesting and gives no line numbers, so it does not suit large imports.
 */
const HASHES = /^#{1,6}(?=\s|$)/;

export function headingOf(trimmed: string): { level: number; text: string } | undefined {
  const level = HASHES.exec(trimmed)?.[0].length;
  if (!level) return undefined;
  let end = trimmed.length;
  while (trimmed[end - 1] === '#') end--;
  // Closing hashes follow a space; those of "C#" do not.
  return { level, text: trimmed.slice(level, trimmed[end - 1] === ' ' ? end : undefined).trim() };
}

/** Joins lines, less the blank ones at either end, and keeps the indentation of the first. */
export function joined(lines: readonly string[]): string {
  const first = lines.findIndex((line) => line.trim());
  return first < 0 ? '' : lines.slice(first).join('\n').trimEnd();
}

/** Lines without the cost of an array of them all. */
export function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    yield text.slice(start, end);
    start = end + 1;
  }
}
