import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { inkPatches } from './ink/patches.mjs';

const require = createRequire(import.meta.url);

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

const edit = (bundler, filter, change) =>
  bundler.onLoad({ filter }, ({ path }) => ({ contents: change(readFileSync(path, 'utf8')) }));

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

/**
 * A bundle is a function body, so it cannot `import`: Node's own modules come through `require`. Naming each export
 * lets the unused ones be dropped, where esbuild would copy all of them again for every file that imports the module.
 */
const builtins = {
  name: 'builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/]+$/ }, ({ kind, path }) => {
      if (!isBuiltin(path)) return undefined;
      return kind === 'require-call'
        ? { path, external: true }
        : { path: path.replace('node:', ''), namespace: 'builtin' };
    });
    virtual(bundler, 'builtin', (name) => {
      const pure = (value) => `/* @__PURE__ */ (() => ${value})()`;
      const named = Object.keys(require(`node:${name}`)).map((key) => `export const ${key} = ${pure(`all.${key}`)};`);
      return [`const all = ${pure(`require('node:${name}')`)}; export default all;`, ...named].join('\n');
    });
  },
};

/**
 * Loading better-sqlite3's thirteen small files takes a tenth of a command's time, so the bundle carries a copy.
 * They must match the native module, so the copy is used only where the same version is installed.
 */
const sqliteWrapper = {
  name: 'sqlite-wrapper',
  setup(bundler) {
    const installedLib = "require('node:path').dirname(require.resolve('better-sqlite3'))";
    bundler.onResolve({ filter: /^(better-sqlite3|bindings)$/ }, ({ kind, namespace, path }) =>
      path === 'better-sqlite3' && kind === 'require-call' && namespace === 'file'
        ? { path, namespace: 'sqlite' }
        : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'sqlite' }, () => ({
      resolveDir: import.meta.dirname,
      contents: `
        const { version } = JSON.parse(require('node:fs').readFileSync(${installedLib} + '/../package.json', 'utf8'));
        module.exports = version === '${require('better-sqlite3/package.json').version}'
          ? require(${JSON.stringify(require.resolve('better-sqlite3'))})
          : require('better-sqlite3');`,
    }));
    // Version 13 looks for its binary from here.
    edit(bundler, /better-sqlite3.lib.binding\.js$/, (code) => code.replaceAll('__dirname', installedLib));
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
    edit(bundler, /clipanion.lib.platform.node\.mjs$/, () => "export * from './browser.mjs'");
    edit(bundler, /clipanion.lib.advanced.Cli\.mjs$/, (code) =>
      code.replace(/^ +std(in|out|err): process\.std\1,$/gm, ''),
    );
    edit(bundler, /chalk.source.vendor.supports-color.index\.js$/, () => 'export default {}');
  },
};

const OWN_PLUGINS = { cli: [noStreams], board: [inkPatches] };

export const pluginsFor = (name) => [otherBundles, unused, builtins, sqliteWrapper, ...(OWN_PLUGINS[name] ?? [])];
