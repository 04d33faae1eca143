import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { LEASE, outcome, soundBoard, VERBS } from '../support/scenes.ts';

const OWNERS_VERBS = {
  heartbeat: 'doing',
  done: 'done',
  submit: 'review',
  fail: 'todo',
  block: 'blocked',
  release: 'todo',
};
const verbs = Object.keys(OWNERS_VERBS);
const ENDING_VERBS = verbs.slice(1);

describe.each([
  ['with its claim id', (mine) => mine],
  ['by name alone', ({ id }) => ({ id })],
])('an owner calling %s', (_how, naming) => {
  it.each(Object.entries(OWNERS_VERBS))('is late, not lost: %s', (verb, status) => {
    const { ann, held, show, advance } = soundBoard();
    const mine = held();
    advance(LEASE);
    expect(show(mine.id).status).toBe('todo');
    const claim_id = verb === 'heartbeat' ? mine.claim : null;
    expect(VERBS[verb](ann, naming(mine))).toMatchObject({ status, claim_id });
  });

  it.each([
    ['claimed', (bob, id) => core.claimTask(bob, { id })],
    ['moved', (bob, id) => core.moveTask(bob, { id, status: 'idea' })],
    ['reserved', (bob, id) => core.assignTask(bob, { id })],
  ])('is refused once another has %s the lapsed task', (_what, replace) => {
    const { ann, bob, held, advance, unchangedBy } = soundBoard();
    const mine = held();
    advance(LEASE);
    replace(bob, mine.id);
    for (const verb of verbs)
      expect(
        unchangedBy(mine.id, () => VERBS[verb](ann, naming(mine))),
        verb,
      ).toBe('CONFLICT');
    expect(refusal(() => core.doneTask(ann, naming(mine))).message).toContain('bob');
  });

  it.each([
    ['edited', (person, id) => core.updateTask(person, { id, title: 'Clearer' })],
    ['logged on', (person, id) => core.logOnTask(person, { id, content: 'Still there?' })],
    ['given back to its owner', (person, id) => core.assignTask(person, { id, to: 'ann' })],
  ])('is still honoured when the lapsed task was only %s', (_what, touch) => {
    const { ann, person, held, advance } = soundBoard();
    const mine = held();
    advance(LEASE);
    touch(person, mine.id);
    expect(core.heartbeatTask(ann, naming(mine)).claim_id).toBe(mine.claim);
  });

  it.each(['todo', 'blocked', 'idea', 'review', 'done', 'archive'])(
    'is told who stopped it by a forced move to %s',
    (status) => {
      const { ann, person, held, show } = soundBoard();
      const mine = held();
      const stopped = core.moveTask(person, { id: mine.id, status, force: true });
      for (const verb of verbs) {
        const error = refusal(() => VERBS[verb](ann, naming(mine)));
        expect(error, verb).toMatchObject({ code: 'CONFLICT', message: expect.stringContaining('person') });
      }
      expect(show(mine.id)).toMatchObject(stopped);
    },
  );
});

it('a stopped task goes to the next agent', () => {
  const { bob, person, held } = soundBoard();
  const { id } = held();
  core.moveTask(person, { id, status: 'todo', force: true });
  expect(core.nextTask(bob, {}).id).toBe(id);
});

it('a first claim cannot finish over a second under the same name, but its result is kept', () => {
  const { ann, held, show, advance, log } = soundBoard();
  const first = held();
  advance(LEASE);
  const { claim_id } = core.claimTask(ann, { id: first.id });
  expect(outcome(() => core.doneTask(ann, { ...first, result: 'Old work' }))).toBe('CONFLICT');
  expect(show(first.id)).toMatchObject({ status: 'doing', claim_id, result: '' });
  expect(log(first.id).at(-1)).toContain('Old work');
});

describe('a claim that its owner ended', () => {
  it.each(ENDING_VERBS)('with %s takes only that verb again, which changes nothing', (ending) => {
    const { ann, held, unchangedBy } = soundBoard();
    const mine = held();
    VERBS[ending](ann, mine);
    for (const verb of verbs) {
      expect(
        unchangedBy(mine.id, () => VERBS[verb](ann, mine)),
        verb,
      ).toBe(verb === ending ? 'ok' : 'CONFLICT');
    }
  });

  it.each(['fail', 'release'])('does not disturb the next holder when %s is repeated', (verb) => {
    const { ann, bob, held, unchangedBy } = soundBoard();
    const mine = held();
    VERBS[verb](ann, mine);
    core.nextTask(bob, {});
    expect(unchangedBy(mine.id, () => VERBS[verb](ann, mine))).toBe('ok');
  });

  it('is nothing to a caller by name: the task’s present state decides', () => {
    const { ann, held } = soundBoard();
    const { id } = held();
    core.releaseTask(ann, { id });
    expect(core.doneTask(ann, { id }).status).toBe('done');
  });

  it.each([
    ['move', core.moveTask, { status: 'idea' }, { status: 'archive' }],
    ['assign', core.assignTask, { to: 'bob' }, { to: 'person' }],
  ])('with a %s does not pass a different one off as a repeat', (_verb, act, first, second) => {
    const { ann, held, unchangedBy } = soundBoard();
    const mine = held();
    act(ann, { ...mine, ...first });
    expect(unchangedBy(mine.id, () => act(ann, { ...mine, ...first }))).toBe('ok');
    expect(unchangedBy(mine.id, () => act(ann, { ...mine, ...second }))).toBe('CONFLICT');
  });

  it('by removing the task cannot remove it again from under its next holder', () => {
    const { ann, bob, held, unchangedBy } = soundBoard();
    const mine = { ...held(), confirmed: true };
    core.removeTask(ann, mine);
    core.claimTask(bob, { id: core.restoreTask(bob, mine).id });
    expect(unchangedBy(mine.id, () => core.removeTask(ann, mine))).toBe('CONFLICT');
  });
});

describe.each([
  ['done', core.doneTask],
  ['submit', core.submitTask],
  ['update to done', (session, input) => core.updateTask(session, { ...input, status: 'done' })],
])('the result of a refused %s', (_name, finish) => {
  it.each([
    ['CONFLICT', (board) => board.held().id],
    ['DEP_NOT_READY', (board) => board.add({ dependsOn: [board.add()] })],
  ])('is kept as a log line after %s', (code, setUp) => {
    const board = soundBoard();
    const id = setUp(board);
    expect(outcome(() => finish(board.bob, { id, result: 'Hours of work' }))).toBe(code);
    expect(board.show(id)).toMatchObject({
      result: '',
      tracks: [{ actor: 'bob', content: expect.stringContaining('Hours of work') }],
    });
  });

  it('is kept for a task that was removed meanwhile', () => {
    const { ann, person, held, log } = soundBoard();
    const mine = held();
    core.removeTask(person, { id: mine.id, confirmed: true, force: true });
    expect(outcome(() => finish(ann, { ...mine, result: 'Hours of work' }))).toBe('NOT_FOUND');
    core.restoreTask(person, mine);
    expect(log(mine.id)).toEqual([expect.stringContaining('Hours of work')]);
  });
});
