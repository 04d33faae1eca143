import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { idsOf, outcome, rawDatabase, soundBoard } from '../support/scenes.ts';

function withProjects(...names) {
  const board = soundBoard();
  for (const name of names) core.addProject(board.ann, { name });
  return board;
}

it('with none, reads are empty and create no file', () => {
  const { ann, events, path } = soundBoard();
  expect([
    core.listProjects(ann).items,
    core.listTasks(ann, {}).items,
    core.listReady(ann, {}).items,
    events(),
  ]).toEqual([[], [], [], []]);
  expect(existsSync(path)).toBe(false);
});

it('a call uses the project it names, then the environment’s, then the default, which the first one is', () => {
  const { ann } = withProjects('one', 'two', 'three');
  const chosen = (session, project) => core.addTask(session, { title: 'T', project }).project_id;
  const inTwo = { ...ann, project: 'two' };
  expect([chosen(inTwo, 'three'), chosen(inTwo), chosen(ann)]).toEqual([3, 2, 1]);
  core.setDefaultProject(ann, { project: 'three' });
  expect(chosen(ann)).toBe(3);
});

it('a project is named by its name or, failing that, its id', () => {
  const { add, show } = withProjects('2', 'other', 'third');
  expect(['2', '3'].map((project) => show(add({ project })).project_name)).toEqual(['2', 'third']);
});

it('an unknown name is an error only where a project is needed', () => {
  const { ann, add } = withProjects('one');
  const lost = { ...ann, project: 'onr' };
  for (const call of [core.listTasks, core.listReady, core.nextTask, core.addTask]) {
    expect(outcome(() => call(lost, { title: 'T' }))).toBe('NOT_FOUND');
  }
  expect(core.claimTask(lost, { id: add() }).status).toBe('doing');
});

it('names are unique, and a renamed default stays the default', () => {
  const { ann, add, show } = withProjects('one', 'two');
  expect(outcome(() => core.addProject(ann, { name: 'one' }))).toBe('EXISTS');
  expect(outcome(() => core.renameProject(ann, { project: 'one', name: 'two' }))).toBe('EXISTS');
  core.renameProject(ann, { project: 'one', name: '一' });
  expect(show(add()).project_name).toBe('一');
});

describe('removing a project', () => {
  it('needs confirming, and force while a task is held', () => {
    const { bob, held, unchangedBy } = withProjects('one');
    const { id } = held();
    expect(unchangedBy(id, () => core.removeProject(bob, { project: 'one', confirmed: false }))).toBe(
      'CONFIRM_REQUIRED',
    );
    expect(unchangedBy(id, () => core.removeProject(bob, { project: 'one', confirmed: true }))).toBe('CONFLICT');
    expect(core.removeProject(bob, { project: 'one', confirmed: true, force: true }).removedTasks).toBe(1);
  });

  it('backs up first, frees dependents elsewhere, and leaves the only other in use', () => {
    const { ann, add, events } = withProjects('one', 'two');
    const outside = add({ project: 'two', dependsOn: [add()] });
    core.removeTask(ann, { id: add(), confirmed: true });
    const { backup, ...reply } = core.removeProject(ann, { project: 'one', confirmed: true });
    expect(reply).toEqual({ id: 1, removedTasks: 1 });
    expect(rawDatabase(backup).prepare('SELECT id FROM tasks ORDER BY id').pluck().all()).toEqual([1, 2]);
    expect(idsOf(core.listReady(ann, {}))).toEqual([outside]);
    expect(events({ task: 1 })).toHaveLength(1);
  });

  it('that was the default leaves no guess among several', () => {
    const { ann, add } = withProjects('one', 'two', 'three');
    core.removeProject(ann, { project: 'one', confirmed: true });
    expect(outcome(add)).toBe('USAGE');
  });
});
