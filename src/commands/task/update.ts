import {
  type BulkInput,
  FIELD_NAMES,
  type FieldInput,
  idleDates,
  projectCaveat,
  together,
  updateTask,
} from '../../core/index.ts';
import { Option, type Reply, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';
import { BulkVerb, bulkInput } from './bulk-verb.ts';
import { fieldFlags, readFieldFlags } from './field-flags.ts';

/** Labels are added and removed one by one, and the last error is set by `task fail`. */
const FIELDS_WITH_FLAGS = FIELD_NAMES.filter((name) => name !== 'labels' && name !== 'last_error');

export default class TaskUpdateCommand extends BulkVerb {
  static override usage: Usage = {
    description: "Change a task's fields",
    details: 'On this command, --project moves the task to that project, with every task below it.',
    examples: [
      ['Reword it', 't2a task update 1 --title "Rate-limit every route" --label security'],
      ['Replace its content from a file', 't2a task update 1 --content - < notes.md'],
    ],
  };

  status = Option.String('--status', { description: 'Move it, as `task move` does' });
  assignee = Option.String('--assignee', { description: 'Assign it; an empty value clears the assignee' });
  addLabels = Option.Array('--label', { description: 'Add these labels' });
  removeLabels = Option.Array('--unlabel', { description: 'Remove these labels' });
  ifRevision = Option.String('--if-revision', {
    description: 'Change nothing unless the task is still at this revision',
  });

  constructor() {
    super();
    Object.assign(this, fieldFlags(FIELDS_WITH_FLAGS));
  }

  /** Here --project is where the tasks go, so it does not say where the filter looks. */
  protected override get bulk(): BulkInput | undefined {
    return bulkInput(this);
  }

  protected async respond(): Promise<Reply> {
    const { status, assignee, project, addLabels, removeLabels, ifRevision } = this;
    const changes = {
      ...(await readFieldFlags(this, FIELDS_WITH_FLAGS)),
      ...{ status, assignee, project, addLabels, removeLabels, ifRevision },
    };
    return this.onEach(
      (session, target) => updateTask(session, { ...target, ...changes }),
      (task) => {
        const reply = this.movedReply(say.DID.updated, task, status);
        const caveat = project === undefined ? undefined : projectCaveat(task);
        return { ...reply, hint: together(reply.hint ?? idleDates(task, this as FieldInput), caveat) };
      },
    );
  }
}
