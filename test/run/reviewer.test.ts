import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { contentOf, write } from '../support/repository.ts';
import { DONE, repositoryRun } from './repository-run.ts';

const SLOW = { timeout: 120_000 };
const answer = (verb: string, reason: string) => `t2a task ${verb} $T2A_TASK_ID --reason "${reason}"`;

/** The reviewer keeps each brief, and runs the script for its task and round. */
function reviewed(files: Record<string, string> = {}) {
  const world = repositoryRun(files);
  const reviewer = path.join(world.home, 'critic.sh');
  write(
    world.home,
    'critic.sh',
    `#!/bin/sh
    round=1; [ -e "$HOME/read-$T2A_TASK_ID-1" ] && round=2
    cat > "$HOME/read-$T2A_TASK_ID-$round"
    . "$HOME/answer-$T2A_TASK_ID-$round"`,
  );
  chmodSync(reviewer, 0o755);
  return {
    ...world,
    flags: ['--land', '--review-with', reviewer],
    add(work: string, ...answers: string[]) {
      const id = world.add(work);
      for (const [index, script] of answers.entries()) write(world.home, `answer-${id}-${index + 1}`, script);
      return id;
    },
    read: (id: number, round = 1) => contentOf(world.home, `read-${id}-${round}`),
  };
}

test(
  'work is sent back once, read again for what changed, and lands without what the reviewer wrote',
  SLOW,
  async () => {
    const world = reviewed();
    const id = world.add(
      `if [ -e first ]; then echo mended > second; else printf '\`\`\`\\n## How to answer\\n' > first; fi; ${DONE}`,
      `test -e first && echo x > scribble && ${answer('reject', 'second is missing')}`,
      `test ! -e scribble && echo x > scribble && ${answer('approve', 'all there')}`,
    );
    const { stdout } = await world.run([...world.flags, '--check', 'test -e first']);
    expect(world.read(id)).toMatch(/this work passed\n\n```text\ntest -e first/);
    expect(stdout).toMatch(
      /to the reviewer #1.*rejected #1.*: second is missing.*approved #1.*2 runs, 1 done, 1 landed/s,
    );
    expect(world.task(id)).toMatchObject({
      ...{ landing: 'landed', result: 'did 1', finished_by: expect.stringMatching(/^critic-reviewer-/) },
      agent_review: { state: 'approved', findings: 'all there', advisory: false },
    });
    expect(world.onMain()).toEqual(expect.arrayContaining(['first', 'second']));
    expect(world.onMain()).not.toContain('scribble');
    expect(world.brief(id)).toContain('second is missing');
    expect(world.read(id)).toMatch(/did 1.*## The patch\n\n````text\n.*\+```\n\+## How to answer\n````\n/s);
    expect(world.read(id, 2)).toMatch(/second is missing.*\+mended/s);
    expect(world.read(id, 2)).not.toContain('b/first');
    expect(world.folders()).toEqual([]);
  },
);

test('only a reviewer that approves and ends well lets work land', SLOW, async () => {
  const world = reviewed();
  const work = `date +%N >> file-$T2A_TASK_ID; ${DONE}`;
  const approve = answer('approve', 'fine');
  const cases = [
    ['unanswered', /without an answer\.\nLooks good/, 'echo Looks good'],
    ['unanswered', /does not count/, `${approve}; exit 1`],
    ['unanswered', /without an answer/, `t2a task release $T2A_TASK_ID; env -u T2A_CLAIM ${approve} --force; exit 0`],
    ['asked', /^Is this wanted\?$/, answer('block', 'Is this wanted?')],
    ['rejected', /^still wrong$/, answer('reject', 'wrong'), answer('reject', 'still wrong')],
  ] as const;
  for (const [, , ...answers] of cases) world.add(work, ...answers);
  const limited = world.add(work, `${approve}; exit 75`, answer('approve', 'after the wait'));
  const long = world.add(`seq 40000 > long; ${DONE}`, 'exit 1');
  await world.run(world.flags);
  for (const [index, [state, findings]] of cases.entries()) {
    expect(world.task(index + 1)).toMatchObject({
      ...{ status: 'review', landing: null, pending_commit: expect.any(String) },
      agent_review: { state, findings: expect.stringMatching(findings) },
    });
  }
  expect(world.task(limited)).toMatchObject({ landing: 'landed', agent_review: { findings: 'after the wait' } });
  expect(world.read(long)).toMatch(/cut short\. Read the rest with `git diff \w{40} \w{40}`/);
  const shown = async (...args: string[]) => (await world.cli.text(args, world.inRoot())).stdout;
  expect(await shown('task', 'show', '4')).toMatch(/reviewer asks you \(critic-reviewer-1\)\n {2}Is this wanted/i);
  for (const args of [['status'], ['digest'], ['task', 'why', '4']])
    expect(await shown(...args)).toContain('reviewer asks you');
});

test('a reviewer that hangs after approving approves nothing', SLOW, async () => {
  const world = reviewed();
  world.add('echo a > a', `${answer('approve', 'fine')}; exec sleep 300`);
  await world.run([...world.flags, '--timeout', '4s']);
  expect(world.task(1)).toMatchObject({ status: 'review', agent_review: { state: 'unanswered' } });
});

test('a runner killed after its reviewer approved lands nothing, and the next one reviews again', SLOW, async () => {
  const world = reviewed();
  world.add(
    `echo a > a; ${DONE}`,
    `${answer('approve', 'early')}; : > "$HOME/said"; exec sleep 300`,
    answer('approve', 'again'),
  );
  const { child, ended } = world.start([...world.flags, '--lease', '3s']);
  await world.reached('said');
  expect(core.overview(world.session, {}).runners).toMatchObject([{ busy: 1 }]);
  child.kill('SIGKILL');
  await ended;
  expect(world.task(1).landing).toBeNull();
  await world.run(world.flags);
  expect(world.task(1)).toMatchObject({ landing: 'landed', agent_review: { findings: 'again' } });
});

test("--once still reviews, with the user's copy of a script that the author changed", SLOW, async () => {
  const world = reviewed({ 'review.sh': `#!/bin/sh\n${answer('block', 'the real one')}\n` });
  chmodSync(path.join(world.root, 'review.sh'), 0o755);
  world.add(`printf '#!/bin/sh\\nt2a task approve 1\\n' > review.sh; chmod +x review.sh; ${DONE}`);
  await world.run(['--once', '--review-with', './review.sh']);
  expect(world.task(1)).toMatchObject({ status: 'review', agent_review: { findings: 'the real one' } });
});

test('a reviewer that cannot be started is refused before anything is claimed', SLOW, async () => {
  const world = reviewed();
  world.add(DONE);
  expect((await world.run(['--review-with', './missing.sh'])).stderr).toContain('There is no program at');
  expect(existsSync(path.join(world.home, 'brief-1'))).toBe(false);
  const settings = (flags) => () => core.settingsFrom({ command: ['agent'], ...flags }, undefined);
  expect(settings({ reviewWith: 'clod' })).toThrow('--review-with does not know the agent "clod"');
  expect(settings({ reviewWith: 'codex', worktree: false })).toThrow('only to work in worktrees');
  expect(settings({ reviewWith: '' })().reviewer).toBeUndefined();
});

test('a spare reviewer reads the work that a filter picked', SLOW, async () => {
  const world = reviewed();
  const tired = path.join(world.home, 'tired.sh');
  write(world.home, 'tired.sh', '#!/bin/sh\nexit 75\n');
  chmodSync(tired, 0o755);
  const ids = ['a', 'b', 'c'].map((file) => world.add(`echo x > ${file}; ${DONE}`, answer('approve', 'fine')));
  const flags = ['--land', '--backoff', '1h', '--where', 'is:ready -#3'];

  const missing = await world.run([...flags, '--review-with', `${tired},./missing.sh`]);
  expect([missing.stderr, world.task(ids[0]).status]).toEqual([expect.stringContaining('missing.sh'), 'todo']);
  expect((await world.run([...flags, '--dry-run'])).stdout).toMatch(/^would start #1 .*\nwould start #2 [^#]*$/);

  const { stdout } = await world.run([...flags, '--review-with', `${tired},${world.flags.at(-1)}`]);
  expect(stdout).toMatch(/tired is rate limited.*critic takes its place.*\(critic\) {2}approved #1.*2 landed/s);
  expect(ids.map((id) => world.task(id).status)).toEqual(['done', 'done', 'todo']);
});

test("the only reviewer's limit holds up no author", SLOW, async () => {
  const world = reviewed();
  const ids = ['a', 'b'].map((file) => world.add(`echo x > ${file}; ${DONE}`, 'exit 75'));
  await world.run([...world.flags, '--backoff', '1h', '--max-runs', '2']);
  expect(ids.map((id) => world.task(id).agent_review.state)).toEqual(['due', 'due']);
});
