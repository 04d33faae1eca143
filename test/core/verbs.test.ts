import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, START } from '../support/board.ts';
import { outcome, soundBoard, VERBS } from '../support/scenes.ts';

const NO = 'INVALID_STATUS';
const HIS = 'CONFLICT';

// Ann brought the task to each status. A status in a cell is where the task ends up; a code is a refusal.
// biome-ignore format: a table
const BY_ANN = {
  //          idea       todo       doing      blocked    review     done    archive
  claim:     ['doing',   'doing',   HIS,       'doing',   'doing',   NO,     NO],
  heartbeat: ['doing',   'doing',   'doing',   NO,        NO,        NO,     NO],
  release:   [NO,        NO,        'todo',    'todo',    NO,        NO,     NO],
  done:      ['done',    'done',    'done',    'done',    'done',    'done', NO],
  fail:      ['todo',    'todo',    'todo',    'todo',    'todo',    NO,     NO],
  submit:    ['review',  'review',  'review',  'review',  'review',  NO,     NO],
  approve:   [NO,        NO,        NO,        NO,        HIS,       NO,     NO],
  reject:    [NO,        NO,        NO,        NO,        'todo',    NO,     NO],
  block:     ['blocked', 'blocked', 'blocked', 'blocked', 'blocked', NO,     NO],
  unblock:   [NO,        NO,        NO,        'todo',    NO,        NO,     NO],
};

// biome-ignore format: a table
const BY_BOB = {
  //          idea       todo       doing  blocked    review     done  archive
  claim:     ['doing',   'doing',   HIS,   'doing',   'doing',   NO,   NO],
  heartbeat: ['doing',   'doing',   HIS,   NO,        NO,        NO,   NO],
  release:   [NO,        NO,        HIS,   'todo',    NO,        NO,   NO],
  done:      ['done',    'done',    HIS,   'done',    HIS,       HIS,  NO],
  fail:      ['todo',    'todo',    HIS,   'todo',    'todo',    NO,   NO],
  submit:    ['review',  'review',  HIS,   'review',  HIS,       NO,   NO],
  approve:   [NO,        NO,        NO,    NO,        'done',    NO,   NO],
  reject:    [NO,        NO,        NO,    NO,        'todo',    NO,   NO],
  block:     ['blocked', 'blocked', HIS,   'blocked', 'blocked', NO,   NO],
  unblock:   [NO,        NO,        NO,    'todo',    NO,        NO,   NO],
};

describe.each([
  ['ann', BY_ANN],
  ['bob', BY_BOB],
])('every verb in every status, used by %s', (caller, table) => {
  it.each(Object.entries(table))('%s', (verb, expected) => {
    const board = soundBoard();
    const results = core.STATUSES.map((status) => {
      const id = board.taskIn(status);
      const before = board.show(id);
      const code = outcome(() => VERBS[verb](board.as(caller), { id }));
      if (code === 'ok') return board.show(id).status;
      expect(board.show(id)).toEqual(before);
      return code;
    });
    expect(results).toEqual(expected);
  });
});

describe('what a verb leaves behind', () => {
  const FREE = { assignee: null, claimed_at: null };

  it.each([
    ['release', { reason: 'Why' }, { status: 'todo', ...FREE }],
    [
      'done',
      { result: 'Why' },
      { status: 'done', assignee: 'ann', claimed_at: START, result: 'Why', done_at: START + 1 },
    ],
    ['submit', { result: 'Why' }, { status: 'review', assignee: 'ann', claimed_at: START, submitted_by: 'ann' }],
    ['fail', { error: 'Why' }, { status: 'todo', ...FREE, attempts: 1, last_error: 'Why' }],
    ['block', { reason: 'Why' }, { status: 'blocked', assignee: 'ann', claimed_at: null, blocked_reason: 'Why' }],
  ])('%s ends the claim, with one event and one log line', (verb, input, expected) => {
    const { ann, held, show, events, advance } = soundBoard();
    const { id } = held();
    advance(1);
    const reply = VERBS[verb](ann, { id, ...input });
    expect(reply).toMatchObject({ ...expected, lease_until: null, claim_id: null, updated_at: START + 1, revision: 1 });
    const { unblocked: _, ...task } = reply;
    expect(show(id)).toMatchObject(task);
    expect(show(id).tracks).toMatchObject([
      { actor: 'ann', content: expect.stringMatching(/^[A-Z][a-z ]+: Why$/), kind: verb },
    ]);
    expect(events({ task: id }).slice(2)).toMatchObject([
      { kind: `task.${verb}`, actor: 'ann', data: { before: { status: 'doing' }, after: { status: expected.status } } },
    ]);
  });

  it('claim, heartbeat and assign leave no log line', () => {
    const { ann, held, log } = soundBoard();
    const { id } = held();
    core.heartbeatTask(ann, { id });
    core.assignTask(ann, { id, to: 'bob' });
    expect(log(id)).toEqual([]);
  });

  it.each(['done', 'submit'])('%s makes the caller the assignee where there was none', (verb) => {
    const { bob, add } = soundBoard();
    expect(VERBS[verb](bob, { id: add() }).assignee).toBe('bob');
  });

  it('a refusal for the status says which it is', () => {
    const { ann, add } = soundBoard();
    const id = add({ status: 'archive' });
    expect(refusal(() => core.claimTask(ann, { id, force: true }))).toMatchObject({
      code: NO,
      details: { status: 'archive' },
    });
  });
});

describe('failing', () => {
  it.each([
    [{}, ['todo', 'todo', 'blocked']],
    [{ max: 2 }, ['todo', 'blocked']],
    [{ retry: false }, ['blocked']],
  ])('with %o goes to %o', (input, statuses) => {
    const { ann, add } = soundBoard();
    const id = add();
    const failOnce = () => core.failTask(ann, { id, claim: core.claimTask(ann, { id }).claim_id, ...input }).status;
    expect(statuses.map(failOnce)).toEqual(statuses);
  });

  it('is forgotten by unblock, whose answer reaches the next claimer', () => {
    const { ann, bob, person, held } = soundBoard();
    const { id } = held();
    core.failTask(ann, { id, error: 'No key', retry: false });
    const unblocked = core.unblockTask(person, { id, answer: 'Under the mat' });
    expect(unblocked).toMatchObject({ status: 'todo', assignee: null, attempts: 0, blocked_reason: '' });
    expect(core.nextTask(bob, {}).tracks.at(-1).content).toContain('Under the mat');
  });
});

it('the finisher repeating done changes nothing', () => {
  const { ann, taskIn, unchangedBy } = soundBoard();
  const id = taskIn('done');
  expect(unchangedBy(id, () => core.doneTask(ann, { id, result: 'Again' }))).toBe('ok');
});
