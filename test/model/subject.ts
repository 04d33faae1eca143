/** The real core on a real file: steps go in through one connection, and the state is read through another. */
import { mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { selectEvents } from '../../src/core/board/history/event-rows.ts';
import { selectTasks } from '../../src/core/board/tasks/rows.ts';
import { peek } from '../../src/core/board/transaction.ts';
import { claim } from '../../src/core/board/workflow/claims.ts';
import { reclaimLapsed } from '../../src/core/board/workflow/lapses.ts';
import * as core from '../../src/core/index.ts';
import { cleanEnv } from '../support/board.ts';
import { idsOf, outcome, VERBS } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';

const CALLS = {
  ...VERBS,
  next: (session, step) => core.nextTask(session, { ...step, status: step.statuses }),
  assign: core.assignTask,
  reassign: core.reassignTasks,
  move: core.moveTask,
  reorder: (session, step) => core.moveTask(session, { ...step, [step.place]: step.place === 'top' || step.on }),
  update: core.updateTask,
  transfer: core.updateTask,
  edit: core.updateTask,
  reparent: core.updateTask,
  setEpic: core.updateTask,
  defer: core.updateTask,
  undo: (session, step) => undoRange(session, step.done.range),
  check: core.checkTask,
  log: (session, step) => core.logOnTask(session, { ...step, content: 'A note' }),
  link: core.addDependency,
  unlink: core.removeDependency,
  remove: core.removeTask,
  restore: core.restoreTask,
  show: core.showTask,
  add: core.addTask,
  addProject: (session, step) => core.addProject(session, { name: step.project }),
  renameProject: core.renameProject,
  setReview: core.setProject,
  removeProject: core.removeProject,
};

export function openSubject(parent, clock) {
  const home = mkdtempSync(path.join(parent, 'run-'));
  const workspace = core.openWorkspace({ env: cleanEnv(home), cwd: home });
  const writer = core.openSession(workspace, { caller: 'ann', clock });
  // Durability has its own tests, and waiting for the disk would be most of this one.
  writer.store.database('write').exec('PRAGMA synchronous = OFF');
  // No lease has lapsed at time zero, so looking reclaims nothing.
  const observer = core.openSession(workspace, { caller: 'observer', clock: () => 0 });

  return {
    call({ defer, ...step }) {
      const session = { ...writer, caller: step.caller };
      const input = { ...step, defer: typeof defer === 'number' ? `${defer / core.MINUTE_MS}m` : defer };
      const { result, undoable } = core.withUndoRange(session, () => outcome(() => CALLS[step.verb](session, input)));
      return { code: result, range: result === 'ok' ? undoable : undefined };
    },
    violations: () => core.findViolations(observer),
    ready: ({ caller, project, statuses }) =>
      idsOf(core.listReady({ ...writer, caller }, { project, status: statuses })),

    /** Those of the tasks that `claim` would give this caller now. `peek` rolls the claims back. */
    claimable: (caller, ids) =>
      peek({ ...writer, caller }, (tx) => {
        reclaimLapsed(tx);
        const tasks = selectTasks(tx.db, 'ORDER BY t.id').filter(({ id }) => ids.includes(id));
        return tasks
          .filter((task) => outcome(() => claim(tx, task, {}, writer.origin, null)) === 'ok')
          .map(({ id }) => id);
      }),

    snapshot: (lastEvent) => ({
      projects: core.listProjects(observer).items.map(({ task_count, is_default, ...project }) => project),
      ...peek(observer, ({ db }) => ({
        tasks: selectTasks(db, 'ORDER BY t.project_id, t.position, t.id'),
        edges: db.all('SELECT * FROM task_deps').map((edge) => [edge.task_id, edge.depends_on_id]),
        tracks: db.all('SELECT task_id, kind FROM task_tracks ORDER BY id'),
        claims: db.all('SELECT task_id, id, agent, ending FROM claims ORDER BY task_id, turn'),
        events: selectEvents(db, 'WHERE id > ? ORDER BY id', lastEvent),
      })),
    }),

    close() {
      for (const session of [observer, writer]) session.store.close();
      rmSync(home, { recursive: true });
    },
  };
}
