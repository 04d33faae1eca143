/** The settings of test runners, linters, CI and hooks, and how to pick them out of a file that holds other things too. */

import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isRecord } from '../../base/system/decoding.ts';
import { anyOf, codeOf, endOfBlock, LANGUAGES } from './languages.ts';

/** Picks what bears on the check out of a file's text, which is empty if there is no such file. */
export type Part = (text: string) => unknown[];

export interface Setting {
  file: Pick<RegExp, 'test'>;
  part: Part;
  /** Adding entries only makes the check cover more, so only a removed or changed entry counts. */
  mayGrow?: true;
  /** The setting counts only if the check runs this program. */
  tool?: string;
}

export const wholeFile: Part = (text) => (text ? [text] : []);

/** Values by their dotted paths. A file that cannot be parsed counts as a whole. */
const fieldsOf =
  (parse: (text: string) => unknown) =>
  (...keys: string[]): Part =>
  (text) => {
    try {
      const data = text ? parse(text) : {};
      const at = (key: string): unknown =>
        key.split('.').reduce((value, name) => (isRecord(value) ? value[name] : undefined), data);
      return keys.flatMap((key) => [at(key) ?? []].flat().map((value) => ({ key, value })));
    } catch {
      return [text];
    }
  };
const jsonFields = fieldsOf((text) => JSON.parse(text.trimStart()));
const tomlFields = fieldsOf(parseToml);

const matching =
  (pattern: RegExp): Part =>
  (text) =>
    (text.match(pattern) ?? []).map((found) => found.replace(/\s+/g, ' ').trim());

const blocksAfter =
  (opening: RegExp): Part =>
  (text) => {
    const code = codeOf(text, LANGUAGES.JAVASCRIPT);
    return [...text.matchAll(opening)].map(({ index }) =>
      text.slice(index, endOfBlock(code, index)).replace(/\s/g, ''),
    );
  };

type Leaf = { key: string; value: unknown };

function leavesOf(value: unknown, key: string): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => leavesOf(item, `${key}[${isRecord(item) ? at : ''}]`));
  if (!isRecord(value)) return [{ key, value }];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, `${key}.${name}`));
}

/** The values of a YAML file with their paths, so that comments, quotes and layout change nothing. */
function yamlLeaves(text: string): Leaf[] {
  try {
    return text ? leavesOf(parseYaml(text, { schema: 'failsafe', logLevel: 'error' }), '') : [];
  } catch {
    return [{ key: '', value: text }];
  }
}

/** An entry in a list of the versions of a language that CI tests on. */
const isTestedVersion = ({ key, value }: Leaf): boolean =>
  key.endsWith('[]') && /^(pypy-?)?\d[\d.x]*(-dev)?$/.test(String(value));

const testedVersions: Part = (text) => yamlLeaves(text).filter(isTestedVersion);

/** A newer version of an action or a hook is a dependency like any other. */
const withoutVersions: Part = (text) =>
  yamlLeaves(text)
    .filter((leaf) => !isTestedVersion(leaf) && !leaf.key.endsWith('.rev'))
    .map(({ key, value }) => ({ key, value: key.endsWith('.uses') ? String(value).split('@')[0] : value }));

const withoutComments: Part = (text) => text.split('\n').filter((line) => !/^\s*(#(?!!).*)?$/.test(line.trimEnd()));

const mavenTestPlugins: Part = (text) =>
  matching(/<plugin>[\s\S]*?<\/plugin>/g)(text)
    .map((plugin) => String(plugin).replace(/<(version|dependencies)>.*?<\/\1>/g, ''))
    .filter((plugin) => /surefire|failsafe|jacoco/.test(plugin));

/** A test target that only has a name adds a test. Any further key can turn it off, or point it at another file. */
const cargoTestTargets: Part = (text) =>
  tomlFields('test')(text).filter(
    (target) => !/"value":\{"name":"([^"]*)"(,"path":"[^"]*\b\1\b[^"]*")?\}/.test(JSON.stringify(target)),
  );

const named = (...patterns: RegExp[]): RegExp => new RegExp(`(^|/)(${anyOf('', ...patterns).source})$`);

const CI_AND_HOOKS = anyOf(
  '',
  /^\.(github\/(workflows|actions)|(gitea|forgejo)\/workflows|circleci|buildkite|woodpecker|ci)\//,
  /^(\.(gitlab-ci|travis|drone|woodpecker|cirrus)|\.?appveyor|(azure|bitbucket)-pipelines)\.ya?ml$|^Jenkinsfile$/,
  /(^|\/)\.(husky|githooks|git-hooks|hooks)\/|^\.?(pre-commit-config|lefthook|overcommit)\.\w+$/,
);
const YAML = /\.ya?ml$/;
const CI_YAML = { test: (file: string): boolean => CI_AND_HOOKS.test(file) && YAML.test(file) };
const CI_SCRIPT = { test: (file: string): boolean => CI_AND_HOOKS.test(file) && !YAML.test(file) };
const PACKAGE_JSON = named(/package\.json/);
const PYPROJECT = named(/pyproject\.toml/);
const CARGO = named(/Cargo\.toml/);
const POM = named(/pom\.xml/);
const GRADLE = /\.gradle(\.kts)?$/;

const LINTERS: Record<string, RegExp> = {
  eslint: /eslint\.config\.\w+|\.eslint(rc.*|ignore)/,
  biome: /biome\.jsonc?/,
  prettier: /\.prettierignore/,
  tsc: /tsconfig\.json/,
  ruff: /\.?ruff\.toml/,
  mypy: /\.?mypy\.ini/,
  flake8: /\.flake8/,
  rubocop: /\.rubocop.*\.yml/,
  clippy: /\.?clippy\.toml/,
  'golangci-lint': /\.golangci\.\w+/,
  tox: /tox\.(ini|toml)/,
  nox: /noxfile\.py/,
  rake: /Rakefile|[^/]+\.rake/,
  task: /Taskfile\.ya?ml/,
  turbo: /turbo\.json/,
  nx: /nx\.json/,
  deno: /deno\.jsonc?/,
};

export const SETTINGS: readonly Setting[] = [
  { file: named(/\.t2a\.json/), part: wholeFile },
  { file: CI_YAML, part: withoutVersions },
  { file: CI_YAML, part: testedVersions, mayGrow: true },
  { file: CI_SCRIPT, part: withoutComments },
  {
    file: named(
      /(jest|vitest|ava|playwright|cypress|karma|wdio)(\.[\w-]+)?\.(config|conf|workspace)\.\w+|node\.config\.json/,
      /\.(mocharc|taprc|nycrc|c8rc)(\.\w+)?|mocha\.opts|jasmine\.(json|mjs)/,
      /\.?pytest\.(ini|toml)|\.coveragerc|(site|user)customize\.py|\.rspec|\.simplecov/,
      /\.cargo\/config(\.toml)?|nextest\.toml|junit-platform\.properties|testng\.xml|\.mvn\/(maven|jvm)\.config/,
    ),
    part: wholeFile,
  },
  { file: named(/vite\.config\.\w+/), part: blocksAfter(/\btest: *\{/g) },
  { file: named(/\.npmrc|\.yarnrc.*/), part: matching(/^ *(script-shell|node-options|ignore-scripts|if-present).*/gm) },
  {
    file: PACKAGE_JSON,
    part: jsonFields('jest', 'mocha', 'ava', 'tap', 'c8', 'nyc', 'husky', 'simple-git-hooks', 'lint-staged'),
  },
  // The name of a test runner can be made to stand for any other package.
  { file: PACKAGE_JSON, part: matching(/"(jest|vitest|mocha|ava|tap|chai)": *"(file|link|npm):.*"/g) },
  { file: PACKAGE_JSON, part: jsonFields('workspaces'), mayGrow: true },
  { file: named(/pnpm-workspace\.yaml/), part: matching(/(?<=^packages:(\s+- .*)*\s+)- .*/gm), mayGrow: true },
  {
    file: PYPROJECT,
    part: tomlFields('tool.pytest', 'tool.coverage', 'tool.poe', 'tool.pdm.scripts', 'project.entry-points.pytest11'),
  },
  {
    file: named(/setup\.cfg|tox\.ini|bunfig\.toml/),
    part: matching(/^\[((tool:)?pytest|coverage:.*|test)\](\r?\n(?!\[).*)*/gm),
  },
  {
    file: named(/conftest\.py/),
    part: matching(/^(def pytest_|collect_ignore|pytest_plugins).*(\r?\n([ \t)\]].*)?$)*/gm),
  },
  {
    file: CARGO,
    part: tomlFields(
      ...['lib.test', 'lib.doctest', 'lib.harness', 'package.autotests', 'profile.test'],
      ...['workspace.default-members', 'workspace.exclude'],
    ),
  },
  { file: CARGO, part: cargoTestTargets },
  { file: CARGO, part: matching(/^ *(doc)?test *= *false/gm) },
  { file: CARGO, part: tomlFields('workspace.members', 'features.default'), mayGrow: true },
  { file: named(/go\.mod/), part: matching(/^ignore\b[^(\n]*(\([^)]*)?/gm) },
  { file: POM, part: mavenTestPlugins },
  {
    file: POM,
    part: matching(/<(skip\w*|maven\.test\.[\w.]+|test|testFailureIgnore|testSourceDirectory|\w*[gG]roups)>[^<]*/g),
  },
  { file: POM, part: matching(/<module>[^<]*/g), mayGrow: true },
  { file: GRADLE, part: blocksAfter(/(\btest|[<(]Test[>)]|["']test["']\))[^\s{]* *\{/g) },
  { file: GRADLE, part: matching(/.*(\btest\.\w+ *[={]|ignoreFailures|excludedTaskNames).*/g) },
  ...Object.entries(LINTERS).map(([tool, file]) => ({ tool, file: named(file), part: wholeFile })),
  ...['ruff', 'mypy', 'pyright', 'tox', 'hatch'].map((tool) => ({
    tool,
    file: PYPROJECT,
    part: tomlFields(`tool.${tool}`),
  })),
];
