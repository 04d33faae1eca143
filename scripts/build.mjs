// Builds dist/: each bundle in the shape that bin/bundles.js loads, its code cache, and the licence notices.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { dist, publish } from '../bin/bundles.js';
import { BUNDLES, pluginsFor } from './bundler-plugins.mjs';
import { noticesFor } from './notices.mjs';
import { root, sourceStamp, stampFile } from './stamp.mjs';

/** esbuild escapes strings, but leaves regular expressions as they were written. */
const asAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Returns the files that have code in it. */
async function bundle(name) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    stdin: {
      contents: `import * as all from './${BUNDLES[name]}'; Object.assign(bundleExports, all);`,
      resolveDir: root,
    },
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    platform: 'node',
    target: 'node20.19',
    // Only this format allows the top-level await in Ink's layout engine.
    format: 'esm',
    mainFields: ['module', 'main'],
    // Clipanion's entry point has no extension, and only its ES module form can be trimmed to what is used.
    resolveExtensions: ['.ts', '.tsx', '.mjs', '.js', '.json'],
    loader: { '.md': 'text' },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"', 'import.meta': '{}' },
    legalComments: 'none',
    plugins: pluginsFor(name),
    logLevel: 'warning',
  });
  const body = `'use strict';const bundleExports={};\n${asAscii(outputFiles[0].text)}return bundleExports`;
  const hash = createHash('sha256').update(body).digest('hex').slice(0, 16);
  publish(path.join(dist, `${name}.js`), `// ${hash}\n(async function(require,loadBundle){${body}})\n`);
  const [{ inputs }] = Object.values(metafile.outputs);
  return Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
}

function cache(name) {
  const home = mkdtempSync(path.join(os.tmpdir(), 't2a-build-'));
  try {
    const env = {
      HOME: home,
      T2A_DB: path.join(home, 't2a.db'),
      T2A_AGENT: 'build',
      LANG: 'C.UTF-8',
      TERM: 'xterm-256color',
    };
    const script = path.join(root, 'scripts', 'warm-up.cjs');
    execFileSync(process.execPath, [script, name], { cwd: home, env, stdio: 'pipe' });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

const stamp = sourceStamp();
mkdirSync(dist, { recursive: true });
const inputs = await Promise.all(Object.keys(BUNDLES).map(bundle));
publish(path.join(dist, 'NOTICES.txt'), noticesFor(inputs.flat()));
for (const name of Object.keys(BUNDLES)) cache(name);
writeFileSync(stampFile, stamp);
