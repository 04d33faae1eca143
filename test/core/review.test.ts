import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { LEASE, outcome, soundBoard, VERBS } from '../support/scenes.ts';

describe('a submission', () => {
  it('is never approved by another’s done, even forced', () => {
    const { bob, taskIn } = soundBoard();
    const id = taskIn('review');
    const { error, hint } = core.errorDocument(
      refusal(() => core.doneTask(bob, { id, force: true })),
      'en',
    );
    expect([error.code, hint]).toEqual(['CONFLICT', expect.stringContaining(`approve ${id}`)]);
  });

  it('frees its dependents only when approved', () => {
    const { bob, add, taskIn, show } = soundBoard();
    const id = taskIn('review');
    const dependent = add({ dependsOn: [id] });
    expect(show(dependent).waiting_on).toEqual([id]);
    expect(core.approveTask(bob, { id })).toMatchObject({
      status: 'done',
      assignee: 'ann',
      result: 'The work',
      unblocked: [dependent],
    });
  });

  it('is approved by its submitter only by force, even after claiming it', () => {
    const { ann, bob, taskIn, events } = soundBoard();
    const id = taskIn('review');
    const { claim_id: claim } = core.claimTask(ann, { id });
    expect(outcome(() => core.approveTask(ann, { id }))).toBe('CONFLICT');
    expect(outcome(() => core.approveTask(bob, { id, claim }))).toBe('CONFLICT');
    core.approveTask(ann, { id, force: true });
    expect(events().at(-1).data.forced).toEqual(['self-approval']);
  });

  it('when rejected, gives the next claimer the reason', () => {
    const { ann, bob, taskIn } = soundBoard();
    const id = taskIn('review');
    expect(core.rejectTask(bob, { id, reason: 'No tests' })).toMatchObject({ status: 'todo', assignee: null });
    expect(core.nextTask(ann, {}).tracks.at(-1).content).toContain('No tests');
  });

  it('is skipped by its submitter’s next', () => {
    const { ann, bob, taskIn } = soundBoard();
    const id = taskIn('review');
    expect(outcome(() => core.nextTask(ann, { status: 'review' }))).toBe('NO_TASK');
    expect(core.nextTask(bob, { status: 'review' }).id).toBe(id);
  });
});

it('where review is required, done submits, and a repeat changes nothing', () => {
  const { ann, person, held, unchangedBy } = soundBoard();
  const mine = held();
  core.setProject(person, { project: 'default', reviewRequired: true });
  expect(core.doneTask(ann, { ...mine, result: 'R' })).toMatchObject({
    status: 'review',
    submitted_by: 'ann',
    result: 'R',
    done_at: null,
    unblocked: [],
  });
  for (const input of [mine, { id: mine.id }]) expect(unchangedBy(mine.id, () => core.doneTask(ann, input))).toBe('ok');
});

describe('a task claimed from review', () => {
  function underReview() {
    const board = soundBoard();
    const task = core.claimTask(board.bob, { id: board.taskIn('review') });
    return { ...board, task, id: task.id, claim: task.claim_id };
  }

  it('keeps the result and the submitter', () => {
    expect(underReview().task).toMatchObject({
      assignee: 'bob',
      claimed_from: 'review',
      result: 'The work',
      submitted_by: 'ann',
    });
  });

  it.each([
    ['approve', 'done'],
    ['reject', 'todo'],
  ])('takes %s from its holder alone, even a late one', (verb, status) => {
    const { bob, person, id, claim, advance } = underReview();
    expect(outcome(() => VERBS[verb](person, { id }))).toBe('CONFLICT');
    advance(LEASE);
    expect(VERBS[verb](bob, { id, claim }).status).toBe(status);
    expect(VERBS[verb](bob, { id, claim }).status).toBe(status);
  });

  it.each(['done', 'submit'])('refuses %s', (verb) => {
    const { bob, id, unchangedBy } = underReview();
    expect(unchangedBy(id, () => VERBS[verb](bob, { id }))).toBe('CONFLICT');
  });

  it.each([
    ['release', ({ bob, id }) => core.releaseTask(bob, { id })],
    ['failure', ({ bob, id }) => core.failTask(bob, { id, retry: false })],
    ['lapse', ({ advance }) => advance(LEASE)],
  ])('returns to review on a %s', (_name, end) => {
    const board = underReview();
    end(board);
    expect(board.show(board.id)).toMatchObject({
      status: 'review',
      assignee: 'ann',
      submitted_by: 'ann',
      result: 'The work',
      claim_id: null,
    });
  });
});

it('the label needs-review makes done a submission, as a project that requires review does', () => {
  const board = testBoard();
  const [ann, bob] = [board.as('ann'), board.as('bob')];
  const { id } = core.addTask(ann, { title: 'Job', labels: ['Needs-Review'] });
  expect([core.doneTask(bob, { id }).status, core.doneTask(bob, { id }).status]).toEqual(['review', 'review']);
  expect(core.approveTask(ann, { id }).status).toBe('done');
});
