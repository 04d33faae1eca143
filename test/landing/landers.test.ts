import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { write } from '../support/repository.ts';
import { AGENT, once, project } from './project.ts';

/** Says that it has been reached, and waits for the word to go on. */
const PAUSE = once('echo yes > "$HOME/paused"; while [ -d "$HOME" -a ! -e "$HOME/go" ]; do sleep 0.05; done');

test('after a lander is killed during the check, the next one takes over at once', async () => {
  const p = project();
  await p.finish('touch a');
  const { child, ended } = p.start(['land', '--check', PAUSE]);
  await expect.poll(() => p.noted('paused')).toBeTruthy();
  child.kill('SIGKILL');
  await ended;
  expect(p.subjects()).toEqual(['Start']);
  expect(await p.land('--check', 'test -e a')).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
  expect(p.leftovers()).toEqual([]);
});

test('the folders in which a killed runner was looking into a failure go when the task lands', async () => {
  const p = project();
  await p.add('touch a');
  const check = `test ! -e a || exit 1; ${PAUSE}`;
  const { child, ended } = p.start(['run', '--worktree', '--check', check, ...AGENT]);
  await expect.poll(() => p.noted('paused')).toBeTruthy();
  child.kill('SIGKILL');
  write(p.cli.home, 'go', '');
  await ended;
  expect(p.leftovers().join()).toContain('scratch-1');

  await p.t2a('task', 'release', '1', '--force');
  await p.run('--check', 'true');
  expect(await p.land('--check', 'true')).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
  expect(p.leftovers()).toEqual([]);
});

test.for([[[]], [['--no-squash']]])(
  'a lander killed between advancing and recording lands nothing twice: %j',
  async ([flags]) => {
    const p = project();
    await p.finish('echo 1 >> shared.txt');
    const stalls = `#!/bin/sh\nPATH=\${PATH#*:}; git "$@" || exit; case "$*" in *--ff-only*) ${PAUSE};; esac\n`;
    write(p.cli.home, 'bin/git', stalls);
    const { child, ended } = p.start(['land', ...flags], { PATH: `${p.cli.home}/bin:${process.env.PATH}` });
    await expect.poll(() => p.noted('paused')).toBeTruthy();
    child.kill('SIGKILL');
    write(p.cli.home, 'go', '');
    await ended;
    const commit = p.tip();
    expect([(await p.show(1)).landing, p.subjects().length]).toEqual(['waiting', 2]);
    expect(await p.land(...flags)).toMatchObject({ exit: 0, landed: [{ id: 1, commit }] });
    expect([p.tip(), p.leftovers()]).toEqual([commit, []]);
  },
);

test('a second lander waits for the first, and finds nothing left', async () => {
  const p = project();
  await p.finish('touch a', 'touch b');
  const first = p.start(['land', '--check', PAUSE]);
  await expect.poll(() => p.noted('paused')).toBeTruthy();
  const second = p.start(['land']);
  await expect.poll(() => second.output.stderr).toContain('Waiting');
  write(p.cli.home, 'go', '');
  expect([await first.ended, await second.ended]).toMatchObject([
    { exit: 0 },
    { exit: 0, stdout: 'Nothing waits to land.\n' },
  ]);
  expect([p.subjects().length, p.leftovers()]).toEqual([3, []]);
});

test.for(['freed', 'interrupted'])('a lander waits for a locked board until it is %s', async (how) => {
  const p = project();
  await p.finish('touch a');
  const other = new Database(p.cli.path).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void other.close());
  const { child, output, ended } = p.start(['land']);
  await expect.poll(() => output.stderr, { timeout: 30_000 }).toContain('database locked');
  if (how === 'freed') other.close();
  else child.kill('SIGINT');
  const { exit, stderr } = await ended;
  expect([exit, stderr.includes('SIGINT')]).toEqual(how === 'freed' ? [0, false] : [1, true]);
  other.close();
  expect(await p.land()).toMatchObject({ exit: 0, landed: how === 'freed' ? [] : [{ id: 1 }] });
  expect([(await p.show(1)).landing, p.subjects().length]).toEqual(['landed', 2]);
});
