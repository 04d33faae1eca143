import { expect, test } from 'vitest';
import { isQueued, type LandingState, landingStateOf } from '../../src/core/board/queue/state.ts';

type Columns = Parameters<typeof landingStateOf>[0];

const WORKED_ON: Columns = {
  status: 'todo',
  branch: 't2a/1',
  landing: null,
  held_reason: null,
  held_detail: '',
  returned: null,
  pending_commit: null,
  unchanged_at: null,
};
const ACCEPTED = { status: 'done', landing: 'waiting', pending_commit: 'abc' } as const;

test.each<[Partial<Columns>, LandingState, boolean]>([
  [{}, { kind: 'none' }, false],
  [{ unchanged_at: 1 }, { kind: 'none' }, false],
  [{ status: 'done', branch: null }, { kind: 'none' }, false],
  [{ status: 'review', pending_commit: 'abc' }, { kind: 'in_review', commit: 'abc' }, false],
  [{ status: 'review', unchanged_at: 1 }, { kind: 'unchanged' }, false],
  [{ status: 'done', unchanged_at: 1 }, { kind: 'unchanged' }, false],
  [{ returned: 'conflict' }, { kind: 'returned', reason: 'conflict' }, false],
  [ACCEPTED, { kind: 'waiting' }, true],
  [
    { ...ACCEPTED, held_reason: 'in_the_way', held_detail: 'a.ts' },
    { kind: 'held', reason: 'in_the_way', detail: 'a.ts' },
    true,
  ],
  [{ status: 'done', landing: 'landed', unchanged_at: 1 }, { kind: 'landed' }, false],
  [{ status: 'archive', landing: 'landed' }, { kind: 'landed' }, false],
  [{ status: 'archive', pending_commit: 'abc' }, { kind: 'archived_unlanded' }, false],
  [{ status: 'done' }, { kind: 'nothing_accepted', branch: 't2a/1' }, false],
])('a task with %o stands at %o', (columns, state, queued) => {
  const task = { ...WORKED_ON, ...columns };
  expect(landingStateOf(task)).toEqual(state);
  expect(isQueued(task)).toBe(queued);
});
