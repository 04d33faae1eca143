/** The shell line that runs a project's tests, as its own files give it. */

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { detect } from 'package-manager-detector/detect';

/** A project's folder. What is missing reads as empty. */
interface Files {
  folder: string;
  has(...names: string[]): boolean;
  text(...names: string[]): string;
  /** Whether a file in this subfolder, at any depth, has such a name. */
  holds(subfolder: string, name: RegExp): boolean;
}

function filesIn(folder: string): Files {
  const statOf = (name: string): ReturnType<typeof statSync> =>
    statSync(path.join(folder, name), { throwIfNoEntry: false });
  return {
    folder,
    has: (...names) => names.some((name) => existsSync(path.join(folder, name))),
    text: (...names) =>
      names.map((name) => (statOf(name)?.isFile() ? readFileSync(path.join(folder, name), 'utf8') : '')).join('\n'),
    holds: (subfolder, name) =>
      statOf(subfolder)?.isDirectory() === true &&
      readdirSync(path.join(folder, subfolder), { recursive: true, encoding: 'utf8' }).some((file) =>
        name.test(path.basename(file)),
      ),
  };
}

type Recipe = (files: Files) => Promise<string | undefined> | string | undefined;

function taskRunner({ text }: Files): string | undefined {
  const makefile = text('GNUmakefile', 'makefile', 'Makefile');
  const target = ['test', 'check'].find((name) =>
    new RegExp(`^([\\w-]+ +)*${name}( +[\\w-]+)* *::?(?![:=])`, 'm').test(makefile),
  );
  if (target) return `make ${target}`;
  return /^@?test *:(?!=)/m.test(text('justfile', 'Justfile')) ? 'just test' : undefined;
}

const node: Recipe = async ({ folder, text }) => {
  const script: unknown = parse(text('package.json'))?.scripts?.test;
  // `npm init` writes a test that always fails, and a script that only prints would pass any work.
  if (typeof script !== 'string' || /no test specified|^\s*(echo\b[^&;|]*|true|exit 0)?\s*$/.test(script))
    return undefined;
  const manager = (await detect({ cwd: folder, stopDir: folder }))?.name ?? 'npm';
  // `bun test` and `deno test` are test runners of their own, which ignore the script.
  return { bun: 'bun run test', deno: 'deno task test' }[manager as string] ?? `${manager} test`;
};

const python: Recipe = ({ has, text, holds }) => {
  const start = has('uv.lock') ? 'uv run python' : has('poetry.lock') ? 'poetry run python' : 'python3';
  const settings = text('pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt');
  if (has('pytest.ini', 'conftest.py', 'tests/conftest.py') || /\bpytest\b/.test(settings)) return `${start} -m pytest`;
  if (has('manage.py')) return `${start} manage.py test`;
  const tests = ['tests', 'test'].find((subfolder) => holds(subfolder, /^test.*\.py$/));
  if (!tests) return undefined;
  return `${start} -m unittest${has(`${tests}/__init__.py`) ? '' : ` discover -s ${tests}`}`;
};

const ruby: Recipe = ({ has, holds }) => {
  const start = has('Gemfile') ? 'bundle exec ' : '';
  if (holds('spec', /_spec\.rb$/)) return `${start}rspec`;
  if (!holds('test', /\.rb$/)) return undefined;
  return has('bin/rails') ? 'bin/rails test' : has('Rakefile') ? `${start}rake test` : undefined;
};

const java: Recipe = ({ has }) => {
  if (has('pom.xml')) return `${has('mvnw') ? './mvnw' : 'mvn'} -B test`;
  const usesGradle = has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts');
  return usesGradle ? `${has('gradlew') ? './gradlew' : 'gradle'} test` : undefined;
};

const php: Recipe = ({ has, text }) => {
  if (parse(text('composer.json'))?.scripts?.test) return 'composer test';
  return has('phpunit.xml', 'phpunit.xml.dist') ? 'vendor/bin/phpunit' : undefined;
};

const BY_FILE = {
  'Cargo.toml': 'cargo test',
  'go.mod': 'go test ./...',
  'mix.exs': 'mix test',
  'Package.swift': 'swift test',
};

/**
 * A test target in a Makefile or a justfile covers the whole project. Without one, the tests of each language must
 * pass.
 */
export async function checkLineFor(folder: string): Promise<string | undefined> {
  const files = filesIn(folder);
  const whole = taskRunner(files);
  if (whole) return whole;
  const lines = await Promise.all([node, python, ruby, java, php].map((recipe) => recipe(files)));
  const others = Object.entries(BY_FILE).flatMap(([file, line]) => (files.has(file) ? line : []));
  return [...lines, ...others].filter(Boolean).join(' && ') || undefined;
}
