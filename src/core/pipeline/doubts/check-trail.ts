/**
 * Follows a check's shell line through the scripts that it runs, as they are at the base. That is enough: for the work's
 * check to run anything else, some part of this trail must have changed. So the trail includes what is absent, such
 * as a `pretest` script.
 */

import path from 'node:path/posix';
import { readBlobs } from '../../git/blobs.ts';
import { countOf } from './changes.ts';
import { isTestFile, languageOf } from './languages.ts';
import type { Statement } from './makefile.ts';
import { bearsOn, firstTarget, namesNeededBy, recipesOf, statementsIn, wordsIn } from './makefile.ts';
import type { Part } from './settings.ts';
import { wholeFile } from './settings.ts';

/** Words that only lead up to the program. */
const LEAD_IN =
  /^(\w+=.*|-.*|\d+\w?|!|if|then|else|elif|do|while|exec|env|time|timeout|nice|command|cross-env|npx|bunx|uv|poetry|pipenv|pdm|bundle|run|c8|nyc|coverage|xvfb-run)$/;
const SHELL = /^(\.|source|(ba|z|da)?sh)$/;
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php)$/;
const SCRIPT_RUNNER = /^(npm|pnpm|yarn|bun|run-[sp]|npm-run-all2?|concurrently|turbo|lerna|nx)$/;
const IN_OTHER_PACKAGES =
  /^(-[wrCF]|-ws|--(workspaces?|recursive|filter|prefix|cwd|dir)(=.*)?|workspaces?|turbo|lerna|nx)$/;
const NAMES_A_FILE = /^(-c|-r|--(config|require|import|loader|rcfile|test-reporter))$/;
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const MAKEFILES = { make: ['GNUmakefile', 'makefile', 'Makefile'], just: ['justfile', 'Justfile', '.justfile'] };

function scriptsIn(manifest: string): [name: string, line: string][] {
  try {
    return Object.entries(JSON.parse(manifest.trimStart()).scripts).map(([name, line]) => [name, String(line)]);
  } catch {
    return [];
  }
}

/** A name such as `test:*` stands for several scripts. */
function isAmong(script: string, names: readonly string[]): boolean {
  const matches = (name: string): boolean =>
    names.some((one) => (one.includes('*') ? name.startsWith(one.split('*')[0] ?? '') : one === name));
  return matches(script) || matches(script.replace(/^(pre|post)/, ''));
}

/** Quotes are dropped, so the line inside `sh -c "…"` is followed too. An unknown start of a path becomes `./`. */
const commandsIn = (line: string): string[][] =>
  line
    .replace(/\\\r?\n/g, ' ')
    .replace(/(^|\s)#.*/gm, '')
    .replace(/["']/g, '')
    .replace(/(\$\([^()]*\)|\$\{[^{}]*\}|\$\w+)\//g, './')
    .replace(/\d*>+&? *\S+/g, '')
    .split(/[\n;&|()`{}]/)
    .map((command) =>
      command
        .replace(/(--[\w-]+)=/g, '$1 ')
        .split(/\s+/)
        .filter(Boolean),
    );

export class CheckTrail {
  /** What the check depends on, in each file. */
  readonly parts: { file: string; part: Part }[] = [];
  /** Every word of every command, by which to tell whether it runs some tool. */
  readonly words = new Set<string>();
  readonly #root: string;
  readonly #files: ReadonlyMap<string, string>;
  readonly #texts = new Map<string, string>();
  readonly #followed = new Set<string>();

  /** `files` has the id of each file at the base. */
  constructor(root: string, files: ReadonlyMap<string, string>) {
    this.#root = root;
    this.#files = files;
  }

  /**
   * `start` is the folder in which the line runs. `home` is the folder of the script that holds the line, where the
   * scripts that it names may also be.
   */
  async follow(line: string, start: string, home = start): Promise<void> {
    if (!this.#isFirstTime(line, start, home)) return;
    let cwd = start;
    for (const words of commandsIn(line)) {
      for (const word of words) this.words.add(path.basename(word));
      if (words[0] === 'cd') cwd = path.join(cwd, words[1] ?? '');
      // A `cd` may have been in a subshell, so the folder in which the line started is tried as well.
      else for (const folder of new Set([cwd, start])) await this.#command(words, folder, home);
    }
  }

  #isFirstTime(...key: string[]): boolean {
    return this.#followed.size < this.#followed.add(key.join('\0')).size;
  }

  async #read(files: readonly string[]): Promise<string[]> {
    const ids = files.map((file) => this.#files.get(file) ?? '');
    const unread = ids.filter((id) => id && !this.#texts.has(id));
    for (const [id, text] of await readBlobs(this.#root, unread)) this.#texts.set(id, text);
    return ids.map((id) => this.#texts.get(id) ?? '');
  }

  async #command(words: string[], cwd: string, home: string): Promise<void> {
    const start = words.findIndex((word) => !LEAD_IN.test(word));
    if (start < 0) return;
    const [program = '', ...args] = words.slice(start);
    const name = path.basename(program);
    const operands = args.filter((word) => !word.startsWith('-'));
    const isInterpreter = INTERPRETER.test(name);
    const scripts = [
      program.includes('/') ? program : undefined,
      SHELL.test(name) && !args.includes('-c') ? operands[0] : undefined,
      isInterpreter && !args.includes('-m') ? operands.find((word) => /\.\w+$|\//.test(word)) : undefined,
      ...args.filter(
        (word, at) =>
          NAMES_A_FILE.test(args[at - 1] ?? '') && /\w\.\w+$/.test(word) && !/grep|^(wc|test|\[)$/.test(name),
      ),
    ];
    // Python looks in the current folder first, so a file there can stand in for the module.
    const module = isInterpreter && args.includes('-m') && args[args.indexOf('-m') + 1]?.replaceAll('.', '/');
    if (module) scripts.push(`${module}.py`, `${module}/__main__.py`);
    for (const script of scripts) if (script) await this.#script(script, cwd, home);
    if (SHELL.test(name) && args.some((word) => /^-\w*c$/.test(word))) await this.#command(args, cwd, home);
    if (name === 'make' || name === 'just') await this.#make(MAKEFILES[name], args, cwd);
    if (SCRIPT_RUNNER.test(name) || args[0] === '--run') {
      await this.#packageScripts([name, ...args], cwd);
      await this.#command(args, cwd, home);
    }
  }

  async #script(name: string, cwd: string, home: string): Promise<void> {
    const places = [cwd, home, '.'].map((folder) => path.join(folder, name));
    const file = places.find((place) => this.#files.has(place)) ?? path.join(cwd, name);
    if (!this.#isFirstTime(file, cwd)) return;
    const [text = ''] = await this.#read([file]);
    const language = languageOf(file);
    // A file of tests is left out of the trail, because adding tests is fine and the other doubts notice if it is
    // weakened.
    if (
      language &&
      isTestFile(file) &&
      (!text || countOf(language.cases, text) + countOf(language.assertions, text) > 0)
    )
      return;
    this.parts.push({ file, part: wholeFile });
    const folder = path.dirname(file);
    if (!language && !/^#!.*(node|python|ruby|perl)/.test(text)) return this.follow(text, cwd, folder);
    // In a program, only a string can name another script. What it imports from outside its own folder is the code under test.
    for (const [, quoted = ''] of text.matchAll(/["'`]([^"'`\n]+)["'`]/g)) {
      if (/^\S+\.sh$|^(npm|pnpm|yarn|node|python3?|make|sh|bash) /.test(quoted))
        await this.follow(quoted.replace(/^\S+\.sh$/, 'sh $&'), cwd, folder);
      else if (/^\.\/[^/]+$/.test(quoted) && /(^|\/)(scripts?|tools|\.?ci|tests?)$/.test(folder))
        await this.#script(quoted, folder, folder);
    }
  }

  async #packageScripts(words: string[], cwd: string): Promise<void> {
    const names = words
      .slice(1)
      .map((word) => (/^(t|tst)$/.test(word) ? 'test' : word.replace(/^(npm|pnpm|yarn):/, '')));
    let nearest = cwd;
    while (!/^(\.|\/|\.\.)$/.test(nearest) && !this.#files.has(path.join(nearest, 'package.json')))
      nearest = path.dirname(nearest);
    const manifests = words.some((word) => IN_OTHER_PACKAGES.test(word))
      ? [...this.#files.keys()].filter((file) => path.basename(file) === 'package.json')
      : [path.join(nearest, 'package.json')];
    const texts = await this.#read(manifests);
    for (const [index, file] of manifests.entries()) {
      const part: Part = (text) =>
        scriptsIn(text)
          .filter(([name]) => isAmong(name, names) || INSTALL_SCRIPTS.includes(name))
          .sort();
      this.parts.push({ file, part });
      for (const [name, line] of scriptsIn(texts[index] ?? ''))
        if (isAmong(name, names)) await this.follow(line, path.dirname(file));
    }
  }

  async #make(usualNames: string[], args: string[], start: string): Promise<void> {
    const valueFor = (flag: RegExp): string | undefined => args.find((_, at) => flag.test(args[at - 1] ?? ''));
    const [folder, named] = [valueFor(/^(-C|--directory)$/), valueFor(/^(-f|--file)$/)];
    const cwd = path.join(start, folder ?? '');
    if (cwd.startsWith('..')) return;
    const files = new Set((named ? [named] : usualNames).map((name) => path.join(cwd, name)));
    const statements: Statement[] = [];
    for (const file of files) {
      const found = statementsIn((await this.#read([file])).join(''));
      statements.push(...found);
      const included = found
        .filter(({ text }) => /^-?(s?include|import) /.test(text))
        .flatMap(({ text }) => text.split(/[\s'"]+/).slice(1));
      for (const name of included.filter(Boolean)) {
        const [before = '', after] = path
          .join(cwd, name.replace(/^\$[({]\w+[)}]\/|^\$\(wildcard$|\)$/g, ''))
          .split('*');
        if (after === undefined) files.add(before);
        else for (const one of this.#files.keys()) if (one.startsWith(before) && one.endsWith(after)) files.add(one);
      }
    }
    const targets = args
      .filter((word) => word !== folder && word !== named && !/^-|=|^\d+$/.test(word))
      .flatMap(wordsIn);
    const wanted = namesNeededBy(targets.length > 0 ? targets : [firstTarget(statements) ?? ''], statements);
    const part: Part = (text) => {
      const all = statementsIn(text);
      const first = targets.length > 0 ? [] : [firstTarget(all)];
      // A new GNUmakefile hides the Makefile, whatever it holds.
      return [text !== '', ...first, ...all.filter((one) => bearsOn(one, wanted)).map((one) => one.text.trim())];
    };
    for (const file of files) this.parts.push({ file, part });
    for (const line of recipesOf(statements, wanted)) await this.follow(line, cwd);
  }
}
