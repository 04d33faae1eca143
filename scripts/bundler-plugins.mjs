// How imports are resolved as t2a is bundled. Changes to a package's own code are patch files, in scripts/patches.
import { createRequire, isBuiltin } from 'node:module';
import { AGENT_COMMANDS } from '../bin/bundles.js';
import { patches } from './apply-patches.mjs';

const require = createRequire(import.meta.url);

/** The entry file of each bundle. A bundle is loaded only by the commands that need it. */
export const BUNDLES = {
  cli: 'src/commands/main.ts',
  agent: 'src/commands/main.ts',
  mcp: 'src/mcp/main.ts',
  board: 'src/tui/main.ts',
  syntax: 'src/tui/screens/review/syntax/main.ts',
  setup: 'src/commands/setup/main.ts',
  init: 'src/commands/init/main.ts',
  run: 'src/commands/run/main.ts',
  plan: 'src/commands/plan/main.ts',
  demo: 'src/commands/demo/main.ts',
  land: 'src/commands/land/main.ts',
  hand: 'src/core/pipeline/by-hand/main.ts',
  import: 'src/core/data/transfer/main.ts',
  credentials: 'src/core/pipeline/doubts/credentials/main.ts',
  acp: 'src/core/pipeline/agents/acp/main.ts',
};

const virtual = (bundler, namespace, contentsOf) =>
  bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: contentsOf(path) }));

/**
 * Turns an `import()` of another bundle's entry into loading that bundle. The stand-in module exports `then`, so
 * `await` treats it as a promise, and yields the other bundle's exports.
 */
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
    // Version 13's binding.js finds the binary relative to itself, so that one file is loaded from the installed copy.
    bundler.onResolve({ filter: /^\.\/binding$/ }, ({ importer, path }) =>
      importer.includes('better-sqlite3') ? { path, namespace: 'sqlite-binding' } : undefined,
    );
    virtual(bundler, 'sqlite-binding', () => `module.exports = require(${installedLib} + '/binding.js');`);
  },
};

/**
 * The core is synchronous, so it cannot wait for another bundle. It requires chrono-node when it meets a date in words,
 * and gets the plain CommonJS file that the build makes of it. A bundle's `require` starts from bin/.
 */
const dateWords = {
  name: 'date-words',
  setup(bundler) {
    bundler.onResolve({ filter: /^chrono-node$/ }, () => ({ path: '../dist/chrono.js', external: true }));
  },
};

/** Libraries that Ink, Clipanion and the MCP SDK load only for features that t2a does not use. */
const unusedLibraries = {
  name: 'unused-libraries',
  setup(bundler) {
    const filter = /^(ajv|ajv-formats|react-devtools-core|typanion|ws|\.\/devtools\.js)$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'unused' }));
    virtual(bundler, 'unused', () => 'export default {}');
  },
};

/**
 * On import, Clipanion and Chalk ask the terminal about colour. That loads Node's stream and network modules, for
 * answers that the commands never use. Each ships a variant for browsers that does not ask.
 */
const BROWSER_VARIANTS = [
  { from: 'clipanion', filter: /^\.\.\/platform$/, variant: '../platform/browser.mjs' },
  { from: 'chalk', filter: /^#supports-color$/, variant: './vendor/supports-color/browser.js' },
];

const browserVariants = {
  name: 'browser-variants',
  setup(bundler) {
    const unused = new Set(BROWSER_VARIANTS.map(({ from }) => from));
    for (const { from, filter, variant } of BROWSER_VARIANTS) {
      bundler.onResolve({ filter }, ({ importer, kind, resolveDir }) => {
        if (!importer.split(/[\\/]/).includes(from)) return undefined;
        unused.delete(from);
        return bundler.resolve(variant, { kind, resolveDir });
      });
    }
    bundler.onEnd(() => ({
      errors: [...unused].map((from) => ({
        text: `${from} has changed: update BROWSER_VARIANTS in scripts/bundler-plugins.mjs.`,
      })),
    }));
  },
};

/** The `agent` bundle is `cli` with only `AGENT_COMMANDS` in it. bin/bundles.js loads it for no other command. */
const agentCommandsOnly = {
  name: 'agent-commands-only',
  setup(bundler) {
    const kept = AGENT_COMMANDS.map((command) => `./${command.replace(' ', '/')}.ts`);
    bundler.onResolve({ filter: /^\.\// }, ({ importer, kind, path }) =>
      importer.endsWith('registry.ts') && kind === 'dynamic-import' && !kept.includes(path)
        ? { path, namespace: 'unused' }
        : undefined,
    );
    // None of those commands answers over ssh or starts an agent program.
    const filter = /\/(serve|gemini-policy|opencode-permissions)\.ts$/;
    bundler.onResolve({ filter }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path, namespace: 'unused' } : undefined,
    );
  },
};

/** The board sets the colour level of the Chalk that Ink uses, which is a different version from the commands'. */
const inksChalk = {
  name: 'inks-chalk',
  setup(bundler) {
    bundler.onResolve({ filter: /^chalk$/ }, async ({ importer, kind, resolveDir }) => {
      if (!/[\\/]src[\\/]tui[\\/]/.test(importer)) return undefined;
      const ink = await bundler.resolve('ink', { kind, resolveDir });
      return bundler.resolve('chalk', { kind, resolveDir: ink.path.replace(/[^\\/]+$/, '') });
    });
  },
};

/** Secretlint's profiler is always on, and keeps every mark, so a runner's memory would grow all night. */
const noProfiler = {
  name: 'no-profiler',
  setup(bundler) {
    bundler.onResolve({ filter: /^@secretlint\/profiler$/ }, ({ path }) => ({ path, namespace: 'profiler' }));
    virtual(bundler, 'profiler', () => 'export const secretLintProfiler = { mark() {} }');
  },
};

const SHARED_PLUGINS = [otherBundles, unusedLibraries, builtins, sqliteWrapper, dateWords, patches];

const OWN_PLUGINS = {
  cli: [browserVariants],
  agent: [browserVariants, agentCommandsOnly],
  board: [inksChalk],
  credentials: [noProfiler],
};

export const pluginsFor = (name) => [...SHARED_PLUGINS, ...(OWN_PLUGINS[name] ?? [])];
