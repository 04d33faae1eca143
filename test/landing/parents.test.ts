/** What a task starts from, and lands after, when it has a parent or children. */
import { expect, test } from 'vitest';
import { ids, project } from './project.ts';

const EPIC = '--epic';

/** A project with these tasks, each given as its work or `EPIC`, and then its flags. */
async function planned(...tasks: string[][]) {
  const p = project();
  for (const [n, [work, ...flags]] of tasks.entries()) {
    await p.t2a('task', 'add', `Job ${n + 1}`, ...(work === EPIC ? [EPIC] : []), ...flags);
    p.setWork(n + 1, work);
  }
  const statuses = (...some: number[]) => Promise.all(some.map(async (id) => (await p.show(id)).status));
  return { ...p, statuses };
}

const under = (id: number) => ['--parent', String(id)];
const after = (id: number) => ['--on', String(id)];

test("a task starts from all that is below its ancestors' prerequisites, and lands after it", async () => {
  const p = await planned(
    [EPIC],
    [EPIC, ...under(1)],
    ['touch a', ...under(2)],
    ['touch b', ...under(1)],
    [EPIC, ...after(1)],
    [EPIC, ...under(5)],
    ['ls > "$HOME/seen"; touch c', ...under(6)],
  );
  expect(await p.run()).toMatchObject({ exit: 0 });
  expect(p.noted('seen')).toBe('a\nb\nshared.txt\n');
  expect(await p.show(1)).toMatchObject({ status: 'done', landing: null, pending_commit: null });

  expect((await p.land('7')).held).toMatchObject([{ id: 7, reason: 'prerequisite', detail: '#3, #4' }]);
  expect(ids((await p.land('--dry-run')).landed)).toEqual([3, 4, 7]);
  expect(ids((await p.land()).landed)).toEqual([3, 4, 7]);
  expect([p.files(), p.leftovers()]).toEqual([['a', 'b', 'c', 'shared.txt'], []]);

  const reverted = await p.t2a('task', 'revert', '3', '--reason', 'Wrong');
  expect(reverted.data.landed_dependents).toEqual([7]);
  expect(await p.statuses(1, 2, 3, 4, 5)).toEqual(['todo', 'todo', 'todo', 'done', 'done']);
});

test('a parent starts from its children and lands after them, but not after one that was dropped', async () => {
  const p = await planned(
    ['cat a b > whole'],
    ['echo a > a', ...under(1)],
    ['echo b > b', ...under(1)],
    ['false', ...under(1)],
  );
  await p.t2a('task', 'move', '4', 'archive');
  expect(await p.run()).toMatchObject({ exit: 0 });
  expect((await p.land('1')).held).toMatchObject([{ id: 1, reason: 'prerequisite', detail: '#2, #3' }]);
  expect([ids((await p.land()).landed), p.read('whole')]).toEqual([[2, 3, 1], 'a\nb\n']);
});

test('a returned child reopens its epic, and holds what waits on the epic until it is mended', async () => {
  const p = await planned(
    [EPIC],
    ['{ grep -x user shared.txt; echo agent; } > new; mv new shared.txt', ...under(1)],
    ['touch later', ...after(1)],
  );
  await p.run();
  p.commit({ 'shared.txt': 'user\n' });
  expect(await p.land()).toMatchObject({ returned: [{ id: 2 }], held: [{ id: 3, reason: 'prerequisite' }] });
  expect(await p.statuses(1, 2)).toEqual(['todo', 'todo']);

  expect(await p.run('--land')).toMatchObject({ exit: 0 });
  expect([await p.statuses(1, 2), p.files()]).toEqual([
    ['done', 'done'],
    ['later', 'shared.txt'],
  ]);
});

test('a child that a landed parent gains reaches the tasks that wait on that parent', async () => {
  const p = await planned(['touch whole']);
  await p.run('--land');
  p.setWork(2, 'touch part');
  p.setWork(3, 'cp part copy');
  await p.t2a('task', 'add', 'Part', ...under(1));
  await p.t2a('task', 'add', 'Later', ...after(1));
  expect(await p.run()).toMatchObject({ exit: 0 });
  expect((await p.land('3')).held).toMatchObject([{ id: 3, detail: '#2' }]);
});

test('a task whose work waits to land cannot become an epic', async () => {
  const p = await planned(['touch a']);
  await p.run();
  expect(await p.cli.json(['task', 'update', '1', EPIC], { cwd: p.root })).toMatchObject({
    error: { code: 'INVALID_STATUS' },
  });
  expect(await p.show(1)).toMatchObject({ epic: false, landing: 'waiting' });
});
