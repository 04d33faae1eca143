// Builds dist/: each bundle in the shape that bin/bundles.js loads, and the licence notices.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { dist, publish } from '../bin/bundles.js';
import { checkPatchesUsed } from './apply-patches.mjs';
import { BUNDLES, pluginsFor } from './bundler-plugins.mjs';
import { noticesFor } from './notices.mjs';
import { root, sourceStamp, stampFile } from './stamp.mjs';

/** A bundle is read as Latin-1, which is fastest. esbuild escapes other characters in strings, but not in patterns. */
const asAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Writes one bundle, and returns the source files that went into it. */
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
    define: {
      'process.env.NODE_ENV': '"production"',
      'process.env.DEV': '"false"',
      'import.meta': '{}',
      // Given `fetch`, Ink's layout engine would load Node's HTTP client to read WebAssembly that it holds in a string.
      ...(name === 'board' && { fetch: 'undefined' }),
    },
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

/** chrono-node, in the two languages that t2a speaks. */
async function dateWords() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    stdin: {
      contents: "export * as en from 'chrono-node/en'; export * as zh from 'chrono-node/zh';",
      resolveDir: root,
    },
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    format: 'cjs',
    target: 'node20.19',
    legalComments: 'none',
  });
  publish(path.join(dist, 'chrono.js'), outputFiles[0].text);
  return Object.keys(metafile.inputs);
}

const stamp = sourceStamp();
mkdirSync(dist, { recursive: true });
const inputs = (await Promise.all([...Object.keys(BUNDLES).map(bundle), dateWords()])).flat();
checkPatchesUsed(inputs);
publish(path.join(dist, 'NOTICES.txt'), noticesFor(inputs));
writeFileSync(stampFile, stamp);
