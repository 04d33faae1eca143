import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { once, project } from './project.ts';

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

test.for([[[]], [['--squash']]])(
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
