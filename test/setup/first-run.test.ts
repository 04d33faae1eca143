import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkLineFor } from '../../src/core/pipeline/first-run/check-line.ts';
import { isOnGitHub } from '../../src/core/pipeline/first-run/settings.ts';
import { openRepository } from '../../src/core/pipeline/worktrees/repository.ts';
import { PATIENT } from '../run/running.ts';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';
import { HAS_TMUX, terminalOn } from '../tui/tmux.ts';

const scripts = (test: string) => JSON.stringify({ scripts: { test } });

test.for<[Record<string, string>, string | undefined]>([
  [{}, undefined],
  [{ 'package.json': scripts('vitest') }, 'npm test'],
  [{ 'package.json': scripts('vitest'), 'pnpm-lock.yaml': '' }, 'pnpm test'],
  [{ 'package.json': scripts('vitest'), 'bun.lock': '' }, 'bun run test'],
  [{ 'package.json': scripts('echo "Error: no test specified" && exit 1') }, undefined],
  [{ 'package.json': scripts('echo none yet') }, undefined],
  [{ 'package.json': '{ broken' }, undefined],
  [{ Makefile: 'lint test: build\n', 'go.mod': '' }, 'make test'],
  [{ Makefile: '.PHONY: test\ntest := 1\nunit-test:\n', 'go.mod': '' }, 'go test ./...'],
  [{ 'Cargo.toml': '', 'package.json': scripts('jest') }, 'npm test && cargo test'],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, 'uv run python -m pytest'],
  [{ 'tests/test_cart.py': '' }, 'python3 -m unittest discover -s tests'],
  [{ Gemfile: '', 'spec/models/cart_spec.rb': '' }, 'bundle exec rspec'],
  [{ Rakefile: '', 'test/cart_test.rb': '' }, 'rake test'],
  [{ 'pom.xml': '', mvnw: '' }, './mvnw -B test'],
  [{ 'build.gradle.kts': '' }, 'gradle test'],
])('the check of %j is %s', async ([files, line]) => {
  const folder = tempFolder();
  for (const [file, text] of Object.entries(files)) write(folder, file, text);
  expect(await checkLineFor(folder)).toBe(line);
});

const AGENT = `if test -n "$T2A_PLAN_FILE"
then printf '# Shop\\n\\n## Task 1: Cart\\n\\nDepends on: none\\n\\n- [ ] It holds items\\n' > "$T2A_PLAN_FILE"
else echo work > cart.txt; fi`;

/** A project whose `npm test` runs `check.sh`. The PATH has only a few tools, and stand-ins for npm and these agents. */
function project(agents: string[], check = 'true') {
  const cli = testCli();
  const bin = path.join(cli.home, 'bin');
  mkdirSync(bin);
  for (const tool of ['git', 'sh', 'env', 'ps', 'sleep', 'cp', 'mv', 'rm', ...(HAS_TMUX ? ['tmux'] : [])]) {
    const found = execFileSync('sh', ['-c', `command -v ${tool} || true`], { encoding: 'utf8' }).trim();
    if (found) symlinkSync(found, path.join(bin, tool));
  }
  symlinkSync(process.execPath, path.join(bin, 'node'));
  const program = (name: string, body: string) => {
    write(bin, name, `#!/bin/sh\n${body}\n`);
    chmodSync(path.join(bin, name), 0o755);
    return path.join(bin, name);
  };
  program('npm', 'test "$1" = test || exit 0; sh check.sh');
  for (const name of agents) program(name, 'exit 1');
  const root = scratchRepository();
  write(root, 'package.json', scripts('sh check.sh'));
  write(root, 'package-lock.json', '{}');
  write(root, 'check.sh', check);
  commitAll(root);
  const env = { ...CLEAN_GIT, PATH: bin };
  return {
    ...{ root, env, program, home: cli.home },
    json: (args: string[], cwd = root) => cli.json(args, { cwd, env }),
    text: (args: string[]) => cli.text(args, { cwd: root, env }),
    saved: () => JSON.parse(contentOf(root, '.t2a.json')).run,
  };
}

test('--yes saves what it finds, and keeps what was saved; with no terminal nothing is chosen', PATIENT, async () => {
  const { json, saved, root } = project(['codex', 'claude']);
  expect((await json(['init'])).exit).toBe(0);
  expect(saved()).toBeUndefined();
  expect((await json(['run'])).hint).toContain('`t2a init`');
  const { data, hint } = await json(['init', '--yes']);
  expect(data.run).toEqual({ with: 'claude,codex', workers: expect.any(Number), check: 'npm test', land: true });
  expect([saved(), hint]).toEqual([data.run, expect.stringContaining('t2a plan')]);
  await json(['run', '--save', '--with', 'codex', '--workers', '7', '--budget', '5']);
  await json(['init', '--yes']);
  expect(saved()).toEqual({ with: 'codex', workers: 7, budget: 5, check: 'npm test', land: true });

  write(root, '.t2a.json', JSON.stringify({ run: { check: 'echo not typed' } }));
  expect((await json(['init', '--yes'])).error.code).toBe('CONFIRM_REQUIRED');
});

test('--yes saves nothing that cannot work, and lands nothing unchecked', PATIENT, async () => {
  const { json, saved, root, home, program } = project([], 'test -f untracked || { echo "Error: no file"; exit 1; }');
  expect((await json(['init', '--yes'])).error.message).toContain('no agent');
  program('claude', 'exit 1');
  write(root, 'untracked', '');
  expect((await json(['init', '--yes'])).error.details).toMatchObject({ step: 'check', cause: 'Error: no file' });
  expect(saved()).toBeUndefined();
  write(root, 'package.json', '{}');
  commitAll(root);
  expect((await json(['init', '--yes'])).data.run).toMatchObject({ submit: true, land: true });

  const fresh = path.join(home, 'fresh');
  mkdirSync(fresh);
  expect(await json(['init', '--yes'], fresh)).toMatchObject({ exit: 4, hint: expect.stringContaining('a commit') });
  gitIn(fresh, 'init', '-q');
  expect(await json(['init', '--yes'], fresh)).toMatchObject({ exit: 4, hint: expect.stringContaining('a commit') });
});

test('pull requests are offered only for a remote on github.com, or on a host that gh knows', async () => {
  const { root, env, home, program } = project([]);
  program('gh', 'test "$3" = --hostname=code.example');
  vi.stubEnv('PATH', env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const isOffered = async () => isOnGitHub(await openRepository(root, cleanEnv(home, env)), {});
  const offered = [await isOffered()];
  for (const host of ['github.com', 'code.example', 'other.example']) {
    gitIn(root, 'config', 'remote.origin.url', `https://${host}/shop/shop.git`);
    offered.push(await isOffered());
  }
  expect(offered).toEqual([false, true, true, false]);
});

test.skipIf(!HAS_TMUX)('init in a terminal, then a bare plan and run, lead to landed work', PATIENT, async () => {
  const p = project(['claude'], 'echo "Error: no database"; exit 1');
  const terminal = await terminalOn({ home: p.home, env: cleanEnv(p.home, { ...p.env, ROOT: p.root }) });
  const shows = (words: RegExp) => expect.poll(terminal.screen, { timeout: 60_000 }).toMatch(words);
  const answer = async (question: string, text: string) => {
    await shows(new RegExp(`${question}[^>]*\\n>\\s*$`));
    terminal.run(text);
  };
  terminal.run('cd "$ROOT"; "$NODE" "$BIN" init');
  await answer('Enter for claude', '');
  await answer('Enter for npm test', 'echo > "$HOME/began"; sleep 600');
  await answer('Enter for npm ci', '');
  // With no remote, pull requests are not offered.
  await expect.poll(() => contentOf(p.home, 'began'), { timeout: 60_000 }).toBe('\n');
  terminal.type('\x03');
  await shows(/No settings were saved.*ready>/s);
  expect(p.saved()).toBeUndefined();

  write(p.root, '.t2a.json', JSON.stringify({ run: { teardown: 'echo not typed' } }));
  terminal.run('"$NODE" "$BIN" init');
  await answer('echo not typed[^]*y trusts them', 'y');
  await shows(/Enter for claude[^>]*\n>\s*$/);
  terminal.type('\x03');
  await shows(/Enter for claude.*No settings were saved.*ready>\s*$/s);

  gitIn(p.root, 'remote', 'add', 'origin', 'https://github.com/shop/shop.git');
  // A detached HEAD is refused before anything is asked of GitHub.
  gitIn(p.root, 'checkout', '-q', '--detach');
  terminal.run('"$NODE" "$BIN" init');
  await answer('y trusts them', 'n');
  await answer('Enter for claude', 'codex');
  const agent = p.program('stand-in', AGENT);
  await answer('error: .*codex[^]*Enter for claude', agent);
  await answer('Enter for npm test', 'yes');
  await answer('Enter for npm ci', '');
  await answer('pull requests', 'p');
  await answer('error: [^]*git push -u[^]*pull requests', 'l');
  gitIn(p.root, 'checkout', '-q', '-');
  gitIn(p.root, 'remote', 'remove', 'origin');
  await answer('failed: Error: no database', 'test -f shared.txt');
  await shows(/It passed.*Saved in.*t2a plan/s);
  expect(p.saved()).toEqual({ with: agent, workers: expect.any(Number), check: 'test -f shared.txt', land: true });

  const planned = await p.text(['plan', 'Build a shop', '--yes']);
  expect(planned.stdout).toMatch(/\nAdded 1 task to the board\.\n(.*\n)?$/);
  expect(planned.stderr).toBe('hint: Start the agents with `t2a run`.\n');
  const ran = await p.text(['run']);
  expect(ran.exit, ran.stdout + ran.stderr).toBe(0);
  expect([contentOf(p.root, 'cart.txt'), gitIn(p.root, 'status', '--porcelain')]).toEqual(['work\n', '?? .t2a.json']);
});
