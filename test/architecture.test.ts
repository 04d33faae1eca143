import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, testCli } from './support/cli.ts';

const SRC = path.join(ROOT, 'src');

const sources = readdirSync(SRC, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => ({ file, part: file.split(path.sep)[0], text: readFileSync(path.join(SRC, file), 'utf8') }));

const imports = sources.flatMap(({ file, part, text }) =>
  [...text.matchAll(/(from |import\(|require\()'([^']+)'/g)].map(([, how, target]) => ({
    file,
    part,
    dynamic: how === 'import(',
    target: target.startsWith('.') ? path.posix.join(path.dirname(file), target) : target,
  })),
);

const PARTS = ['core', 'commands', 'mcp', 'tui'];
const crossings = imports.filter(
  ({ part, target }) => PARTS.includes(target.split('/')[0]) && !target.startsWith(`${part}/`),
);

test('a face reaches only the core, through its index, and a command may start another face', () => {
  const allowed = ({ part, target, dynamic }) =>
    target === 'core/index.ts' || (part === 'commands' && dynamic && /^(mcp|tui)\/main\.ts$/.test(target));
  expect(crossings.length).toBeGreaterThan(50);
  expect(crossings.filter((crossing) => !allowed(crossing))).toEqual([]);
});

test('only the core knows SQL', () => {
  const withSql = sources.filter(({ text }) => /\b(SELECT .* FROM|INSERT INTO|DELETE FROM|PRAGMA )/.test(text));
  expect([...new Set(withSql.map(({ part }) => part))]).toEqual(['core']);
});

test('the core never prints or exits', () => {
  const noisy = sources.filter(
    ({ part, text }) => part === 'core' && /console\.|process\.(exit|stdout|stderr)/.test(text),
  );
  expect(noisy.map(({ file }) => file)).toEqual([]);
});

test('only the server and its transport touch the MCP SDK', () => {
  const users = imports.filter(({ target }) => target.startsWith('@modelcontextprotocol/')).map(({ file }) => file);
  expect([...new Set(users)].map((file) => path.basename(file)).sort()).toEqual(['main.ts', 'transport.ts']);
});

test('a claim loads no React, Ink, zod or MCP SDK', async () => {
  const cli = testCli();
  await cli.json(['task', 'add', 'one']);
  const probe = path.join(ROOT, 'test', 'support', 'list-loaded.cjs');
  const { exit, stderr } = await cli.json(['task', 'claim', '1'], { env: { NODE_OPTIONS: `-r "${probe}"` } });
  const loaded = JSON.parse(stderr).filter((file) => !file.includes('better-sqlite3') && file !== probe);
  const code = loaded.map((file) => readFileSync(file, 'utf8')).join('\n');
  expect(exit).toBe(0);
  expect(code).toContain('BEGIN IMMEDIATE');
  for (const mark of ['react.transitional.element', 'ink-text', 'ZodError', 'notifications/initialized']) {
    expect(code.includes(mark), mark).toBe(false);
  }
});

test('no file imports itself in a circle, type-only and lazy imports aside', () => {
  const needs = new Map(
    sources.map(({ file, text }) => [
      file,
      [...text.matchAll(/^(?:import|export) (?!type )[^;]*?from '(\.[^']+)';/gm)].map(([, target]) =>
        path.join(path.dirname(file), target),
      ),
    ]),
  );
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!finished.has(file)) {
      for (const next of needs.get(file) ?? []) visit(next, [...trail, file]);
      finished.add(file);
    }
  };
  for (const { file } of sources) visit(file, []);
  expect([...needs.values()].flat().length).toBeGreaterThan(1000);
  expect(cycles).toEqual([]);
});

test('wording lives in the wording.ts of its folder', () => {
  const chinese = sources.filter(
    ({ file, text }) =>
      !/wording.ts$|^core.base.(text|errors)/.test(file) &&
      /\b(phrase|wording)\(\s*['`][^\n]*\s*.*\p{Script=Han}/u.test(text),
  );
  expect(chinese.map(({ file }) => file)).toEqual([]);
});

/** Two folders on the same floor may not import each other either. */
const FLOORS = { base: 0, git: 1, store: 1, board: 2, data: 3, pipeline: 3 };

test('a folder of the core imports only from the floors below it, type imports included', () => {
  const folderOf = (file: string) => file.split('/')[1];
  const inCore = sources.filter(({ part }) => part === 'core').map(({ file }) => folderOf(file));
  expect(new Set(inCore)).toEqual(new Set([...Object.keys(FLOORS), 'index.ts']));
  const between = imports.filter(
    ({ file, part, target }) =>
      part === 'core' && file !== 'core/index.ts' && target.startsWith('core/') && folderOf(file) !== folderOf(target),
  );
  expect(between.length).toBeGreaterThan(500);
  expect(between.filter(({ file, target }) => !(FLOORS[folderOf(target)] < FLOORS[folderOf(file)]))).toEqual([]);
});
