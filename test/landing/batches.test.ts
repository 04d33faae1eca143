import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { gitIn, write } from '../support/repository.ts';
import { GIT, ids, once, project, T2A } from './project.ts';

type Project = ReturnType<typeof project>;

/** A check that notes the tasks' files that it saw, and each commit that it passed. */
const noting = (line = 'true') => [
  '--check',
  `echo ? >> "$HOME/checked"; { ${line}; } && git rev-parse HEAD >> "$HOME/passed"`,
];
const checked = (p: Project) => p.noted('checked').trim().split('\n');
const touching = (names: string) => [...names].map((name) => `touch ${name}`);

/** Every position that main has had since its first commit, oldest first. */
const positions = (p: Project) => p.git('reflog', '--format=%H', 'main').split('\n').reverse().slice(1);

function expectOnlyPassedPositions(p: Project) {
  expect(positions(p)).not.toEqual([]);
  expect(p.noted('passed').split('\n')).toEqual(expect.arrayContaining(positions(p)));
}

test('a batch is checked once, and each of its tasks is a commit that can be reverted alone', async () => {
  const p = project();
  await p.finish(...touching('abc'));
  const { exit, landed } = await p.land(...noting());
  expect([exit, checked(p), positions(p)]).toEqual([0, ['a b c'], [p.tip()]]);
  expect(landed.map(({ commit }) => p.git('show', '--format=', '--name-only', commit))).toEqual(['a', 'b', 'c']);
  expect(p.subjects()).toEqual(['Start', 'Job 1', 'Job 2', 'Job 3']);

  expect(await p.t2a('task', 'revert', '2', '--reason', 'Not wanted')).toMatchObject({ exit: 0 });
  expect([p.files(), checked(p)]).toEqual([
    ['a', 'c', 'shared.txt'],
    ['a b c', 'a c'],
  ]);
  expectOnlyPassedPositions(p);
});

test.for([
  ['1', ['a', 'a b', 'a b c']],
  ['2', ['a b', 'a b c']],
] as const)('--batch %s checks no more tasks than that together', async ([size, checks]) => {
  const p = project();
  await p.finish(...touching('abc'));
  expect(await p.land('--batch', size, ...noting())).toMatchObject({ exit: 0 });
  expect([checked(p), positions(p).length]).toEqual([checks, checks.length]);
  expectOnlyPassedPositions(p);
});

test('a batch that fails is halved until the culprit stands alone, and all but its dependents land', async () => {
  const p = project();
  await p.finish(...touching('abcdefg'), ['touch h', 3]);
  const { landed, returned, held } = await p.land(...noting('test ! -e c'));
  expect(ids(landed)).toEqual([1, 2, 4, 5, 6, 7]);
  expect([returned, held]).toMatchObject([[{ id: 3, reason: 'check' }], [{ id: 8, reason: 'prerequisite' }]]);
  // The culprit gets a second try, and the target is checked without it before it is blamed.
  expect(checked(p)).toEqual([
    ...['a b c d e f g h', 'a b c d', 'a b', 'a b c d'],
    ...['a b c', 'a b c', 'a b'],
    ...['a b d', 'a b d e f g'],
  ]);
  expectOnlyPassedPositions(p);
});

test('of two tasks that pass alone and fail together, the earlier lands and the later goes back', async () => {
  const p = project();
  const check = noting('test ! -e a -o ! -e c');
  await p.add(...touching('abc'));
  expect(await p.run(...check)).toMatchObject({ exit: 0 });
  expect(await p.land(...check)).toMatchObject({
    landed: [{ id: 1 }, { id: 2 }],
    returned: [{ id: 3, reason: 'check' }],
  });
  expect([(await p.show(1)).returns, p.files()]).toEqual([0, ['a', 'b', 'shared.txt']]);
  expectOnlyPassedPositions(p);
});

test("a task that is withdrawn during its batch's check does not land, and the rest are checked without it", async () => {
  const p = project();
  await p.finish(...touching('abc'), ['touch d', 2]);
  const { landed, returned } = await p.land(...noting(once(`${T2A} task move 2 todo`)));
  expect([ids(landed), returned, checked(p)]).toEqual([[1, 3], [], ['a b c d', 'a c']]);
  expect(await p.show(2)).toMatchObject({ status: 'todo', returns: 0 });
  expect([p.files(), p.files(p.branchOf(2))]).toEqual([
    ['a', 'c', 'shared.txt'],
    ['b', 'shared.txt'],
  ]);
  expectOnlyPassedPositions(p);
});

test('a target that keeps moving is reported, nobody is charged, and the work lands once it rests', async () => {
  const p = project();
  await p.finish(...touching('ab'));
  const check = noting(`test -e "$HOME/rest" || ${GIT} -C "$ROOT" commit -q --allow-empty -m Mine`);
  const { exit, stdout, stderr } = await p.text(['land', ...check]);
  expect([exit, stdout + stderr]).toEqual([1, expect.stringContaining('main keeps moving')]);
  expect([checked(p).length, p.files()]).toEqual([5, ['shared.txt']]);
  expect(await p.show(2)).toMatchObject({ status: 'done', held_reason: 'target_moving', returns: 0 });
  write(p.cli.home, 'rest', '');
  expect(await p.land(...check)).toMatchObject({ exit: 0, landed: [{ id: 1 }, { id: 2 }] });
});

/** Lands with a git that kills the lander just after the first command that has these words, and meets the condition. */
async function landUntil(p: Project, words: string, flags: string[], condition = 'true') {
  const killing = `#!/bin/sh
    PATH=\${PATH#*:}; git "$@"; code=$?
    case "$*" in *"$LAST"*) ${condition} && kill -9 $PPID;; esac; exit $code`;
  write(p.cli.home, 'bin/git', killing);
  const { exit } = await p.text(['land', ...flags], { PATH: `${p.cli.home}/bin:${process.env.PATH}`, LAST: words });
  expect(exit, `killed after ${words}`).toBeNull();
}

async function expectEachLandedOnce(p: Project) {
  expect([p.subjects(), p.git('status', '--porcelain'), p.leftovers()]).toEqual([['Start', 'Job 1', 'Job 2'], '', []]);
  expect([await p.show(1), await p.show(2)]).toMatchObject([
    { landing: 'landed', landed_commit: p.tip('main^'), returns: 0 },
    { landing: 'landed', landed_commit: p.tip(), returns: 0 },
  ]);
  expectOnlyPassedPositions(p);
}

test('a lander that is killed at each point of a batch loses nothing, and lands nothing twice', async () => {
  const p = project();
  await p.finish('echo 1 >> shared.txt', 'touch b');
  // These are stacking the batch, making the clone, filling it, and the moment after the check.
  for (const words of ['merge-tree', 'init --quiet', 'checkout --quiet']) await landUntil(p, words, noting());
  await landUntil(p, 'status', noting(), '[ -e "$HOME/passed" ]');
  expect(p.subjects()).toEqual(['Start']);
  await landUntil(p, '--ff-only', noting());
  expect([p.subjects().length, (await p.show(1)).landing]).toEqual([3, 'waiting']);

  // No git runs between the records of two landings, so there the board itself ends the lander.
  const board = new Database(p.cli.path);
  board.exec(`CREATE TRIGGER cut BEFORE UPDATE OF landed_commit ON runs WHEN new.task_id = 2
    BEGIN SELECT raise(ABORT, 'cut short'); END`);
  await p.land(...noting());
  board.exec('DROP TRIGGER cut').close();
  expect([(await p.show(1)).landing, (await p.show(2)).landing]).toEqual(['landed', 'waiting']);

  await landUntil(p, 'for-each-ref', noting());
  expect(await p.land(...noting())).toMatchObject({ exit: 0 });
  await expectEachLandedOnce(p);
  expect(p.read('shared.txt')).toBe('start\n1\n');
});

test('a lander that is killed between its push and moving the branch pushes nothing twice', async () => {
  const p = project();
  const remote = tempFolder();
  gitIn(remote, 'init', '--quiet', '--bare');
  p.git('remote', 'add', 'origin', remote);
  p.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  await p.finish(...touching('ab'));
  await landUntil(p, ' push ', ['--push', ...noting()]);
  const pushed = gitIn(remote, 'rev-parse', 'main');
  expect([p.subjects(), p.subjects(pushed)]).toEqual([['Start'], ['Start', 'Job 1', 'Job 2']]);
  expect(await p.land('--push', ...noting())).toMatchObject({
    exit: 0,
    landed: [{ id: 1 }, { id: 2, commit: pushed }],
  });
  expect([gitIn(remote, 'rev-parse', 'main'), p.tip()]).toEqual([pushed, pushed]);
  await expectEachLandedOnce(p);
});
