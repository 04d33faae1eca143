/** The one commit that lands: its patch, its message, its signature and the user's hooks. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commitSigned } from '../../src/core/git/commits.ts';
import { withoutIssueLinks } from '../../src/core/pipeline/landing/messages.ts';
import { write } from '../support/repository.ts';
import { gitIsBefore } from './git-version.ts';
import { GIT, project, T2A } from './project.ts';

const commit = (subject: string) => `git add -A; ${GIT} commit -qm '${subject}'`;

test("its subject is the agent's or else the title, and nothing in its message links to an issue", async () => {
  const p = project();
  p.git('config', 'user.name', 'Owner');
  await p.add(
    `touch a; ${commit('wip')}; ${T2A} task done 1 --subject 'feat: add a' --result 'Builds on #2 and task #3.'`,
    `touch b; ${commit('wip')}; touch b2; ${commit('fix: mend b')}`,
    'touch c',
  );
  await p.t2a('task', 'update', '3', '--title', 'Task 3: Add c, which fixes #1');
  await p.run();
  expect(await p.text(['land'], { GIT_AUTHOR_NAME: 'Stray' })).toMatchObject({ exit: 0 });
  expect(p.git('log', '--reverse', '--format=%an: %s').split('\n')).toEqual([
    'ann: Start',
    'Owner: feat: add a',
    'Owner: fix: mend b',
    'Owner: Add c, which fixes no. 1',
  ]);
  const messages = p.git('log', '--format=%B');
  expect(messages).toContain('feat: add a\n\nBuilds on no. 2 and task 3.\n');
  expect(messages).not.toMatch(/#\d/);
});

test("the agent's subject outlasts a conflict that it settled with a commit", async () => {
  const p = project();
  await p.finish(`echo agent > shared.txt; ${commit('feat: share')}`);
  p.commit({ 'shared.txt': 'user\n' }, 'Mine');
  p.setWork(1, `echo both > shared.txt; git add -A; ${GIT} commit -q --no-edit`);
  expect(await p.run('--land')).toMatchObject({ exit: 0 });
  expect([p.subjects(), p.read('shared.txt')]).toEqual([['Start', 'Mine', 'feat: share'], 'both\n']);
});

test('--no-squash wraps that one commit in a merge, and it is the patch that `task diff` showed', async () => {
  const p = project();
  await p.finish('echo 1 > a', [`echo 2 > b; ${commit('wip')}; git mv a c; ${commit('Move a')}; echo 3 >> b`, 1]);
  p.commit({ mine: '' }, 'Mine');
  const { stdout } = await p.text(['task', 'diff', '2']);
  expect(await p.land('--no-squash')).toMatchObject({ exit: 0 });
  expect(stdout.slice(stdout.indexOf('diff --git')).trimEnd()).toBe(p.git('diff', 'main^', 'main'));
  expect([p.git('log', '--format=%s', 'main^..main^2'), p.tip('main^2^')]).toEqual(['Move a', p.tip('main^')]);
  expect([p.git('diff', 'main^2', 'main'), p.files()]).toEqual(['', ['b', 'c', 'mine', 'shared.txt']]);
});

function signWithSsh(p: ReturnType<typeof project>) {
  const key = path.join(p.cli.home, 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  write(p.cli.home, 'signers', `* ${p.noted('key.pub')}`);
  p.git('config', 'gpg.format', 'ssh');
  p.git('config', 'gpg.ssh.allowedSignersFile', path.join(p.cli.home, 'signers'));
  p.git('config', 'user.signingKey', key);
  p.git('config', 'commit.gpgSign', 'true');
}

test('it is signed if the user signs, as are its merge and its revert, and a signer that fails holds the task', async () => {
  const p = project();
  signWithSsh(p);
  write(p.cli.home, 'signer', '#!/bin/sh\necho "The card is not inserted" >&2; exit 1\n');
  p.git('config', 'gpg.ssh.program', path.join(p.cli.home, 'signer'));
  await p.finish(`touch a; ${commit('Add a')}`);
  const held = [{ id: 1, reason: 'cannot_sign', detail: expect.stringContaining('The card is not inserted') }];
  expect([await p.land(), p.subjects()]).toMatchObject([{ held }, ['Start']]);
  p.git('config', '--unset', 'gpg.ssh.program');
  await p.land('--no-squash');
  await p.t2a('task', 'revert', '1', '--reason', 'Wrong');
  expect(p.git('log', '--topo-order', '--format=%G?')).toBe('G\nG\nG\nN');
});

test('a signer that waits for a person is given up on', async () => {
  const p = project();
  signWithSsh(p);
  write(p.cli.home, 'signer', `#!/bin/sh\necho yes > "${p.cli.home}/asked"; sleep 600\n`);
  p.git('config', 'gpg.ssh.program', path.join(p.cli.home, 'signer'));
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const by = { root: p.root, identity: ['-c', 'user.name=ann', '-c', 'user.email=ann@example.com'] };
  const signing = commitSigned(by, 'HEAD', [], 'Signed');
  await expect.poll(() => p.noted('asked')).toBeTruthy();
  for (const [expire, ms] of timers.mock.calls) if (ms === 20_000) expire();
  expect(await signing).toEqual({ refusal: '' });
});

const HOOKS = {
  'pre-commit': 'echo $(git diff --cached --name-only) >> "$HOME/staged"; ! git grep --cached -n debugger',
  'commit-msg': 'grep -q "^feat: " "$1" || { echo "The type is missing"; exit 1; }; echo "Change-Id: I1" >> "$1"',
};

test.for(['their folder', "git's config"])(
  'what hooks in %s refuse goes back to the agent with their words',
  async (place, { skip }) => {
    skip(place !== 'their folder' && gitIsBefore('2.54'));
    const p = project();
    for (const [name, line] of Object.entries(HOOKS)) {
      write(p.root, `.git/${place === 'their folder' ? 'hooks' : 'scripts'}/${name}`, `#!/bin/sh\n${line}\n`);
      if (place === 'their folder') continue;
      p.git('config', `hook.my-${name}.event`, name);
      p.git('config', `hook.my-${name}.command`, `"${p.root}/.git/scripts/${name}"`);
    }
    await p.finish('echo debugger > a');
    expect(p.noted('staged')).toBe('');
    expect((await p.land()).returned).toMatchObject([{ id: 1, reason: 'hook' }]);

    p.setWork(1, 'echo clean > a');
    await p.run();
    expect(p.noted('brief')).toContain('a:1:debugger');
    expect((await p.land()).returned).toMatchObject([{ id: 1, reason: 'hook', detail: 'The type is missing' }]);

    p.setWork(1, `${T2A} task done 1 --subject 'feat: add a'`);
    expect(await p.run('--land')).toMatchObject({ exit: 0 });
    expect(p.noted('brief')).toContain('The type is missing');
    expect([p.subjects(), p.noted('staged')]).toEqual([['Start', 'feat: add a'], 'a\na\na\n']);
    expect(p.git('log', '-1', '--format=%(trailers:keyonly)')).toBe('T2a-Task\nT2a-Commit\nChange-Id');
  },
);

test("a hook's formatting lands and is checked, unless a reviewer approved the lines as they were", async () => {
  const p = project();
  const format = 'for f in $(git diff --cached --name-only); do echo tidy > $f; git add $f; done';
  write(p.root, '.git/hooks/pre-commit', `#!/bin/sh\n${format}\n`);
  await p.finish('echo rough > a', 'echo rough > b', `echo rough > c; ${T2A} task submit 3`);
  await p.t2a('task', 'approve', '3');
  write(p.root, 'shared.txt', 'mine\n');
  p.git('add', 'shared.txt');
  expect(await p.land('--check', '! grep -q rough *')).toMatchObject({
    landed: [{ id: 1 }, { id: 2 }],
    returned: [{ id: 3, reason: 'hook' }],
  });
  expect(['a', 'b', 'shared.txt'].map(p.read)).toEqual(['tidy\n', 'tidy\n', 'mine\n']);
  expect(p.git('status', '--porcelain')).toBe('M  shared.txt');
});

test('a hook that cannot run holds the task, and charges nobody', async () => {
  const p = project();
  write(p.root, '.git/hooks/pre-commit', '#!/bin/sh\nexec no-such-linter\n');
  await p.finish('touch a');
  expect((await p.land()).held).toMatchObject([
    { reason: 'hook_refuses', detail: expect.stringContaining('no-such-linter') },
  ]);
  expect(await p.show(1)).toMatchObject({ status: 'done', returns: 0 });
});

test.each([
  ['Set the border to #333', 'Set the border to #333'],
  ['Use #000 and #112233', 'Use #000 and #112233'],
  ['Builds on #333', 'Builds on no. 333'],
  ['Fixes #333, the border colour', 'Fixes no. 333, the border colour'],
  ['Fixes ann/shop#112233', 'Fixes ann/shop no. 112233'],
])('a colour is kept, and closes no issue: %s', (text, expected) => {
  expect(withoutIssueLinks(text)).toBe(expected);
});
