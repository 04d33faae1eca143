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

const filesIn = (folder) =>
  readdirSync(path.join(root, folder), { recursive: true })
    .map((file) => path.join(folder, file))
    .filter((file) => statSync(path.join(root, file)).isFile());

export function sourceStamp() {
  const sources = ['src', 'scripts', 'bin'].flatMap(filesIn).sort();
  // The bundles carry better-sqlite3's JavaScript, and which version is installed depends on Node's.
  return process.version + fingerprint([...sources, 'AGENT.md', 'package.json', 'package-lock.json']);
}
