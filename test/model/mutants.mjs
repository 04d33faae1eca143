/** Deliberate breaks of the core, each of which the quick model test must notice. `from` must occur exactly once. */
export const MUTANTS = {
  'a held task can be claimed again': {
    file: 'src/core/board/workflow/rules.ts',
    from: 'if (isClaimed(task) && !owner)',
    to: "if (isClaimed(task) && !owner && verb !== 'claim')",
  },
  'a replaced claim still counts as merely late': {
    file: 'src/core/board/workflow/rules.ts',
    from: "if (claim.ending === 'lapsed')",
    to: "if (claim.ending === 'lapsed' || claim.ending === 'replaced')",
  },
  'a clock set back shortens a lease': {
    file: 'src/core/board/workflow/claim-rows.ts',
    from: 'Math.max(task.lease_until ?? 0, now + claim.lease_ms)',
    to: 'now + claim.lease_ms',
  },
  'restoring a task may close a cycle': {
    file: 'src/core/board/tasks/trash.ts',
    from: '!findCycle(edge) && ',
    to: '',
  },
  "a task's event leaves out its result": {
    file: 'src/core/board/tasks/save.ts',
    from: 'after: changes }',
    to: "after: pick(after, fields.filter((field) => field !== 'result')) }",
  },
  'ready lists a lapsed task that still waits': {
    file: 'src/core/board/queries/readiness.ts',
    from: 'task.waiting_on.length === 0 && ',
    to: '',
  },
  'a dependency may deadlock through a parent': {
    file: 'src/core/board/relations/dependencies/cycles.ts',
    from: 'parent === parentOf(db, depends_on_id) ? parent : null',
    to: 'parent',
  },
  "a new parent's prerequisites are left out of the deadlock check": {
    file: 'src/core/board/relations/dependencies/cycles.ts',
    from: 'loopIf(startOf(child), startOf(parent))',
    to: 'undefined',
  },
  "a grandchild does not wait on its ancestors' prerequisites": {
    file: 'src/core/store/database/migrations/format-2.ts',
    from: 'WHERE p.waiting = p.open_children + p.inherits',
    to: 'WHERE FALSE',
  },
  'a finished epic never reopens': {
    file: 'src/core/board/relations/subtasks/epics.ts',
    from: 'tasks_unsettled WHERE ',
    to: 'tasks_unsettled WHERE done_at IS NULL AND ',
  },
  'a task keeps its old deferral under a new parent': {
    file: 'src/core/board/tasks/save.ts',
    from: " || 'parent_id' in changes",
    to: '',
  },
  'a restored task keeps its old deferral': {
    file: 'src/core/board/tasks/trash.ts',
    from: 'refreshDeferral(tx, task);',
    to: '',
  },
  'a refused result is thrown away': {
    file: 'src/core/board/workflow/outcomes.ts',
    from: 'keepRefusedResult(tx, id, result);',
    to: '',
  },
};

export function mutate(name, source) {
  const { file, from, to } = MUTANTS[name];
  const parts = source.split(from);
  if (parts.length !== 2) throw new Error(`"${name}" no longer applies: ${file} must contain ${from} exactly once`);
  return parts.join(to);
}
