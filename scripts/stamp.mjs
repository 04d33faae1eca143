// Fingerprints that let set-up skip whatever is already up to date.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const stampFile = path.join(root, 'dist', '.stamp');

export function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(path.join(root, file)));
  return hash.digest('hex');
}

export function sourceStamp() {
  const sources = readdirSync(path.join(root, 'src'), { recursive: true })
    .map((file) => path.join('src', file))
    .filter((file) => statSync(path.join(root, file)).isFile());
  return fingerprint([...sources.sort(), 'AGENT.md', 'package.json', 'package-lock.json', 'scripts/build.mjs']);
}
