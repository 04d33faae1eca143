/** Markdown's fenced code blocks, in which nothing is an item or a heading. */

/**
 * Markdown's blocks, recognised one line at a time. The lexer of `marked` reads a list's text again at each level of
 * nesting and gives no line numbers, so it does not suit large imports.
 */
const FENCE = /^(?:`{3,}|~{3,})/;

/** The run of backticks or tildes that opens a code block. */
export function fenceOpenedBy(trimmed: string): string | undefined {
  const fence = FENCE.exec(trimmed)?.[0];
  return fence?.startsWith('`') && trimmed.includes('`', fence.length) ? undefined : fence;
}

export function closesFence(trimmed: string, fence: string): boolean {
  return trimmed.startsWith(fence) && FENCE.exec(trimmed)?.[0] === trimmed;
}
