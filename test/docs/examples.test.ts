/** What the manual tells people and agents to type. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { COMMANDS } from '../../src/commands/registry.ts';
import { GLOBAL_FLAGS, GLOBAL_VALUE_FLAGS, matchPath } from '../../src/commands/shell/router.ts';
import { addTask, claimTask, listTasks, nextTask, submitTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { ROOT } from '../support/cli.ts';
import { exampleIn, readPage } from '../support/examples.mjs';

const READMES = ['README.md', 'README.zh-CN.md'];
const DOCS = readdirSync(path.join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const PAGES = [...READMES, 'AGENT.md', ...DOCS];

/** Stops at the first command that fails. */
function inShell(board, script: string) {
  const env = { ...board.env, PATH: `${path.join(ROOT, 'bin')}${path.delimiter}${process.env.PATH}` };
  return execFileSync('sh', ['-ec', script], { cwd: board.home, env, encoding: 'utf8', stdio: 'pipe' });
}

/** In code spans and code blocks. */
function commandsOn(page: string) {
  return new MarkdownIt({ html: true })
    .parse(readPage(page), {})
    .flatMap((token) => token.children ?? token)
    .filter(({ tag }) => tag === 'code')
    .flatMap(({ content }) => content.split('\n'))
    .filter((line) => line.startsWith('t2a '));
}

test('a task can be worked on by hand, and an agent connected, as the manual shows', () => {
  const board = testBoard({ start: Date.now() });
  inShell(board, `git init -q\n${exampleIn('docs/rules.md', 'by-hand')}${exampleIn('docs/mcp.md', 'connect')}`);
  expect(listTasks(board.as('ann'), {}).items.map(({ status }) => status)).toEqual(['done', 'todo']);
  expect(existsSync(path.join(board.home, '.mcp.json'))).toBe(true);
});

test('the sample plan is drawn as the manual shows it', () => {
  const board = testBoard({ start: Date.now() });
  writeFileSync(path.join(board.home, 'plan.md'), exampleIn('docs/planning.md', 'plan'));
  expect(inShell(board, 't2a import plan.md --dry-run')).toContain(exampleIn('docs/planning.md', 'drawn'));
});

test('both READMEs install the same way', () => {
  const bare = (page, name) => exampleIn(page, name).replace(/ *#.*/g, '');
  for (const name of ['tarball', 'git']) expect(bare(READMES[1], name)).toBe(bare(READMES[0], name));
});

test.for(commandsOn('AGENT.md'))('AGENT.md: %s', (command) => {
  const board = testBoard({ start: Date.now() });
  const [author, agent] = [board.as('author'), board.as('agent')];
  for (const title of ['Held', 'Ready', 'Submitted']) addTask(author, { title, content: '- [ ] tested' });
  submitTask(author, { id: 3 });
  const reviews = /approve|reject/.test(command);
  const held = reviews ? nextTask(agent, { status: 'review' }) : claimTask(agent, { id: 1 });
  const values = { ID: held.id, CLAIM: held.claim_id, N: 1, HOST: 'claude' };
  const line = command.replace(/\b(ID|CLAIM|N|HOST)\b/g, (name) => values[name]);
  expect(JSON.parse(inShell(board, `${line} --json`)).ok).toBe(true);
});

test.for(PAGES)('%s names only real commands and flags', async (page) => {
  for (const command of commandsOn(page)) {
    const words = command
      .replace(/"[^"]*"|'[^']*'/g, 'text')
      .split(/ (?:--|[|#>]) /)[0]
      .split(/\s+/)
      .slice(1);
    const named = matchPath(
      words.filter((word, at) => ![word, words[at - 1]].some((one) => GLOBAL_VALUE_FLAGS.includes(one))),
    ).join(' ');
    const entry = COMMANDS.find((one) => one.path === named);
    const flags = entry ? (await describeCommand(entry)).flags.map(({ name }) => name) : [];
    const known = [...flags, ...GLOBAL_FLAGS, '--version'];
    const used = words.flatMap((word) => /^--[a-z-]+/.exec(word)?.[0] ?? []);
    expect
      .soft(
        used.filter((flag) => !known.includes(flag)),
        command,
      )
      .toEqual([]);
    if (!words[0].startsWith('-')) expect.soft(entry, command).toBeDefined();
  }
});

test.for(PAGES)('every link in %s leads somewhere', (page) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  for (const [link, file, anchor] of readPage(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = file ? path.join(path.dirname(page), file) : page;
    expect(existsSync(path.join(ROOT, target)), link).toBe(true);
    const headings = [...readPage(target).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => anchorOf(heading));
    if (anchor) expect.soft(headings, link).toContain(anchor);
  }
});

test.for(READMES)('%s lists every page of the docs', (page) => {
  expect(DOCS.filter((doc) => !readPage(page).includes(`](${doc})`))).toEqual([]);
});
