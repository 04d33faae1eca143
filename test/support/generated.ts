import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { ROOT } from './cli.ts';

/** `page` with `content` between `<!-- generated: name -->` and `<!-- end: name -->`. */
export function withGenerated(page: string, name: string, content: string) {
  const [open, close] = [`<!-- generated: ${name} -->`, `<!-- end: ${name} -->`];
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`The page needs ${open} and, after it, ${close}.`);
  return `${page.slice(0, start)}${open}\n\n${content.trim()}\n\n${page.slice(end)}`;
}

/** Fails when a generated part of the page is stale. `npm run docs` rewrites it instead. */
export async function expectGenerated(file: string, parts: Record<string, string>) {
  const full = path.join(ROOT, file);
  let page = readFileSync(full, 'utf8');
  for (const [name, content] of Object.entries(parts)) page = withGenerated(page, name, content);
  await expect(page, `${file} is stale: run \`npm run docs\``).toMatchFileSnapshot(full);
}

export function markdownTable(headings: string[], rows: string[][]) {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}
