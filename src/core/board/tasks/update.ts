/** Edits a task's fields, which anyone may do. Changes of status and assignee go through the workflow's verbs. */

import { T2aError } from '../../base/errors.ts';
import { optional, parseLabels, parseStatus, parseWhole } from '../../base/input/values.ts';
import { NOTHING_TO_UPDATE } from '../../base/input/wording.ts';
import type { EventData, Task } from '../../base/model.ts';
import { aliased } from '../../store/workspace/caller.ts';
import { noticeEdit } from '../history/messages.ts';
import { maskOf } from '../projects/masking.ts';
import { getProject } from '../projects/scope.ts';
import { saveRearranged } from '../relations/subtasks/rearranging.ts';
import type { Session } from '../session.ts';
import { type Tx, write } from '../transaction.ts';
import { assign, parseAssignee } from '../workflow/assignment.ts';
import { renewedIfOwner } from '../workflow/claim-rows.ts';
import { type LeaseInput, leaseOf } from '../workflow/claims.ts';
import { move } from '../workflow/moves.ts';
import { afterRefusedFinish } from '../workflow/outcomes.ts';
import { conflict } from '../workflow/rules.ts';
import { permit, type TaskInput } from '../workflow/transition.ts';
import { withItemTicked } from './checklist.ts';
import { FIELD_NAMES, type FieldInput, parseFields, resolveFields } from './fields.ts';
import { lastPosition } from './positions.ts';
import { getTask } from './rows.ts';
import { changedFields } from './save.ts';
import { staleRevision } from './wording.ts';

type List = string | string[] | undefined;

export interface UpdateInput extends TaskInput, LeaseInput, FieldInput {
  /** These two apply after `labels`, which replaces them all. */
  addLabels?: List;
  removeLabels?: List;
  /** The project to move it to: a name, or an id. */
  project?: string | number | undefined;
  status?: string | undefined;
  /** Empty clears it. */
  assignee?: string | undefined;
  ifRevision?: number | string | undefined;
}

function saveEdit(tx: Tx, task: Task, edited: Task, claimId: string | undefined, data?: EventData): Task {
  if (changedFields(task, edited).length === 0) return task;
  noticeEdit(tx, task, edited, claimId);
  return saveRearranged(tx, task, renewedIfOwner(tx, edited, claimId), data);
}

export function updateTask(session: Session, given: UpdateInput): Task {
  const input = maskOf(session).data(given);
  const fields = parseFields(input);
  const [added, removed] = [parseLabels(input.addLabels), parseLabels(input.removeLabels)];
  const status = optional(input.status, parseStatus);
  const assignee = optional(input.assignee, (name) => parseAssignee(aliased(session, name)));
  const revision = optional(input.ifRevision, (value) => parseWhole(value, 'revision', 0));
  const changes = [...FIELD_NAMES.map((name) => input[name]), status, assignee, input.project, ...added, ...removed];
  if (changes.every((value) => value === undefined)) {
    throw new T2aError('USAGE', NOTHING_TO_UPDATE);
  }
  const how = { ...input, origin: session.origin, leaseMs: leaseOf(input), reason: '', result: fields.result ?? '' };
  const finishes = status === 'done' || status === 'review';

  return write(
    session,
    (tx) => {
      let task = getTask(tx.db, input.id);
      if (revision !== undefined && revision !== task.revision) {
        throw conflict(staleRevision(task, revision), task, tx.actor);
      }
      // This is checked before the edit. Otherwise a stopped agent could overwrite the result of whoever finished the
      // task.
      if (status === 'done' && task.status === 'done' && how.result) permit(tx, 'done', task, input);
      const labels = [...new Set([...(fields.labels ?? task.labels), ...added])].filter(
        (one) => !removed.includes(one),
      );
      const project_id = optional(input.project, (name) => getProject(tx.db, name).id) ?? task.project_id;
      const position = project_id === task.project_id ? task.position : lastPosition(tx.db, project_id);
      task = saveEdit(
        tx,
        task,
        { ...task, ...fields, ...resolveFields(tx, input, task), labels, project_id, position },
        input.claim,
      );
      const claimBefore = task.claim_id;
      if (status) task = move(tx, task, status, how);
      // If the move ended the claim that the caller gave, the assignment is judged by the caller's name instead.
      const byName = task.claim_id !== claimBefore;
      if (assignee === undefined) return task;
      return byName
        ? assign({ ...tx, claims: undefined }, task, { force: input.force }, assignee)
        : assign(tx, task, input, assignee);
    },
    (tx, refusal) => afterRefusedFinish(tx, refusal, input.id, finishes ? how.result : ''),
  );
}

/** Ticks or unticks the nth checklist item of the content. */
export function checkTask(session: Session, input: TaskInput & { item: number | string; checked: boolean }): Task {
  const item = parseWhole(input.item, 'item', 1);
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    return saveEdit(tx, task, { ...task, content: withItemTicked(task, item, input.checked) }, input.claim, {
      item,
      checked: input.checked,
    });
  });
}
