/** Landing after the branch, the board or the disk has changed under it. */
import path from 'node:path';
import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { gitIsBefore } from './git-version.ts';
import { project, T2A } from './project.ts';
import { addRemote } from './remote.ts';

test('a task that first ran on main, and is answered on another branch, takes only its own work there', async () => {
  const p = project();
  p.git('branch', 'feature');
  p.commit({ 'only-on-main': '' });
  const main = p.tip();
  await p.add(`touch a; ${T2A} task block 1 --reason 'Which one?'`);
  await p.run('--land');
  p.git('switch', '-q', 'feature');
  await p.t2a('task', 'unblock', '1', '--answer', 'That one');
  p.setWork(1, 'touch b');
  expect(await p.run('--land')).toMatchObject({ exit: 0 });
  expect([p.files('feature'), p.tip()]).toEqual([['a', 'b', 'shared.txt'], main]);
});

test.for(['files', 'reftable'])(
  'with refs in %s, an unfinished revert holds the task, which lands afterwards',
  async (format, { skip }) => {
    skip(format === 'reftable' && gitIsBefore('2.48'));
    const p = project();
    if (format === 'reftable') p.git('refs', 'migrate', '--ref-format=reftable');
    p.commit({ mine: '' }, 'Mine');
    await p.finish('touch a');
    p.git('revert', '--no-commit', 'HEAD');
    expect((await p.land()).held).toMatchObject([{ id: 1, reason: 'checkout_busy' }]);
    p.git('revert', '--abort');
    expect(await p.land('--check', 'test -e a')).toMatchObject({ exit: 0 });
    expect([p.subjects(), p.leftovers()]).toEqual([['Start', 'Mine', 'Job 1'], []]);
  },
);

test('after a backup is restored, what has landed since is recognised, and neither runs nor lands again', async () => {
  const p = project();
  const job = (id: number) => `echo ${id} >> "$HOME/ran"; echo ${id} >> shared.txt`;
  await p.add(job(1), [job(2), 1], [job(3), 2]);
  await p.run('--once');
  await p.t2a('db', 'backup', '--out', p.cli.home, '--name', 'early.db');
  await p.run('--land', '--max-runs', '1');
  const landed = [p.tip('main^'), p.tip()];
  await p.t2a('db', 'restore', path.join(p.cli.home, 'early.db'), '--yes');
  expect((await p.show(2)).status).toBe('todo');

  expect(await p.run('--land')).toMatchObject({ exit: 0 });
  expect([p.noted('ran'), p.read('shared.txt')]).toEqual(['1\n2\n3\n', 'start\n1\n2\n3\n']);
  const commits = (await p.t2a('task', 'list', '--status', 'done')).data.map((task) => task.landed_commit);
  expect([commits.toSorted(), p.subjects().length, p.leftovers()]).toEqual([[...landed, p.tip()].toSorted(), 4, []]);
});

test.for([[[]], [['--push']]])(
  'a disk that fills during the fast-forward is called that, and the files are mended: %j',
  async ([flags]) => {
    const p = project();
    const old = 'old\n'.repeat(100_000);
    p.commit({ large: old, mine: '' });
    addRemote(p);
    await p.finish('echo 1 > a; yes new | head -n 100000 | tee large > larger');
    write(p.root, 'mine', 'edited');
    // A limit on the size of files makes git's writes fail part of the way, as a full disk does.
    write(p.cli.home, 'bin/git', `#!/bin/sh\ntrap '' XFSZ; ulimit -f 100; PATH=\${PATH#*:}; exec git "$@"\n`);
    const { stdout } = await p.text(['land', '--json', ...flags], { PATH: `${p.cli.home}/bin:${process.env.PATH}` });
    expect(JSON.parse(stdout).error).toMatchObject({ code: 'STORAGE' });
    expect(p.read('large').length).toBeLessThan(old.length);

    expect(await p.land(...flags)).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
    expect([p.git('status', '--porcelain'), p.read('mine')]).toEqual([' M mine', 'edited']);
    expect(p.files(flags.length ? 'origin/main' : 'main')).toContain('larger');
  },
);
