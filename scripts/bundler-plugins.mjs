import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { inkPatches } from './ink/patches.mjs';

/** Each is bundled alone, and loaded only by whatever needs it. */
export const BUNDLES = {
  cli: 'src/commands/main.ts',
  mcp: 'src/mcp/main.ts',
  board: 'src/tui/main.ts',
  setup: 'src/commands/setup/main.ts',
  import: 'src/core/transfer/main.ts',
};

const virtual = (bundler, namespace, contentsOf) =>
  bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: contentsOf(path) }));

/** Turns an `import()` of another bundle's entry into loading that bundle. Awaiting it yields its exports. */
const otherBundles = {
  name: 'other-bundles',
  setup(bundler) {
    bundler.onResolve({ filter: /\/main\.ts$/ }, ({ kind, path }) => {
      const name = Object.keys(BUNDLES).find((one) => BUNDLES[one].endsWith(path.replace(/^(\.\.?\/)+/, '/')));
      return kind === 'dynamic-import' ? { path: name, namespace: 'bundle' } : undefined;
    });
    virtual(bundler, 'bundle', (name) => `export const then = (yes, no) => loadBundle('${name}').then(yes, no)`);
  },
};

/** A bundle is a function body, so it cannot `import`: Node's own modules come through `require`. */
const builtins = {
  name: 'builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/]+$/ }, ({ namespace, path }) => {
      if (!isBuiltin(path)) return undefined;
      return namespace === 'builtin' ? { path, external: true } : { path, namespace: 'builtin' };
    });
    virtual(bundler, 'builtin', (path) => `module.exports = require('${path}')`);
  },
};

/** Libraries that Ink, Clipanion and the MCP SDK load only for features that t2a does not use. */
const unused = {
  name: 'unused',
  setup(bundler) {
    const filter = /^(ajv|ajv-formats|react-devtools-core|typanion|ws|\.\/devtools\.js)$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'unused' }));
    virtual(bundler, 'unused', () => 'export default {}');
  },
};

/**
 * On import, Clipanion opens all three standard streams and Chalk asks them about colour. That loads Node's stream
 * and network modules, a tenth of a command's time, for answers that the commands never use.
 */
const noStreams = {
  name: 'no-streams',
  setup(bundler) {
    const replace = (filter, edit) =>
      bundler.onLoad({ filter }, ({ path }) => ({ contents: edit(readFileSync(path, 'utf8')) }));
    replace(/clipanion.lib.platform.node\.mjs$/, () => "export * from './browser.mjs'");
    replace(/clipanion.lib.advanced.Cli\.mjs$/, (code) => code.replace(/^ +std(in|out|err): process\.std\1,$/gm, ''));
    replace(/chalk.source.vendor.supports-color.index\.js$/, () => 'export default {}');
  },
};

const OWN_PLUGINS = { cli: [noStreams], board: [inkPatches] };

export const pluginsFor = (name) => [otherBundles, unused, builtins, ...(OWN_PLUGINS[name] ?? [])];
