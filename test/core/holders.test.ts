import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, START } from '../support/board.ts';
import { LEASE, MINUTE, outcome, soundBoard, VERBS } from '../support/scenes.ts';

describe('a claim', () => {
  it('holds the task for 30 minutes, and says from where', () => {
    const { ann, add, home } = soundBoard();
    expect(core.claimTask(ann, { id: add() })).toMatchObject({
      status: 'doing',
      assignee: 'ann',
      claim_id: expect.stringMatching(/^\w{4,16}$/),
      claimed_at: START,
      claimed_from: 'todo',
      claim_origin: expect.stringContaining(`:${home}`),
      lease_until: START + LEASE,
      active_at: START,
    });
  });

  it('is refused even under the holder’s own name, saying who has it', () => {
    const { ann, held } = soundBoard();
    const { id } = held();
    const details = { assignee: 'ann', lease_until: START + LEASE, caller: 'ann' };
    expect(refusal(() => core.claimTask(ann, { id }))).toMatchObject({ code: 'CONFLICT', details });
  });

  it('is named by its id, whatever the caller’s name', () => {
    const { ann, bob, held } = soundBoard();
    const mine = held();
    expect(outcome(() => core.doneTask(ann, { id: mine.id, claim: 'another' }))).toBe('CONFLICT');
    expect(core.doneTask(bob, mine)).toMatchObject({ status: 'done', assignee: 'ann' });
  });

  it('passed down by T2A_CLAIM stands for that on T2A_TASK_ID alone', () => {
    const { ann, held, env, home, clock } = soundBoard();
    const [first, second] = [held(), held()];
    const workspace = core.openWorkspace({
      cwd: home,
      env: { ...env, T2A_CLAIM: first.claim, T2A_TASK_ID: `${first.id}` },
    });
    const child = { ...core.openSession(workspace, { caller: 'child', clock }), store: ann.store };
    expect(outcome(() => core.doneTask(child, { id: second.id }))).toBe('CONFLICT');
    expect(core.doneTask(child, { id: first.id }).status).toBe('done');
  });

  it('may be made on a task that was added as doing, which next leaves alone', () => {
    const { ann, add } = soundBoard();
    const id = add({ status: 'doing' });
    expect(outcome(() => core.nextTask(ann, {}))).toBe('NO_TASK');
    expect(core.claimTask(ann, { id }).assignee).toBe('ann');
  });
});

const GUARDED = {
  ...Object.fromEntries(
    ['claim', 'heartbeat', 'release', 'done', 'submit', 'fail', 'block'].map((verb) => [verb, VERBS[verb]]),
  ),
  assign: (session, input) => core.assignTask(session, { ...input, to: 'bob' }),
  'update the assignee': (session, input) => core.updateTask(session, { ...input, assignee: '' }),
  'update the status': (session, input) => core.updateTask(session, { ...input, status: 'archive' }),
  move: (session, input) => core.moveTask(session, { ...input, status: 'idea' }),
  remove: (session, input) => core.removeTask(session, { ...input, confirmed: true }),
};

describe.each([
  ['hold', core.claimTask],
  ['reservation', core.assignTask],
])('a %s', (rule, take) => {
  it.each(Object.entries(GUARDED))('stops another’s %s until it is forced, and the event says so', (_name, act) => {
    const { ann, bob, add, events, unchangedBy } = soundBoard();
    const { id } = take(ann, { id: add() });
    expect(unchangedBy(id, () => act(bob, { id }))).toBe('CONFLICT');
    act(bob, { id, force: true });
    expect(events().at(-1)).toMatchObject({ actor: 'bob', data: { forced: [rule] } });
  });

  it('lets anyone log and edit, without renewing anything', () => {
    const { ann, bob, add, show, advance } = soundBoard();
    const { id, lease_until, active_at } = take(ann, { id: add() });
    advance(MINUTE);
    core.logOnTask(bob, { id, content: 'A thought' });
    core.updateTask(bob, { id, title: 'Better' });
    expect(show(id)).toMatchObject({ title: 'Better', assignee: 'ann', lease_until, active_at });
  });

  it('is given up by release', () => {
    const { ann, add } = soundBoard();
    const { id } = take(ann, { id: add() });
    expect(core.releaseTask(ann, { id })).toMatchObject({ status: 'todo', assignee: null });
  });
});

describe('assigning', () => {
  it.each(core.STATUSES)('works in %s, and keeps the status', (status) => {
    const { ann, taskIn } = soundBoard();
    expect(core.assignTask(ann, { id: taskIn(status), to: 'bob' })).toMatchObject({ status, assignee: 'bob' });
  });

  it('hands a held task over, ending the first claim', () => {
    const { ann, bob, held } = soundBoard();
    const mine = held();
    core.assignTask(ann, { ...mine, to: 'bob' });
    expect(outcome(() => core.doneTask(ann, mine))).toBe('CONFLICT');
    expect(core.doneTask(bob, { id: mine.id }).status).toBe('done');
  });

  it('moves all of a name’s tasks, or none', () => {
    const { person, taskIn, show } = soundBoard();
    const ids = [taskIn('done'), taskIn('doing')];
    expect(outcome(() => core.reassignTasks(person, { from: 'ann', to: 'bob' }))).toBe('CONFLICT');
    expect(ids.map((id) => show(id).assignee)).toEqual(['ann', 'ann']);
    expect(core.reassignTasks(person, { from: 'ann', to: 'bob', force: true })).toEqual({
      from: 'ann',
      to: 'bob',
      updated: 2,
    });
  });
});
