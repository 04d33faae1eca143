import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, START } from '../support/board.ts';
import { idsOf, outcome, soundBoard } from '../support/scenes.ts';

describe('a new task', () => {
  it('has every field, and goes last in a project called default', () => {
    const { ann } = soundBoard();
    const [first, second] = ['One', 'Two'].map((title) => core.addTask(ann, { title }));
    const absent =
      'assignee claimed_at lease_until external_key claim_id claimed_from claim_origin active_at submitted_by done_at';
    expect(first).toMatchObject({
      ...Object.fromEntries(absent.split(' ').map((field) => [field, null])),
      ...{
        content: '',
        last_error: '',
        result: '',
        blocked_reason: '',
        labels: [],
        waiting_on: [],
        attempts: 0,
        lapses: 0,
      },
      code: expect.stringMatching(/^T-[A-HJ-NP-Z2-9]{6}$/),
      status: 'todo',
      priority: 'normal',
      created_at: START,
      updated_at: START,
    });
    expect(second.position).toBeGreaterThan(first.position);
    expect(core.listProjects(ann).items).toMatchObject([{ name: 'default', task_count: 2, review_required: false }]);
  });

  it.each([
    ['TODO', 'High', 'todo', 'high'],
    ['灵感区', '低', 'idea', 'low'],
    ['待验收', '普通', 'review', 'normal'],
    ['已完成', '高', 'done', 'high'],
  ])('reads %s and %s as %s and %s', (givenStatus, givenPriority, status, priority) => {
    const { add, show } = soundBoard();
    expect(show(add({ status: givenStatus, priority: givenPriority }))).toMatchObject({ status, priority });
  });

  it('is not added twice under one key, in any project', () => {
    const { ann, add } = soundBoard();
    const id = add({ key: 'k', title: 'First' });
    core.addProject(ann, { name: 'other' });
    expect(core.addTask(ann, { title: 'Second', key: 'k', project: 'other' })).toMatchObject({
      id,
      title: 'First',
      existing: true,
    });
  });

  it('that is refused leaves nothing, not even a project', () => {
    const { add, events } = soundBoard();
    expect(outcome(() => add({ dependsOn: [1] }))).toBe('NOT_FOUND');
    expect(events()).toEqual([]);
  });
});

it('a task is named by its id or its code, and by nothing looser', () => {
  const { add, show } = soundBoard();
  const { id, code } = show(add({ title: 'Title' }));
  for (const ref of [1, '1', '#1', code, code.toLowerCase()]) expect(show(ref).id).toBe(id);
  for (const ref of ['1x', '1.0', '-1', '0x1', '', 'Title', code.slice(2), code.slice(0, -1)])
    expect(
      outcome(() => show(ref)),
      ref,
    ).toBe('USAGE');
  expect(outcome(() => show(2))).toBe('NOT_FOUND');
});

describe('the revision', () => {
  it.each([
    [{ title: 'New' }, 1],
    [{ content: 'New' }, 1],
    [{ priority: 'low' }, 1],
    [{ addLabels: 'new' }, 1],
    [{ title: 'A task' }, 0],
    [{ result: 'New' }, 0],
    [{ status: 'doing' }, 0],
    [{ assignee: 'bob' }, 0],
  ])('after %o grows by %i', (change, growth) => {
    const { ann, add, show } = soundBoard();
    const { id, revision } = show(add());
    expect(core.updateTask(ann, { id, ...change }).revision).toBe(revision + growth);
  });

  it('guards an edit against another edit, but not against a heartbeat', () => {
    const { ann, person, held, show, unchangedBy } = soundBoard();
    const { id, revision } = show(held().id);
    const save = (content) => core.updateTask(person, { id, content, ifRevision: revision });
    core.heartbeatTask(ann, { id });
    expect(save('First').content).toBe('First');
    expect(unchangedBy(id, () => save('Second'))).toBe('CONFLICT');
  });
});

it('labels are added and removed, each once', () => {
  const { ann, add } = soundBoard();
  expect(
    core.updateTask(ann, { id: add({ labels: 'a,b,a' }), addLabels: ['c', 'b'], removeLabels: 'a' }).labels,
  ).toEqual(['b', 'c']);
});

it('ticking changes only the nth checklist line, leaving examples in code alone', () => {
  const { ann, add } = soundBoard();
  const content = '- [ ] one\r\n```\n- [ ] example\n```\n  - [ ] 二';
  const id = add({ content });
  expect(core.checkTask(ann, { id, item: 2, checked: true }).content).toBe(content.replace('[ ] 二', '[x] 二'));
  expect(core.checkTask(ann, { id, item: 2, checked: false }).content).toBe(content);
  expect(outcome(() => core.checkTask(ann, { id, item: 3, checked: true }))).toBe('NOT_FOUND');
});

it.each([
  ['a fence that names a language closes nothing', '```\n```md\n- [ ] example\n```\n- [ ] real'],
  ['nor does a shorter one', '````\n```\n- [ ] example\n````\r\n- [ ] real'],
  ['backticks may follow a fence of tildes', '~~~ `sh`\n- [ ] example\n~~~\n- [ ] real'],
  ['code within a line opens nothing', '```code```\n- [ ] real'],
])('in a checklist, %s', (_rule, content) => {
  expect(core.checklistOf(content).map(({ text }) => text)).toEqual(['real']);
});

it('a list filters by status, label and assignee', () => {
  const { ann, add, held } = soundBoard();
  const [idea, todo, doing] = [add({ status: 'idea', labels: 'x' }), add({ labels: 'y' }), held().id];
  expect(idsOf(core.listTasks(ann, { status: 'idea,doing' }))).toEqual([idea, doing]);
  expect(idsOf(core.listTasks(ann, { label: 'x,y' }))).toEqual([idea, todo]);
  expect(idsOf(core.listTasks(ann, { assignee: 'ann' }))).toEqual([doing]);
  expect(core.listTasks(ann, { limit: 2 }).page).toEqual({ offset: 0, limit: 2, more: true, total: 3 });
  expect(refusal(() => core.listTasks(ann, { status: 'doign' }))).toMatchObject({
    code: 'USAGE',
    message: expect.stringContaining('doing'),
  });
});
