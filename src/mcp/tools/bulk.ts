/** One change to many tasks. It is a tool of its own, because the others promise one integer `id` and one task back. */
import {
  addDependencies,
  approveTask,
  assignTask,
  type Bulk,
  type BulkInput,
  bulkCaveat,
  datesUnderstood,
  parseChoice,
  plainLine,
  rejectTask,
  releaseTask,
  removeTasks,
  type Session,
  T2aError,
  type Task,
  tallyOf,
  unblockTask,
  updateTask,
} from '../../core/index.ts';
import { flag, required, text, whole, words } from '../fields.ts';
import { recordReply } from '../replies/records.ts';
import { type Reply, type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

const MOST_ROWS = 50;

/** Each action, and the arguments that it takes. A move is an update of the status. */
const ACTION_ARGUMENTS = {
  update: ['status', 'priority', 'label', 'unlabel', 'parent', 'defer', 'due', 'project_id'],
  assign: ['to'],
  approve: ['reason'],
  reject: ['reason'],
  unblock: ['reason'],
  release: [],
  remove: [],
  dep_add: ['depends_on'],
} satisfies Record<string, string[]>;
type Action = keyof typeof ACTION_ARGUMENTS;
const ACTIONS = Object.keys(ACTION_ARGUMENTS) as Action[];

/** An argument that the action would ignore is refused, since the caller expects it to do something. */
function parseAction(name: string, given: Record<string, unknown>): Action {
  const action = name === 'move' ? 'update' : parseChoice(name, ACTIONS, 'action');
  const takes: string[] = ACTION_ARGUMENTS[action];
  const stray = Object.keys(given).find((key) => given[key] !== undefined && !takes.includes(key));
  if (stray) throw new T2aError('USAGE', say.notForAction(stray, action, takes));
  return action;
}

/** Whole tasks would fill an agent's context, so each is given in brief. */
function bulkReply(bulk: Bulk<unknown>, notes: Reply['notes'] = []): Reply {
  const rows = bulk.outcomes
    .slice(0, MOST_ROWS)
    .map(({ task: { id, title, status, assignee } }) => ({ id, title: plainLine(title, 60), status, assignee }));
  const cut = bulk.outcomes.length > rows.length ? [say.firstRows(rows.length)] : [];
  return recordReply(rows, undefined, [tallyOf(bulk), ...cut, ...notes]);
}

export const BULK_TOOLS: Tool[] = [
  tool({
    name: 'task_bulk',
    title: 'Change many tasks',
    description: 'Change the tasks in ids or where, all or nothing. Preview with dry_run; where and remove need yes.',
    effect: 'changes',
    fields: {
      action: required(text(ACTIONS.join())),
      ids: words('3,5,8-12'),
      where: text('As in task_list'),
      dry_run: flag(),
      yes: flag(),
      status: text(),
      priority: text(),
      label: words(),
      unlabel: words(),
      parent: text(),
      defer: text(),
      due: text(),
      project_id: whole(),
      to: text(),
      reason: text(),
      depends_on: words(),
    },
    run: ({ action: name, ids, where, dry_run: dryRun, yes: confirmed, ...given }, { session, claims }) => {
      const action = parseAction(name, given);
      const input: BulkInput = { ids, where, dryRun, confirmed, status: given.status };
      const { label: addLabels, unlabel: removeLabels, project_id: project, depends_on: on = [], reason, to } = given;
      if (action === 'dep_add') return bulkReply(addDependencies(session, input, { on }));
      if (action === 'remove') {
        const removed = removeTasks(session, input, {});
        for (const { task } of dryRun ? [] : removed.outcomes) claims.ended(task);
        return bulkReply(removed);
      }
      const verb = {
        update: (as: Session, id: number) => updateTask(as, { ...given, id, addLabels, removeLabels, project }),
        assign: (as: Session, id: number) => assignTask(as, { id, to }),
        approve: (as: Session, id: number): Task => approveTask(as, { id, reason }),
        reject: (as: Session, id: number) => rejectTask(as, { id, reason }),
        unblock: (as: Session, id: number) => unblockTask(as, { id, answer: reason }),
        release: (as: Session, id: number) => releaseTask(as, { id }),
      }[action];
      const bulk = claims.managingMany(input, verb);
      const [first] = bulk.outcomes;
      const caveat = bulkCaveat(session, bulk);
      return bulkReply(bulk, [...(caveat ? [caveat] : []), ...(first ? datesUnderstood(first.task, given) : [])]);
    },
  }),
];
