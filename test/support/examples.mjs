import { readFileSync } from 'node:fs';
import path from 'node:path';

export const readPage = (page) => readFileSync(path.join(import.meta.dirname, '..', '..', page), 'utf8');

/** The code block that follows `<!-- example: name -->` on a page. */
export function exampleIn(page, name) {
  const block = new RegExp(`<!-- example: ${name} -->\\s*\`\`\`\\w+\\n(.*?)\`\`\``, 's').exec(readPage(page));
  if (!block) throw new Error(`${page} has no example called "${name}".`);
  return block[1];
}
