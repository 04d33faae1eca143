/** Markdown's fenced code blocks, in which nothing is an item or a heading. */

const FENCE = /^(?:`{3,}|~{3,})/;

/** The backticks or tildes with which this line opens a code block. Undefined if it opens none. */
export function fenceOpenedBy(trimmed: string): string | undefined {
  const fence = FENCE.exec(trimmed)?.[0];
  return fence?.startsWith('`') && trimmed.includes('`', fence.length) ? undefined : fence;
}

export function closesFence(trimmed: string, fence: string): boolean {
  return trimmed.startsWith(fence) && FENCE.exec(trimmed)?.[0] === trimmed;
}
