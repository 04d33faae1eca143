// Fingerprints that let set-up skip whatever is already up to date.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const stampFile = path.join(root, 'dist', '.stamp');

const BUILD_SCRIPTS = [
  'scripts/build.mjs',
  'scripts/bundler-plugins.mjs',
  'scripts/warm-up.cjs',
  'scripts/ink/patches.mjs',
  'scripts/ink/kept-rows.mjs',
  'scripts/ink/simple-text.mjs',
];

export function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(path.join(root, file)));
  return hash.digest('hex');
}

export function sourceStamp() {
  const sources = readdirSync(path.join(root, 'src'), { recursive: true })
    .map((file) => path.join('src', file))
    .filter((file) => statSync(path.join(root, file)).isFile());
  // The code cache is good for one version of Node only.
  return (
    process.version +
    fingerprint([...sources.sort(), 'AGENT.md', 'package.json', 'package-lock.json', ...BUILD_SCRIPTS])
  );
}
