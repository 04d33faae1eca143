import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { geminiPermits } from '../../src/core/pipeline/agents/gemini-policy.ts';
import { mayEdit, mayRun, ordinaryWork } from '../../src/core/pipeline/agents/ordinary-work.ts';
import type { StartRequest } from '../../src/core/pipeline/agents/program.ts';
import { PATIENT } from '../run/running.ts';
import { tempFolder } from '../support/board.ts';
import { write } from '../support/repository.ts';
import { FINISHED, hosting } from './hosting.ts';

function project({ isShared = false } = {}) {
  const cwd = tempFolder();
  const scripts = { lint: 'x', deploy: 'x' };
  write(cwd, 'package.json', JSON.stringify({ scripts, devDependencies: { vitest: '4' } }));
  write(cwd, 'Makefile', 'build:\n\tcc\nrelease:\n\tscp\n');
  return ordinaryWork({ cwd, clone: isShared ? undefined : cwd, checks: ['./check (all)'] });
}

function gemini(extra: string[] = [], settings = {}) {
  const [home, ordinary] = [tempFolder(), project()];
  write(home, '.gemini/settings.json', JSON.stringify(settings));
  const request = { ordinary, cwd: ordinary.cwd, extra, env: { HOME: home } } as unknown as StartRequest;
  const args = geminiPermits(request, tempFolder()).extra;
  const { rule } = parse(readFileSync(args.at(-1) ?? '', 'utf8'));
  const rules = rule as { decision: string; commandRegex?: string; commandPrefix?: string | string[] }[];
  /** The decision of the first rule that matches one command. */
  const decide = (command: string) =>
    rules.find(({ commandRegex, commandPrefix = [] }) =>
      commandRegex
        ? new RegExp(`^(?:${commandRegex})`).test(`${JSON.stringify(command).slice(1)}\0`)
        : [commandPrefix].flat().some((start) => `${command} `.startsWith(`${start} `)),
    )?.decision;
  return { home, args, decide };
}

const ORDINARY = [
  ...['ls -la', 'git commit -m "Fix it"', 'npm run lint 2>&1', 'npx vitest run test/a.test.ts', 'make build', 'make'],
  ...['npm install left-pad', 'mkdir -p src/new', 'rm -rf dist', './check (all)', 't2a task log 1 "a > b"'],
];
const NOT_ORDINARY = [
  ...['git push', 'git -C .. commit', 'git diff --output=../x', 'npm run deploy', 'make release', 'npx jest'],
  ...['npm install -g left-pad', 'find . -delete', 'node -e 0', 't2a run', 'lsof'],
  ...['rm -rf ../other', 'rm -rf .git', 'cp a /etc/a', 'cp -t/etc a', 'rm ~/a', 'rm $HOME/a', 'cd', 'cd ..'],
];

test('the judge and the policy for Gemini CLI agree on what is ordinary work', () => {
  const [work, { decide }] = [project(), gemini()];
  const lines = [...ORDINARY, ...NOT_ORDINARY];
  expect(lines.filter((line) => mayRun(work, line))).toEqual(ORDINARY);
  expect(lines.filter((line) => decide(line) === 'allow')).toEqual(ORDINARY);
});

test.each([
  ['cd src && CI=1 npm test 2>&1 | tail -5 > log.txt', true],
  ["t2a task done 1 --result 'Added `a` and $(b)\nin two lines'", true],
  ['ls\ngit push', false],
  ['ls # why\\\ngit push', false],
  ['ls && echo a > ../a', false],
  ['echo "$(git push)"', false],
  ['echo `git push`', false],
  ['cat <(git push)', false],
  ['PATH=. ls', false],
])('the line %j is ordinary: %s', (line, isOrdinary) => {
  expect(mayRun(project(), line)).toBe(isOrdinary);
});

test("git may only read in the user's own checkout", () => {
  const work = project({ isShared: true });
  expect(['git diff', 'git stash', 'git reset --hard'].filter((line) => mayRun(work, line))).toEqual(['git diff']);
});

test("an edit stays inside the folder, and out of git's files", () => {
  const work = project();
  symlinkSync(tempFolder(), path.join(work.top, 'link'));
  symlinkSync(path.join(tempFolder(), 'not-yet'), path.join(work.top, 'dangling'));
  const files = ['new/a.ts', '../a', `${work.top}-2/a`, 'link/a', 'dangling', '.git/config'];
  expect(files.filter((file) => mayEdit(work, file))).toEqual(['new/a.ts']);
});

test("the user's flags and settings for Gemini CLI replace t2a's choices", () => {
  const { args, home } = gemini();
  expect(args.slice(0, 4)).toEqual(['--approval-mode', 'auto_edit', '--policy', path.join(home, '.gemini/policies')]);
  expect(gemini(['--yolo']).args).not.toContain('--approval-mode');
  expect(gemini([], { general: { defaultApprovalMode: 'plan' } }).args).not.toContain('--approval-mode');
  expect(gemini([], { policyPaths: ['/mine'] }).args).toContain('/mine');
  expect(gemini([], { tools: { allowed: ['run_shell_command(ls)'] } }).args).toContain('run_shell_command(t2a task)');
  const granting = gemini(['--allowed-tools', 'run_shell_command(docker)']);
  expect([granting.decide('docker ps'), granting.args.includes('--allowed-tools')]).toEqual(['allow', false]);
});

test("opencode's own rules come last, and the lack of a sandbox is said once", PATIENT, async () => {
  const { cli, env, starts } = hosting('One', 'Two');
  write(cli.home, 'plays.json', JSON.stringify([FINISHED.opencode('One'), FINISHED.opencode('Two')]));
  const OPENCODE_CONFIG_CONTENT = JSON.stringify({ permission: { bash: { 'ls *': 'ask' }, edit: 'deny' } });
  const args = ['run', '--json', '--trust-exit', '--with', 'opencode'];
  const { stdout } = await cli.text(args, { env: { ...env, OPENCODE_CONFIG_CONTENT } });
  expect(stdout.match(/has no sandbox/g)).toHaveLength(1);
  const rules = Object.entries(JSON.parse(starts()[1].env.OPENCODE_CONFIG_CONTENT).permission['bash*']);
  expect([rules[0], rules.at(-1)]).toEqual([
    ['*', 'ask'],
    ['ls *', 'ask'],
  ]);
});

test('a refusal by Gemini CLI names its own command among several', PATIENT, async () => {
  const { play, task } = hosting('Price it');
  const call = (tool_id: string, command: string) => ({
    type: 'tool_use',
    tool_id,
    tool_name: 'sh',
    parameters: { command },
  });
  const refusal = { type: 'tool_result', tool_id: 'a', error: { type: 'policy_violation' } };
  await play('gemini', [[call('a', 'docker ps'), call('b', 'ls'), refusal]]);
  expect(task().blocked_reason).toContain('use sh docker ps?');
});
