// Applies the files in scripts/patches as packages are bundled, so node_modules stays as npm installed it.
// Each is a unified diff, as patch-package writes them, with its reason and its measured gain at the top.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { applyPatch, parsePatch } from 'diff';

const FOLDER = path.join(import.meta.dirname, 'patches');

/** One entry for each file that a patch changes. `target` is such as `node_modules/string-width/index.js`. */
const CHANGES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.patch'))
  .flatMap((name) =>
    parsePatch(readFileSync(path.join(FOLDER, name), 'utf8')).map((diff) => ({
      name,
      diff,
      target: diff.oldFileName.replace(/^a\//, ''),
    })),
  );

const isTarget = (file, { target }) => file.replaceAll(path.sep, '/').endsWith(target);

function applied(source, { name, diff, target }) {
  const patched = applyPatch(source, diff);
  if (patched === false)
    throw new Error(`scripts/patches/${name} no longer applies to ${target}: update or delete it.`);
  return patched;
}

/** The esbuild plugin. Patched code can import a module of scripts/patches as `t2a-patches/<file>`. */
export const patches = {
  name: 'patches',
  setup(bundler) {
    bundler.onResolve({ filter: /^t2a-patches\// }, (found) => ({
      path: path.join(FOLDER, path.basename(found.path)),
    }));
    bundler.onLoad({ filter: /node_modules/, namespace: 'file' }, ({ path: file }) => {
      const changes = CHANGES.filter((change) => isTarget(file, change));
      return changes.length > 0 ? { contents: changes.reduce(applied, readFileSync(file, 'utf8')) } : undefined;
    });
  },
};

/** A patch for a file that has moved would otherwise do nothing, and nobody would be told. */
export function checkPatchesUsed(bundledFiles) {
  const unused = CHANGES.find((change) => !bundledFiles.some((file) => isTarget(file, change)));
  if (!unused) return;
  throw new Error(
    `scripts/patches/${unused.name} changes ${unused.target}, which is not bundled: update or delete it.`,
  );
}
