/**
 * What an agent may do without asking when it has no sandbox: ordinary work, inside its own folder. Each program's
 * allow rules are made from this list, and `mayEdit` and `mayRun` answer requests for permission. This keeps an agent
 * from mistakes. It cannot restrict the project's own scripts, which the agent may edit.
 */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type ParseEntry, parse } from 'shell-quote';
import { ancestors, isInside, leadsInside, realPathOf } from '../../base/system/paths.ts';
import { statementsIn } from '../doubts/makefile.ts';
import { fieldsOf } from './fields.ts';
import { type OrdinaryWork, T2A_COMMANDS } from './program.ts';

const words = (text: string): string[] => text.split(' ');
const under = (command: string, names: string[]): string[] => names.map((name) => `${command} ${name}`);

const READING = [
  ...words('ls cat head tail wc grep rg find diff cmp stat du cut tr nl sort jq basename dirname realpath'),
  ...words('pwd echo printf which test true false sleep'),
  'sed -n',
];
const GIT_READING = under('git', words('status diff log show blame grep ls-files ls-tree rev-parse merge-base'));
/** Left out are those that reach beyond the clone, such as `push`, `config`, `worktree` and `-C`. */
const GIT_WRITING = under(
  'git',
  words('add commit mv rm restore checkout switch branch stash reset revert merge cherry-pick apply clean'),
);
const FILE_COMMANDS = words('cd mkdir touch cp mv rm chmod');

/** The flags with which an ordinary command would write elsewhere, or start another program. */
const REFUSED_FLAGS: Record<string, string[]> = {
  find: words('-delete -exec -execdir -ok -okdir -fls -fprint -fprint0 -fprintf'),
  rg: ['--pre'],
  sed: ['-i', '--in-place'],
  sort: words('-o --output --compress-program'),
  git: words('--output --open-files-in-pager -O --unsafe-paths'),
  npm: words('-g --global --location --prefix -C'),
  pnpm: words('-g --global --dir -C'),
  yarn: ['--cwd'],
  bun: words('-g --global --cwd'),
  make: words('-C --directory -f --file --eval'),
};

/** A script with such a name has effects outside the folder, so a person must allow it. */
const REACHES_OUT = /deploy|publish|release|upload|push|^(un)?install$/i;
const harmlessScriptNames = (names: string[]): string[] =>
  names.filter((name) => /^\w[\w:./-]*$/.test(name) && !REACHES_OUT.test(name));

const NODE_TOOLS = words('vitest jest mocha ava playwright tsc eslint biome prettier oxlint stylelint vite');
const PYTHON_TOOLS = words('pytest ruff mypy pyright black flake8');

function nodeCommands(manifest: string, folder: string): string[] {
  const { scripts, dependencies, devDependencies, packageManager } = fieldsOf(JSON.parse(manifest));
  const packages = Object.keys({ ...fieldsOf(dependencies), ...fieldsOf(devDependencies) });
  // `npx` would fetch a tool that the project does not have.
  const tools = NODE_TOOLS.filter((tool) =>
    packages.some((name) => name.includes(tool === 'tsc' ? 'typescript' : tool)),
  );
  const names = harmlessScriptNames(Object.keys(fieldsOf(scripts)));
  const lockFiles = { pnpm: ['pnpm-lock.yaml'], yarn: ['yarn.lock'], bun: ['bun.lock', 'bun.lockb'] };
  const others = Object.entries(lockFiles).filter(
    ([name, files]) =>
      `${packageManager}`.startsWith(name) || files.some((file) => existsSync(path.join(folder, file))),
  );
  return [
    ...['node --test', 'node --check', ...under('npx', tools)],
    ...under('npm', [...words('test start install i ci uninstall ls'), ...under('run', names)]),
    ...others.flatMap(([name]) =>
      under(name, [
        ...words('test install add remove'),
        ...names,
        ...under('run', names),
        ...tools,
        ...under('exec', tools),
      ]),
    ),
  ];
}

const pythonCommands = (): string[] => [
  ...PYTHON_TOOLS,
  ...['python -m', 'python3 -m', '.venv/bin/python -m'].flatMap((python) =>
    under(python, [...PYTHON_TOOLS, 'unittest']),
  ),
  ...PYTHON_TOOLS.map((tool) => `.venv/bin/${tool}`),
  // Any other pip may install for the whole machine.
  '.venv/bin/pip install',
];

const pythonManager = (name: string) => (): string[] =>
  under(name, [...words('add remove lock sync'), ...under('run', PYTHON_TOOLS)]);

const targetsOf = (program: string) => (text: string) =>
  under(
    program,
    harmlessScriptNames(
      statementsIn(text).flatMap(({ kind, names }) =>
        kind === 'rule' ? names.slice(0, program === 'just' ? 1 : undefined) : [],
      ),
    ),
  );

const gradleCommands = (): string[] => under('./gradlew', words('test check build assemble'));

/** The commands that are allowed when a project has each of these files. */
const BY_FILE: Record<string, (text: string, folder: string) => string[]> = {
  'package.json': nodeCommands,
  Makefile: targetsOf('make'),
  justfile: targetsOf('just'),
  'pyproject.toml': pythonCommands,
  'requirements.txt': pythonCommands,
  'setup.py': pythonCommands,
  'uv.lock': pythonManager('uv'),
  'poetry.lock': pythonManager('poetry'),
  'Cargo.toml': () => under('cargo', words('test nextest check build run clippy fmt doc add remove fetch tree')),
  'go.mod': () => ['gofmt', 'golangci-lint run', ...under('go', words('test build run vet fmt get mod list doc'))],
  Gemfile: () =>
    under('bundle', [
      ...words('install add remove'),
      ...under('exec', ['rspec', 'rubocop', 'rake test', 'rails test']),
    ]),
  'composer.json': () => ['vendor/bin/phpunit', ...under('composer', words('test install require remove'))],
  'pom.xml': () => ['mvn', './mvnw'].flatMap((maven) => under(maven, words('test compile verify package'))),
  'build.gradle': gradleCommands,
  'build.gradle.kts': gradleCommands,
};

/** A file that is missing or cannot be read allows no commands. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const commandsOfProject = (folder: string): string[] =>
  Object.entries(BY_FILE).flatMap(([file, commands]) =>
    orNone(() => commands(readFileSync(path.join(folder, file), 'utf8'), folder)),
  );

const scriptFiles = (cwd: string): string[] =>
  ['scripts', 'script', 'bin'].flatMap((folder) =>
    harmlessScriptNames(orNone(() => readdirSync(path.join(cwd, folder)))).map((name) => `./${folder}/${name}`),
  );

export interface WorkPlace {
  /** Where the agent starts. */
  cwd: string;
  /** The top of the task's clone. Unset in a shared folder, where git may only read, since the repository is the user's. */
  clone: string | undefined;
  /** The `--check` line, and each command in it. */
  checks: string[];
}

export function ordinaryWork({ cwd, clone, checks }: WorkPlace): OrdinaryWork {
  const top = clone ?? cwd;
  const folders = ancestors(cwd).filter((folder) => isInside(realPathOf(top), realPathOf(folder)));
  const commands = [
    ...T2A_COMMANDS,
    ...READING,
    ...GIT_READING,
    ...(clone ? GIT_WRITING : []),
    ...folders.flatMap(commandsOfProject),
    ...scriptFiles(cwd),
  ];
  return {
    top,
    cwd,
    commands: [...new Set(commands)],
    lines: [...checks, ...(existsSync(path.join(cwd, 'Makefile')) ? ['make'] : [])],
    fileCommands: FILE_COMMANDS,
    refusedFlags: REFUSED_FLAGS,
  };
}

/** Whether the agent may change this file. Git's own folder is left out, since its hooks and settings start programs. */
export function mayEdit({ top, cwd }: OrdinaryWork, file: string): boolean {
  const full = realPathOf(path.resolve(cwd, file));
  return leadsInside(top, full) && !path.relative(realPathOf(top), full).toLowerCase().split(path.sep).includes('.git');
}

const HARMLESS_VARIABLES = ['', '?', 'PORT', 'T2A_TASK_ID'];
const HARMLESS_SETTING = /^(CI|PORT|DEBUG|NODE_ENV|NO_COLOR|FORCE_COLOR|RUST_BACKTRACE|PYTHONPATH)=/;
const SEPARATORS = ['&&', '||', ';', '|', '|&', '&'];
const OUTPUT_OPERATORS = ['>', '>>', '>|', '&>', '&>>', '>&'];

/** Undefined if the line's words are known only once it runs. */
function tokensOf(line: string): ParseEntry[] | undefined {
  // The parser takes a line break for a space, and overlooks command substitutions. So a `;` is added after each line
  // break, and each substitution becomes an unknown variable. Neither has any effect inside single quotes.
  const marked = line.replace(/(?<!\\)((?:\\\\)*)\n/g, '$1\n;').replace(/`|\$[([]/g, () => '$SUBSTITUTION ');
  try {
    return parse(marked, (name) => {
      if (!HARMLESS_VARIABLES.includes(name)) throw new Error(name);
      return name ? '0' : '$';
    });
  } catch {
    return undefined;
  }
}

interface SimpleCommand {
  words: string[];
  /** The files to which its output goes. */
  outputs: string[];
}

/** Undefined for a line with more than lists, pipes and redirections. */
function commandsOf(line: string): SimpleCommand[] | undefined {
  const tokens = tokensOf(line);
  if (!tokens) return undefined;
  let command: SimpleCommand = { words: [], outputs: [] };
  const commands = [command];
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (typeof token === 'string') command.words.push(token);
    else if ('pattern' in token) command.words.push(token.pattern);
    else if ('comment' in token || SEPARATORS.includes(token.op)) {
      command = { words: [], outputs: [] };
      commands.push(command);
    } else {
      const file = tokens.shift();
      if (typeof file !== 'string' || ![...OUTPUT_OPERATORS, '<'].includes(token.op)) return undefined;
      // In `2>&1`, neither number is an argument or a file.
      if (/^\d$/.test(command.words.at(-1) ?? '')) command.words.pop();
      if (token.op !== '<' && file !== '/dev/null') command.outputs.push(file);
    }
  }
  return commands;
}

const hasFlag = (word: string, flag: string): boolean =>
  word === flag || word.startsWith(flag.length === 2 ? flag : `${flag}=`);

/** Whether every command of a shell line, run in the folder `cwd`, is ordinary work. What cannot be understood is not. */
export function mayRun(work: OrdinaryWork, line: string, cwd: string = work.cwd): boolean {
  // A `cd` may fail, so a path must be inside from each folder in which the shell might be.
  const folders = [path.resolve(work.cwd, cwd)];
  const isOwn = (file: string): boolean =>
    !/^~|\{/.test(file) && folders.every((folder) => mayEdit(work, path.resolve(folder, file)));
  if (!isOwn('.')) return false;
  if (work.lines.includes(line.trim())) return true;

  const isOrdinary = ({ words: given, outputs }: SimpleCommand): boolean => {
    const start = given.findIndex((word) => !HARMLESS_SETTING.test(word));
    const command = start < 0 ? [] : given.slice(start);
    const [program, ...args] = command;
    if (!outputs.every(isOwn)) return false;
    if (program === undefined || work.lines.includes(command.join(' '))) return true;
    if (work.fileCommands.includes(program)) {
      // A longer flag may hold a path.
      const paths = args.filter((word) => !/^-[a-zA-Z]+$|^--[a-z]*$/.test(word));
      if (paths.length === 0 || !paths.every((file) => !file.startsWith('-') && isOwn(file))) return false;
      if (program === 'cd') folders.push(path.resolve(folders.at(-1) ?? '', ...paths));
      return true;
    }
    return (
      work.commands.some((known) => words(known).every((word, index) => command[index] === word)) &&
      !work.refusedFlags[program]?.some((flag) => args.some((word) => hasFlag(word, flag)))
    );
  };
  return commandsOf(line)?.every(isOrdinary) ?? false;
}
