// Bundles each face on its own, so that a command never parses the board's or the MCP server's libraries.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { root, sourceStamp, stampFile } from './stamp.mjs';

const BUNDLES = {
  'cli.cjs': 'src/commands/main.ts',
  'mcp.cjs': 'src/mcp/main.ts',
  'board.mjs': 'src/tui/main.ts',
};

/** Turns a command's `import()` of another face into loading that face's bundle. */
const faces = {
  name: 'faces',
  setup(bundler) {
    bundler.onResolve({ filter: /\/(mcp|tui)\/main\.ts$/ }, ({ kind, path: target }) => {
      if (kind === 'entry-point') return undefined;
      const [name] = Object.entries(BUNDLES).find(([, entry]) => target.endsWith(entry.slice('src'.length)));
      return name.endsWith('.cjs') ? { path: name, namespace: 'required' } : { path: `./${name}`, external: true };
    });
    // CommonJS is required, not imported: starting the ES module loader costs several milliseconds.
    bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path: name }) => ({
      contents: `module.exports = require('./${name}')`,
    }));
    bundler.onResolve({ filter: /./, namespace: 'required' }, ({ path: name }) => ({ path: name, external: true }));
  },
};

/** Libraries that Ink, Clipanion and the MCP SDK load only for features that t2a does not use. */
const unused = {
  name: 'unused',
  setup(bundler) {
    bundler.onResolve({ filter: /^(ajv|ajv-formats|react-devtools-core|typanion|ws)$/ }, ({ path: name }) => ({
      path: name,
      namespace: 'unused',
    }));
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'export default {}' }));
  },
};

/**
 * On import, Clipanion opens all three standard streams and Chalk asks them about colour. That loads Node's stream
 * and network modules, a tenth of a command's time, for answers that t2a never uses: it does its own output.
 */
const noStreams = {
  name: 'no-streams',
  setup(bundler) {
    bundler.onLoad({ filter: /clipanion.lib.platform.node\.mjs$/ }, () => ({
      contents: "export * from './browser.mjs'",
    }));
    bundler.onLoad({ filter: /chalk.source.vendor.supports-color.index\.js$/ }, () => ({
      contents: 'export default {}',
    }));
    bundler.onLoad({ filter: /clipanion.lib.advanced.Cli\.mjs$/ }, ({ path: file }) => ({
      contents: readFileSync(file, 'utf8').replace(/^ +std(in|out|err): process\.std\1,$/gm, ''),
    }));
  },
};

const ESM_PRELUDE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

async function bundle(name, entry) {
  const esm = name.endsWith('.mjs');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    minify: true,
    platform: 'node',
    target: 'node20.19',
    format: esm ? 'esm' : 'cjs',
    mainFields: ['module', 'main'],
    // Clipanion's entry point has no extension, and only its ES module form can be trimmed to what is used.
    resolveExtensions: ['.ts', '.tsx', '.mjs', '.js', '.json'],
    external: ['better-sqlite3'],
    loader: { '.md': 'text' },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
    banner: { js: esm ? ESM_PRELUDE : '' },
    legalComments: 'none',
    plugins: [faces, unused, ...(esm ? [] : [noStreams])],
    logLevel: 'warning',
  });
  // Renamed into place, so that an agent running t2a during a rebuild never reads half a file.
  const target = path.join(root, 'dist', name);
  writeFileSync(`${target}.${process.pid}`, outputFiles[0].contents);
  renameSync(`${target}.${process.pid}`, target);
}

const stamp = sourceStamp();
mkdirSync(path.join(root, 'dist'), { recursive: true });
await Promise.all(Object.entries(BUNDLES).map(([name, entry]) => bundle(name, entry)));
writeFileSync(stampFile, stamp);
