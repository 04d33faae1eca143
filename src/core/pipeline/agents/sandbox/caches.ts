/**
 * Gives each package manager a cache that it may write to in a sandbox. The user's own caches stay read-only, since what
 * an agent put there would later run in their other projects.
 */

import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { ancestors, isInside, realPathOf } from '../../../base/system/paths.ts';
import type { Environment } from '../../../store/workspace/environment.ts';
import { replaceFile } from '../../../store/workspace/settings-file.ts';
import { pnpmSettings } from '../../worktrees/setup-line.ts';
import { homeOf } from '../trust.ts';

export interface Place {
  /** The sandbox's own folder, as a real path. */
  cache: string;
  top: string;
  cwd: string;
  env: Environment;
}

type Variables = Record<string, string>;

/** The variables of the tools that need nothing but an empty cache folder, each with that folder's name. */
const FOLDERS = {
  npm_config_cache: 'npm',
  npm_package_config_node_gyp_devdir: 'node-gyp',
  YARN_GLOBAL_FOLDER: 'yarn-global',
  BUN_INSTALL_CACHE_DIR: 'bun',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  COMPOSER_CACHE_DIR: 'composer',
  BUNDLE_USER_CACHE: 'bundler',
  GEM_SPEC_CACHE: 'gem-specs',
  GOCACHE: 'go-build',
};

const textIn = (file: string): string =>
  lstatSync(realPathOf(file), { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : '';

/** The files of this name, from the folder where the agent starts up to the top of the project. */
const filesNamed = ({ top, cwd }: Pick<Place, 'top' | 'cwd'>, name: string): string[] =>
  ancestors(realPathOf(cwd))
    .filter((folder) => isInside(top, folder))
    .map((folder) => path.join(folder, name))
    .filter((file) => existsSync(file));

/** Lets a tool read these entries of the user's folder from its own. The sandbox stops a write through such a link. */
function linkEntries(usersFolder: string, ownFolder: string, names: string[]): void {
  for (const name of names) {
    const [target, link] = [path.join(usersFolder, name), path.join(ownFolder, name)];
    const parent = path.dirname(link);
    // The name may come from a file that an agent wrote, or an agent may have put a link in its path. Either could lead
    // outside the folder.
    if (!existsSync(target) || !isInside(ownFolder, link) || realPathOf(parent) !== parent) continue;
    try {
      mkdirSync(parent, { recursive: true });
      symlinkSync(target, link);
    } catch {
      // The entry is there from an earlier start, or else the tool will download it.
    }
  }
}

/** Cargo has one folder for its caches, settings and subcommands. The sandbox cannot fetch a git dependency again. */
function cargo({ cache, env }: Place): Variables {
  const [users, own] = [env.CARGO_HOME || path.join(homeOf(env), '.cargo'), path.join(cache, 'cargo')];
  const clones = existsSync(path.join(users, 'git/db')) ? readdirSync(path.join(users, 'git/db')) : [];
  const settings = ['config', 'config.toml', 'credentials', 'credentials.toml'];
  linkEntries(users, own, ['bin', ...settings, ...clones.map((name) => `git/db/${name}`)]);
  return { CARGO_HOME: own, ...(env.CARGO_TARGET_DIR && { CARGO_TARGET_DIR: path.join(cache, 'cargo-target') }) };
}

/** A setting of Go's, from the environment or else from the file that `go env -w` writes. */
function goSetting(env: Environment, name: string): string {
  const settings =
    process.platform === 'darwin'
      ? path.join(homeOf(env), 'Library/Application Support')
      : env.XDG_CONFIG_HOME || path.join(homeOf(env), '.config');
  const saved = textIn(env.GOENV || path.join(settings, 'go/env'));
  return env[name] || (new RegExp(`^${name}=(.*)`, 'm').exec(saved)?.[1] ?? '');
}

/** The modules that the user already has are linked, since a private one could not be downloaded in the sandbox. */
function go(place: Place): Variables {
  const { cache, env } = place;
  const usersPath = goSetting(env, 'GOPATH').split(path.delimiter)[0] || path.join(homeOf(env), 'go');
  const users = goSetting(env, 'GOMODCACHE') || path.join(usersPath, 'pkg/mod');
  const own = path.join(cache, 'go/pkg/mod');
  const sums = ['go.sum', 'go.work.sum'].flatMap((name) => filesNamed(place, name).map(textIn)).join('\n');
  const downloads = [...sums.matchAll(/^(\S+) ([^\s/]+)/gm)].flatMap(([, module, version]) => {
    // Go spells a capital in a file's name as "!" and the small letter.
    const stem = `${module}/@v/${version}`.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
    return ['mod', 'zip', 'ziphash'].map((ending) => `cache/download/${stem}.${ending}`);
  });
  linkEntries(users, own, downloads);
  // Without the flag, Go makes its folders read-only, and the clone could not be removed.
  const GOFLAGS = `${goSetting(env, 'GOFLAGS')} -modcacherw`.trim();
  return { GOPATH: path.join(cache, 'go'), GOMODCACHE: own, GOFLAGS };
}

/** New gems go to `GEM_HOME`, and the installed ones are still found. An empty last entry stands for Ruby's own folders. */
const gems = ({ cache, env }: Place): Variables => ({
  GEM_HOME: path.join(cache, 'gems'),
  GEM_PATH: [env.GEM_HOME, env.GEM_PATH, path.join(cache, 'gems'), '']
    .filter((folder) => folder !== undefined)
    .join(path.delimiter),
});

/** Only Yarn 1 gets this variable. In later versions it would move a cache that the project may have committed. */
const yarnClassic = (place: Place): Variables =>
  filesNamed(place, 'yarn.lock').some((file) => /^__metadata:/m.test(textIn(file)))
    ? {}
    : { YARN_CACHE_FOLDER: path.join(place.cache, 'yarn') };

const pnpm = ({ cache, top, cwd }: Place): Variables =>
  pnpmSettings(top, realPathOf(cwd), {
    store_dir: path.join(cache, 'pnpm'),
    cache_dir: path.join(cache, 'pnpm-cache'),
    state_dir: path.join(cache, 'pnpm-state'),
  });

/** Fills the sandbox's folder with what the tools need from the user's, and returns the variables that lead them to it. */
export function prepareCaches(place: Place): Variables {
  const folders = Object.entries(FOLDERS).map(([name, folder]) => [name, path.join(place.cache, folder)]);
  return Object.assign(Object.fromEntries(folders), ...[cargo, go, gems, yarnClassic, pnpm].map((one) => one(place)));
}

const PNPM_RECORD = 'node_modules/.modules.yaml';

/** The record is YAML, which later versions write in the form of JSON. */
const STORE_IN_RECORD = /(?<=^\s*"?storeDir"?: )(?:[>|]-\n\s+)?(.+?)(?=,?$)/m;

/** Changes the store that pnpm's record names, and returns the earlier one. A linked `node_modules` is somebody else's. */
function renameStore(record: string, rename: (store: string) => string): string | undefined {
  const text = realPathOf(record) === record ? textIn(record) : '';
  const store = STORE_IN_RECORD.exec(text)?.[1]?.replace(/^["']|["']$/g, '');
  if (!store) return undefined;
  replaceFile(
    record,
    text.replace(STORE_IN_RECORD, () => JSON.stringify(rename(store))),
  );
  return store;
}

/**
 * pnpm adds nothing to a `node_modules` that was installed from another store, as the setup's was. The installed files
 * do not depend on that store, so it is enough to change pnpm's record of it. Returns what changes the record back.
 */
export function switchPnpmStore(place: Place): () => void {
  const own = (store: string): string => path.join(place.cache, 'pnpm', path.basename(store));
  const switched = filesNamed(place, PNPM_RECORD).map((record) => ({
    record,
    earlier: renameStore(record, own),
  }));
  return () => {
    // Where workers share a folder, only the first has seen the user's store.
    for (const { record, earlier } of switched)
      if (earlier && earlier !== own(earlier)) renameStore(record, () => earlier);
  };
}

/**
 * pnpm's record still names the sandbox's store if the runner was killed, or if the agent made the first install. The
 * setup would then stop at a question. With no record, pnpm installs afresh.
 */
export function forgetSandboxStore(top: string, cwd: string): void {
  for (const record of filesNamed({ top: realPathOf(top), cwd }, PNPM_RECORD))
    if (realPathOf(record) === record && STORE_IN_RECORD.exec(textIn(record))?.[1]?.includes('sandbox-cache'))
      rmSync(record);
}
