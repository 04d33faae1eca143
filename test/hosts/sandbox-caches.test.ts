import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { claude } from '../../src/core/pipeline/agents/claude.ts';
import { forgetSandboxStore, prepareCaches, switchPnpmStore } from '../../src/core/pipeline/agents/sandbox/caches.ts';
import { installingInClone } from '../../src/core/pipeline/worktrees/setup-line.ts';
import { tempFolder } from '../support/board.ts';
import { write } from '../support/repository.ts';

function places(env = {}) {
  const [home, top, cache] = [1, 2, 3].map(() => realpathSync(tempFolder()));
  return { home, top, cache, cwd: top, env: { HOME: home, ...env } };
}
const read = (...parts: string[]) => readFileSync(path.join(...parts), 'utf8');

test("every tool writes to the sandbox's cache, and still finds the user's gems and flags", () => {
  const place = places({ GEM_HOME: '/my/gems', CARGO_TARGET_DIR: '/my/target' });
  write(place.top, 'pnpm-lock.yaml', '');
  write(place.home, 'go-env', 'GOFLAGS=-tags=mine\n');
  const { GOFLAGS, GEM_PATH, ...folders } = prepareCaches({
    ...place,
    env: { ...place.env, GOENV: path.join(place.home, 'go-env') },
  });
  expect(Object.values(folders).filter((folder) => !folder.startsWith(place.cache))).toEqual([]);
  const names = 'CARGO_HOME CARGO_TARGET_DIR GOPATH GOMODCACHE GEM_HOME POETRY_CACHE_DIR YARN_CACHE_FOLDER';
  for (const name of [...names.split(' '), 'npm_config_store_dir', 'pnpm_config_store_dir'])
    expect(folders).toHaveProperty(name);
  expect(GOFLAGS).toBe('-tags=mine -modcacherw');
  expect(GEM_PATH.split(path.delimiter)).toEqual(['/my/gems', folders.GEM_HOME, '']);
});

test("npm hears nothing of pnpm's settings, and a later Yarn keeps the project's cache", () => {
  const place = places();
  write(place.top, 'yarn.lock', '__metadata:\n  version: 8\n');
  const names = Object.keys({ ...prepareCaches(place), ...installingInClone(place.top, place.top) });
  expect(names.filter((name) => /pnpm|store_dir|YARN/.test(name))).toEqual(['YARN_GLOBAL_FOLDER']);
});

test("Cargo's settings and Go's modules are linked, but never through a link that an agent left", () => {
  const place = places();
  write(place.home, '.cargo/config.toml', 'mine');
  write(place.home, '.cargo/git/db/lib-1/HEAD', '');
  write(place.home, 'go/pkg/mod/cache/download/x.test/!shop/@v/v1.0.0.zip', 'zip');
  write(place.top, 'go.sum', 'x.test/Shop v1.0.0 h1:a=\nx.test/Shop v1.0.0/go.mod h1:b=\n');
  const elsewhere = tempFolder();
  mkdirSync(path.join(place.cache, 'cargo'));
  symlinkSync(elsewhere, path.join(place.cache, 'cargo/git'));
  const { CARGO_HOME, GOMODCACHE } = prepareCaches(place);
  expect(read(CARGO_HOME, 'config.toml')).toBe('mine');
  expect(read(GOMODCACHE, 'cache/download/x.test/!shop/@v/v1.0.0.zip')).toBe('zip');
  expect(existsSync(path.join(CARGO_HOME, 'credentials.toml'))).toBe(false);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test.each(['storeDir: /my/store/v10\n', '{\n  "storeDir": "/my/store/v10",\n  "a": 1\n}'])(
  "pnpm's record names the sandbox's store only while the agent runs: %j",
  (record) => {
    const [place, linked] = [places(), places()];
    write(place.top, 'node_modules/.modules.yaml', record);
    symlinkSync(path.join(place.top, 'node_modules'), path.join(linked.top, 'node_modules'));
    switchPnpmStore(linked);
    const now = () => read(place.top, 'node_modules/.modules.yaml');
    expect(now()).toBe(record);
    const switchBack = switchPnpmStore(place);
    expect(now()).toContain(JSON.stringify(path.join(place.cache, 'pnpm/v10')));
    switchBack();
    expect(now().replaceAll('"', '')).toBe(record.replaceAll('"', ''));
  },
);

test.each([
  { type: 'system', subtype: 'permission_denied' },
  { type: 'system', subtype: 'task_started' },
  { type: 'tool_progress' },
])("Claude Code's line %j stays out of the transcript", (line) => expect(claude.run.read(line)).toEqual([]));

test("the setup forgets a store that a killed run left in pnpm's record, and no other", () => {
  const place = places();
  const record = path.join(place.top, 'node_modules/.modules.yaml');
  write(place.top, 'node_modules/.modules.yaml', 'storeDir: /my/store/v10\n');
  forgetSandboxStore(place.top, place.top);
  expect(existsSync(record)).toBe(true);
  switchPnpmStore({ ...place, cache: path.join(place.top, '.git/sandbox-cache') });
  forgetSandboxStore(place.top, place.top);
  expect(existsSync(record)).toBe(false);
});
