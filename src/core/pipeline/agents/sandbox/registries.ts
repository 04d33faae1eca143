/** The package registries that a project uses, which are all the network that a sandbox is given. */

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { StartRequest } from '../program.ts';
import { homeOf } from '../trust.ts';

interface Ecosystem {
  /** A project that has one of these files uses it. */
  files: string[];
  hosts: string[];
  /** The variables that name other registries. */
  variables?: string[];
  /** The files that name other registries, in the project or the home folder, and the lines that do. */
  settings?: { files: string[]; line: RegExp };
}

const ECOSYSTEMS: Ecosystem[] = [
  {
    files: ['package.json'],
    hosts: ['registry.npmjs.org', 'registry.yarnpkg.com'],
    variables: ['npm_config_registry', 'NPM_CONFIG_REGISTRY', 'YARN_NPM_REGISTRY_SERVER'],
    settings: {
      files: ['.npmrc', '.yarnrc', '.yarnrc.yml'],
      line: /^\s*(@[\w.-]+:)?(registry|npmRegistryServer)\b.*/gm,
    },
  },
  {
    files: ['pyproject.toml', 'requirements.txt', 'setup.py', 'Pipfile'],
    hosts: ['pypi.org', 'files.pythonhosted.org'],
    variables: ['PIP_INDEX_URL', 'PIP_EXTRA_INDEX_URL', 'UV_DEFAULT_INDEX', 'UV_INDEX', 'UV_INDEX_URL'],
    settings: {
      files: ['requirements.txt', 'uv.toml', '.config/uv/uv.toml', '.config/pip/pip.conf', '.pip/pip.conf'],
      line: /^\s*(--)?((extra-)?index-url|url)\b.*/gm,
    },
  },
  {
    files: ['Cargo.toml'],
    hosts: ['index.crates.io', 'static.crates.io'],
    settings: { files: ['.cargo/config.toml'], line: /^\s*(index|registry)\s*=.*/gm },
  },
  {
    files: ['go.mod'],
    hosts: ['proxy.golang.org', 'sum.golang.org'],
    variables: ['GOPROXY'],
    settings: { files: ['.config/go/env', 'Library/Application Support/go/env'], line: /^GOPROXY=.*/gm },
  },
  {
    files: ['Gemfile'],
    hosts: ['rubygems.org', 'index.rubygems.org'],
    settings: { files: ['Gemfile'], line: /^\s*source\b.*/gm },
  },
  { files: ['composer.json'], hosts: ['repo.packagist.org'] },
];

function linesOf(file: string, line: RegExp): string[] {
  try {
    return readFileSync(file, 'utf8').match(line) ?? [];
  } catch {
    return [];
  }
}

/** A name and password in an address are left behind. A host with a wildcard or a variable is passed over. */
const hostsIn = (text: string): string[] =>
  [...text.matchAll(/https?:\/\/(?:[^\s/]*@)?([\w.-]+(?::\d+)?)(?=[\s/"',|]|$)/g)].flatMap(([, host]) => host ?? []);

/** Addresses are read in the user's checkout, because in the clone an agent could name any host for its next start. */
export function registriesOf({ checkout, subfolder, cwd, ordinary, env }: StartRequest): string[] {
  const usersFolders = checkout ? [checkout, path.join(checkout, subfolder)] : [cwd];
  const isUsed = ({ files }: Ecosystem): boolean =>
    [ordinary.top, cwd].some((folder) => files.some((file) => existsSync(path.join(folder, file))));
  const all = ECOSYSTEMS.filter(isUsed).flatMap(({ hosts, variables = [], settings }) => {
    const lines = [...usersFolders, homeOf(env)].flatMap(
      (folder) => settings?.files.flatMap((file) => linesOf(path.join(folder, file), settings.line)) ?? [],
    );
    return [...hosts, ...[...variables.map((name) => env[name] ?? ''), ...lines].flatMap(hostsIn)];
  });
  return [...new Set(all)];
}
