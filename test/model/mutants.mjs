/** Deliberate breaks of the core, each of which the quick model test must notice. `from` must occur exactly once. */
export const MUTANTS = {
  'a held task can be claimed again': {
    file: 'src/core/workflow/rules.ts',
    from: 'if (isClaimed(task) && !owner)',
    to: "if (isClaimed(task) && !owner && verb !== 'claim')",
  },
  'a replaced claim still counts as merely late': {
    file: 'src/core/workflow/rules.ts',
    from: "if (claim.ending === 'lapsed')",
    to: "if (claim.ending === 'lapsed' || claim.ending === 'replaced')",
  },
  'a clock set back shortens a lease': {
    file: 'src/core/workflow/claim-rows.ts',
    from: 'Math.max(task.lease_until ?? 0, now + claim.lease_ms)',
    to: 'now + claim.lease_ms',
  },
  'restoring a task may close a cycle': {
    file: 'src/core/tasks/trash.ts',
    from: '!findCycle(db, edge) && ',
    to: '',
  },
  "a task's event leaves out its result": {
    file: 'src/core/tasks/save.ts',
    from: 'after: changes }',
    to: "after: pick(after, fields.filter((field) => field !== 'result')) }",
  },
  'ready lists a lapsed task that still waits': {
    file: 'src/core/queries/readiness.ts',
    from: 'task.waiting_on.length === 0 && ',
    to: '',
  },
  'a refused result is thrown away': {
    file: 'src/core/workflow/outcomes.ts',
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
