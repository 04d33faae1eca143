/** What must hold after every step. A failure's message starts with the name of the check. */
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { hasDeadlock, progressOf, taskOf, waitingOn } from './spec/family.ts';
import { OPEN, PARKED, ready, reclaim } from './spec/state.ts';

function same(check, actual, expected) {
  if (isDeepStrictEqual(actual, expected)) return;
  const { message } = new assert.AssertionError({ actual, expected, operator: 'deepStrictEqual' });
  assert.fail(`${check}: ${message}`);
}

const sorted = (edges) => edges.map(String).sort();
const ofTask = (rows, id) => rows.filter((row) => row.task_id === id);
export const claimIds = (real, id) => ofTask(real.claims, id).map((claim) => claim.id);

export function modelAgrees(real, model) {
  const expected = model.tasks.toSorted((a, b) => a.project_id - b.project_id);
  same(
    'model: order',
    real.tasks.map(({ id }) => id),
    expected.map(({ id }) => id),
  );
  for (const [n, { claims, ...task }] of expected.entries()) {
    const { code, position, created_at, updated_at, moved_at, claim_origin, claim_id, wakes_at, ...actual } =
      real.tasks[n];
    actual.claim = claim_id === null ? null : claimIds(real, task.id).indexOf(claim_id);
    actual.log = ofTask(real.tracks, task.id).map(({ kind }) => kind);
    if (task.blocked_reason === PARKED && actual.blocked_reason) actual.blocked_reason = PARKED;
    same(`model: task ${task.id}`, actual, {
      ...task,
      waiting_on: waitingOn(model, task),
      progress: progressOf(model, task),
    });
  }
  same('model: edges', sorted(real.edges), sorted(model.edges));
  same(
    'model: projects',
    real.projects.map(({ id, name, review_required }) => ({ id, name, review_required })),
    model.projects,
  );
}

export function oneHolder({ tasks, claims }) {
  const held = tasks.filter((task) => task.claim_id !== null || (task.status === 'doing' && task.assignee !== null));
  same(
    'one holder',
    claims
      .filter(({ ending }) => ending === null)
      .map(({ task_id, id, agent }) => [task_id, id, agent, 'doing'])
      .sort(),
    held.map(({ id, claim_id, assignee, status }) => [id, claim_id, assignee, status]).sort(),
  );
}

export const noDeadlock = (real) => assert(!hasDeadlock(real), 'no deadlock');

export const noViolations = (subject) => same('findViolations', subject.violations(), []);

/** Runs while leases may have lapsed unseen, which `ready` must allow for without writing. */
export function readyAgreesWithClaim(subject, before, caller) {
  const model = structuredClone(before);
  reclaim(model, () => undefined);
  const listed = model.projects.flatMap(({ name: project }) => {
    const query = { caller, project, statuses: OPEN };
    const ids = subject.ready(query);
    same(
      'ready',
      ids,
      ready(model, query).map(({ id }) => id),
    );
    return ids;
  });
  // One may claim one's own submission, though it is never offered.
  const candidates = model.tasks.filter((task) => task.status !== 'review' || task.submitted_by !== caller);
  same(
    'ready agrees with claim',
    subject.claimable(
      caller,
      candidates.map(({ id }) => id),
    ),
    listed.sort((a, b) => a - b),
  );
}

/** Positions, waiting, deferral and progress also change through other tasks, which the replay covers. */
const ownState = ({ tasks, tracks }, id) => {
  const { position, waiting_on, wakes_at, progress, ...task } = tasks.find((each) => each.id === id) ?? {};
  return [task, ofTask(tracks, id).length];
};

export function everyChangeHasItsEvent(before, real, { caller, now, code }) {
  const { events } = real;
  for (const { kind, actor, ts, task_id } of events) {
    const movedItself = kind === 'task.update' && actor === 'system' && taskOf(real, task_id)?.epic;
    same(
      `events: who and when of ${kind}`,
      [actor, ts],
      [kind === 'task.reclaim' || movedItself ? 'system' : caller, now],
    );
    assert(code === 'ok' || kind === 'task.reclaim' || kind === 'task.log', `events: a refusal left ${kind}`);
  }
  if (events.some(({ kind }) => kind === 'project.remove')) return;
  for (const id of new Set([...before.tasks, ...real.tasks].map((task) => task.id))) {
    if (ofTask(events, id).length === 0) same(`events: none for task ${id}`, ownState(real, id), ownState(before, id));
  }
}

export function replayAgrees(real, replayed) {
  const stored = (tasks) =>
    [...tasks].map(({ waiting_on, wakes_at, progress, ...task }) => task).sort((a, b) => a.id - b.id);
  same('replay: tasks', stored(replayed.tasks.values()), stored(real.tasks));
  same('replay: edges', sorted(replayed.edges), sorted(real.edges));
  same('replay: projects', [...replayed.projects.values()], real.projects);
}

export const sameOutcome = (actual, expected) => same('model: outcome', actual, expected);
