/** Random histories. A step is drawn blind, so that any part of a history is a history too, and shrinks well. */
import fc from 'fast-check';

const MINUTE = 60_000;
export const NAMES = ['ann', 'bob', 'cat'];
export const PROJECTS = ['web', 'api'];
const STATUSES = ['todo', 'idea', 'doing', 'blocked', 'review', 'done', 'archive'];

const pick = fc.constantFrom;
/** `usual` in all but one case of `odds`. */
const rarely = (odds, usual, ...others) =>
  fc.oneof(
    { withCrossShrink: true },
    { weight: odds - 1, arbitrary: fc.constant(usual) },
    { weight: 1, arbitrary: pick(...others) },
  );

function fieldsByVerb(tasks, family = false) {
  const id = fc.integer({ min: 1, max: tasks });
  const force = rarely(5, undefined, true);
  // A claim is counted back from the task's latest.
  const onTask = { id, force, claim: rarely(2, undefined, 0, 0, 0, 0, 1, 2, 'unknown') };
  const project = rarely(4, 'web', 'api', 'api', 'api', 'app');
  const lease = pick(undefined, MINUTE, MINUTE, 90 * MINUTE, 'none');
  const reason = pick('', 'why');
  const result = pick('', 'first', 'second');
  const priority = pick('normal', 'high', 'low');
  const labels = fc.subarray(['ui', 'bug']);
  const confirmed = rarely(8, true, false);
  const defer = pick(MINUTE, 30 * MINUTE, 150 * MINUTE, 'none');
  const sometimes = (value) =>
    fc.oneof({ weight: family ? 1 : 6, arbitrary: pick(undefined) }, { weight: 1, arbitrary: value });
  return {
    claim: { ...onTask, lease },
    next: {
      project,
      lease,
      label: rarely(5, undefined, 'ui'),
      statuses: pick(['todo'], ['todo'], ['review'], STATUSES.slice(0, 5)),
    },
    heartbeat: { ...onTask, lease, automatic: rarely(4, undefined, true) },
    release: onTask,
    done: { ...onTask, result },
    submit: { ...onTask, result },
    fail: {
      ...onTask,
      error: pick('crash', 'timeout'),
      max: rarely(4, undefined, 2, 9),
      retry: rarely(8, undefined, false),
    },
    approve: onTask,
    reject: { ...onTask, reason },
    block: { ...onTask, reason },
    unblock: onTask,
    assign: { ...onTask, to: pick(undefined, '', ...NAMES) },
    reassign: { force, from: pick(...NAMES), to: pick(...NAMES) },
    move: { ...onTask, lease, reason, status: pick(...STATUSES) },
    update: { ...onTask, lease, status: pick(...STATUSES) },
    reorder: { ...onTask, on: id, place: pick('after', 'before', 'top') },
    transfer: { ...onTask, project },
    edit: {
      ...onTask,
      title: pick('A task', 'Renamed'),
      priority,
      addLabels: labels,
      removeLabels: labels,
      ifRevision: rarely(3, undefined, 1, 2),
    },
    check: { ...onTask, item: pick(1, 2, 3), checked: fc.boolean() },
    log: onTask,
    link: { ...onTask, on: id },
    unlink: { ...onTask, on: id },
    reparent: { ...onTask, parent: fc.oneof({ weight: 5, arbitrary: id }, { weight: 1, arbitrary: pick('none') }) },
    setEpic: { ...onTask, epic: rarely(4, true, false) },
    defer: { ...onTask, defer },
    // Counted back from the latest action that can be undone.
    undo: { back: pick(0, 0, 1, 2) },
    remove: { ...onTask, confirmed },
    restore: { id },
    show: { id },
    add: {
      project,
      priority: pick(undefined, 'normal', 'high', 'low'),
      parent: sometimes(id),
      epic: sometimes(fc.boolean()),
      defer: sometimes(defer),
      status: rarely(2, 'todo', ...STATUSES),
      key: pick(undefined, 'key-1', 'key-2'),
      dependsOn: fc.uniqueArray(id, { maxLength: 2 }),
    },
    addProject: { project },
    renameProject: { project: pick('api', 'app'), name: pick('api', 'app', 'web') },
    setReview: { project, reviewRequired: fc.boolean() },
    removeProject: { project: pick('api', 'app'), force, confirmed },
  };
}

export const VERBS = Object.keys(fieldsByVerb(1));

/** Every verb has weight 1 in every theme. The extra weights lead to states that an even mix would seldom reach. */
const THEMES = [
  { tasks: 6, calm: 6, weights: { next: 4, claim: 2, done: 2, move: 2, restore: 2 } },
  {
    tasks: 2,
    calm: 3,
    weights: { claim: 12, heartbeat: 12, release: 4, done: 3, fail: 5, block: 3, assign: 6, move: 8, restore: 4 },
  },
  {
    tasks: 2,
    calm: 4,
    weights: { claim: 12, submit: 12, done: 6, approve: 6, reject: 4, move: 12, setReview: 3, restore: 4 },
  },
  { tasks: 1, calm: 8, weights: { claim: 15, submit: 10, done: 10, block: 6, move: 30, update: 10, restore: 8 } },
  { tasks: 4, calm: 8, weights: { link: 25, unlink: 3, remove: 12, restore: 16, done: 4, next: 3, add: 3 } },
  { tasks: 4, calm: 8, weights: { reorder: 150, next: 5, release: 5, restore: 3 } },
  // Deadlocks, epics, and deferral.
  {
    tasks: 5,
    calm: 12,
    family: true,
    weights: { reparent: 30, link: 20, unlink: 10, remove: 12, restore: 20, undo: 16, add: 6 },
  },
  {
    tasks: 5,
    calm: 12,
    family: true,
    weights: { reparent: 20, setEpic: 14, done: 20, move: 24, add: 6, remove: 5, restore: 10, undo: 14, link: 3 },
  },
  {
    tasks: 5,
    calm: 2,
    family: true,
    weights: { reparent: 20, defer: 20, next: 6, release: 6, add: 5, remove: 5, restore: 8, undo: 8 },
  },
];

function historyOf({ tasks, calm, family, weights }) {
  const common = {
    // `owner` is whoever made the task's latest claim.
    caller: pick(...NAMES, 'owner', 'owner'),
    jump: rarely(calm, 0, 1, MINUTE - 1, MINUTE, 30 * MINUTE, 120 * MINUTE, 120 * MINUTE, -MINUTE, -45 * MINUTE),
  };
  const steps = Object.entries(fieldsByVerb(tasks, family)).map(([verb, fields]) => ({
    weight: weights[verb] ?? 1,
    arbitrary: fc.record({ verb: fc.constant(verb), ...common, ...fields }, { noNullPrototype: true }),
  }));
  return fc.array(fc.oneof(...steps), { maxLength: 200, size: 'max' });
}

export const histories = fc.oneof(...THEMES.map(historyOf));

/** Every history starts from this board. */
export const OPENING = [
  ...PROJECTS.map((project) => ({ verb: 'addProject', project })),
  ...[1, 2, 3, 4].map((n) => ({
    verb: 'add',
    project: 'web',
    status: 'todo',
    priority: 'normal',
    key: `key-${n}`,
    dependsOn: [],
  })),
].map((step) => ({ ...step, caller: 'ann', jump: 0 }));

const times = (count, steps) => Array.from({ length: count }, () => steps).flat();

/** Played before the random ones: states that take too many particular steps for chance to reach them every time. */
export const LONG_WAYS = [
  // Five lapses park a task, and its last owner is still only late.
  [
    ...times(5, [
      { verb: 'claim', id: 1 },
      { verb: 'show', id: 1, jump: 30 * MINUTE },
    ]),
    { verb: 'heartbeat', id: 1, claim: 0 },
  ],
  // The holder writes after the clock has been set back.
  [
    { verb: 'claim', id: 1 },
    { verb: 'heartbeat', id: 1, jump: -MINUTE },
    { verb: 'log', id: 1, jump: -MINUTE },
  ],
  // Halving one gap again and again uses it up.
  times(
    7,
    [2, 3].map((id) => ({ verb: 'reorder', id, on: 1, place: 'after' })),
  ),
  // A lease lapses on a task that has gained a prerequisite meanwhile.
  [
    { verb: 'claim', id: 1 },
    { verb: 'link', id: 1, on: 2 },
    { verb: 'show', id: 1, jump: 30 * MINUTE },
  ],
  // While a task is in the trash, its neighbours come to depend on each other the other way round.
  [
    { verb: 'link', id: 1, on: 2 },
    { verb: 'link', id: 2, on: 3 },
    { verb: 'remove', id: 2, confirmed: true },
    { verb: 'link', id: 3, on: 1 },
    { verb: 'restore', id: 2 },
  ],
  // The same, where the loop runs through a parent.
  [
    { verb: 'reparent', id: 2, parent: 1 },
    { verb: 'remove', id: 2, confirmed: true },
    { verb: 'restore', id: 2 },
    { verb: 'link', id: 2, on: 3 },
    { verb: 'remove', id: 2, confirmed: true },
    { verb: 'link', id: 3, on: 1 },
    { verb: 'restore', id: 2 },
  ],
  // Going back under a parent has become a deadlock.
  [
    { verb: 'reparent', id: 2, parent: 1 },
    { verb: 'link', id: 3, on: 2 },
    { verb: 'reparent', id: 2, parent: 'none' },
    { verb: 'link', id: 1, on: 3 },
    { verb: 'undo', back: 1 },
  ],
  // Putting a dependency back has become one.
  [
    { verb: 'link', id: 2, on: 1 },
    { verb: 'unlink', id: 2, on: 1 },
    { verb: 'undo', back: 0 },
    { verb: 'unlink', id: 2, on: 1 },
    { verb: 'reparent', id: 1, parent: 3 },
    { verb: 'link', id: 3, on: 2 },
    { verb: 'undo', back: 2 },
  ],
  // A parent takes its children to another project.
  [
    { verb: 'reparent', id: 2, parent: 1 },
    { verb: 'transfer', id: 2, project: 'api' },
    { verb: 'transfer', id: 1, project: 'api' },
  ],
  // An epic's last open child moves into a finished epic beside it. The outer one has no reason to stir.
  [
    ...[1, 4].map((id) => ({ verb: 'setEpic', id, epic: true })),
    ...[1, 2].map((id) => ({ verb: 'reparent', id, parent: 4 })),
    { verb: 'assign', id: 4 },
    { verb: 'done', id: 1 },
    { verb: 'reparent', id: 2, parent: 1 },
  ],
  // A prerequisite and a date reach a grandchild, and the date reaches a task that was in the trash meanwhile.
  [
    ...[2, 3].map((id) => ({ verb: 'reparent', id, parent: id - 1 })),
    { verb: 'link', id: 1, on: 4 },
    { verb: 'done', id: 4 },
    { verb: 'remove', id: 3, confirmed: true },
    { verb: 'defer', id: 1, defer: MINUTE },
    { verb: 'restore', id: 3 },
    { verb: 'next', project: 'web', statuses: ['todo'], jump: MINUTE },
  ],
  // A parent whose children are finished becomes an epic, and so closes at once.
  [
    { verb: 'reparent', id: 2, parent: 1 },
    { verb: 'done', id: 2 },
    { verb: 'setEpic', id: 1, epic: true },
    { verb: 'undo', back: 0 },
  ],
  // An archived epic, whose child was finished meanwhile, closes as soon as it leaves the archive.
  [
    { verb: 'setEpic', id: 1, epic: true },
    { verb: 'reparent', id: 2, parent: 1 },
    { verb: 'move', id: 1, status: 'archive' },
    { verb: 'done', id: 2 },
    { verb: 'move', id: 1, status: 'done' },
    { verb: 'undo', back: 0 },
  ],
  // A late owner finds that its task has become an epic, and closed.
  [
    { verb: 'claim', id: 1 },
    { verb: 'reparent', id: 2, parent: 1 },
    { verb: 'setEpic', id: 1, epic: true, jump: 30 * MINUTE },
    { verb: 'done', id: 2 },
    { verb: 'release', id: 1 },
  ],
  // One task closes two epics, and reopens both.
  [
    ...[1, 2].flatMap((id) => [
      { verb: 'setEpic', id, epic: true },
      { verb: 'reparent', id: id + 1, parent: id },
    ]),
    { verb: 'done', id: 3 },
    { verb: 'undo', back: 0 },
  ],
].map((history) => history.map((step) => ({ caller: 'ann', jump: 0, ...step })));
