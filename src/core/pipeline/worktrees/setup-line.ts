/** The shell line that installs a project's dependencies, as its own files give it. */

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { resolveCommand } from 'package-manager-detector/commands';
import { detect } from 'package-manager-detector/detect';
import { ancestors, isInside } from '../../base/system/paths.ts';
import { shellWord } from '../../base/text/plain.ts';
import { stagedVersionsOf } from '../../git/files.ts';

/** Each installs exactly what its lock file says, so that setting up changes no file of the project. */
const BY_LOCK_FILE = {
  'uv.lock': 'uv sync --locked',
  'poetry.lock': 'poetry install --no-interaction',
  'Gemfile.lock': `${process.platform === 'win32' ? 'set BUNDLE_FROZEN=true&&' : 'BUNDLE_FROZEN=true'} bundle install`,
  'composer.lock': 'composer install --no-interaction',
};

/** When a file of one of these names changes, the setup runs again. */
const DEPENDENCY_FILES = [
  ...[
    'package.json',
    'package-lock.json',
    'npm-shrinkwrap.json',
    '.npmrc',
    'pnpm-*.yaml',
    'yarn.lock',
    '.yarnrc*',
    'bun.lock*',
  ],
  ...[
    'pyproject.toml',
    'requirements*.txt',
    'setup.py',
    'setup.cfg',
    'Pipfile*',
    'Gemfile',
    '*.gemspec',
    'composer.json',
  ],
  ...['go.mod', 'go.sum', 'Cargo.toml', 'Cargo.lock', 'pom.xml', '*.gradle*', ...Object.keys(BY_LOCK_FILE)],
];

/** Changes with the line, and with each file that says what to install. */
export async function setupStamp(line: string, top: string): Promise<string> {
  return createHash('sha256')
    .update(line)
    .update(await stagedVersionsOf(top, DEPENDENCY_FILES))
    .digest('hex');
}

type Recipe = (folder: string) => Promise<string | undefined> | string | undefined;

async function commandFor(
  folder: string,
  strategy: 'lockfile' | 'packageManager-field',
  command: 'frozen' | 'install',
): Promise<string | undefined> {
  const found = await detect({ cwd: folder, stopDir: folder, strategies: [strategy] });
  const resolved = found && resolveCommand(found.agent, command, []);
  if (!resolved) return undefined;
  // Bun would hard-link to the user's cache, and only this flag stops it. See `installingInClone` for the other tools.
  const copying = resolved.command === 'bun' ? ['--backend=copyfile'] : [];
  return [resolved.command, ...resolved.args, ...copying].join(' ');
}

/** A `package.json` that names nothing to install needs no setup. One that cannot be read is left for npm to explain. */
const withoutLockFile: Recipe = async (folder) => {
  const file = path.join(folder, 'package.json');
  if (!existsSync(file) || !/"(\w*[dD]ependencies"\s*:\s*\{\s*"|workspaces")/.test(readFileSync(file, 'utf8')))
    return undefined;
  const line = await commandFor(folder, 'packageManager-field', 'install');
  return line && !line.startsWith('npm') ? line : 'npm install --no-package-lock';
};

/** The line from the nearest folder, going up from `cwd` to `top`, for which the recipe has one. */
async function nearestLine(recipe: Recipe, top: string, cwd: string): Promise<string | undefined> {
  for (const folder of ancestors(cwd).filter((one) => isInside(top, one))) {
    const line = await recipe(folder);
    if (line) return folder === cwd ? line : `(cd ${shellWord(path.relative(cwd, folder))} && ${line})`;
  }
  return undefined;
}

/** `given` is `--setup`, which is empty for `--no-setup`. The line is to be run in `cwd`, a folder of the clone `top`. */
export async function setupLineFor(given: string | undefined, top: string, cwd: string): Promise<string | undefined> {
  if (given !== undefined) return given.trim() ? given : undefined;
  const lines = [
    (await nearestLine((folder) => commandFor(folder, 'lockfile', 'frozen'), top, cwd)) ??
      (await nearestLine(withoutLockFile, top, cwd)),
  ];
  for (const [file, line] of Object.entries(BY_LOCK_FILE))
    lines.push(await nearestLine((folder) => (existsSync(path.join(folder, file)) ? line : undefined), top, cwd));
  return lines.filter(Boolean).join(' && ') || undefined;
}

/** The variables that give pnpm these settings, in a project that uses it. npm would warn of them in any other. */
export function pnpmSettings(top: string, cwd: string, settings: Record<string, string>): Record<string, string> {
  const usesPnpm = ancestors(cwd).some(
    (folder) => isInside(top, folder) && existsSync(path.join(folder, 'pnpm-lock.yaml')),
  );
  // Version 11 changed the prefix.
  const prefixes = usesPnpm ? ['npm_config_', 'pnpm_config_'] : [];
  return Object.fromEntries(
    prefixes.flatMap((prefix) => Object.entries(settings).map(([name, value]) => [prefix + name, value])),
  );
}

/**
 * The variables that make what is installed in a clone its own. A sandboxed agent cannot add to an environment in the
 * home folder, and through a hard link it could change a file in the user's cache.
 */
export const installingInClone = (top: string, cwd: string): Record<string, string> => ({
  POETRY_VIRTUALENVS_IN_PROJECT: 'true',
  UV_LINK_MODE: 'copy',
  ...pnpmSettings(top, cwd, { package_import_method: 'clone-or-copy' }),
});
