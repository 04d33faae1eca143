import { assignTask, changeTasks, reassignTasks, T2aError } from '../../core/index.ts';
import {
  claimFlag,
  forceFlag,
  Option,
  phraseReply,
  type Reply,
  T2aCommand,
  taskReply,
  type Usage,
} from '../shell/index.ts';
import * as usage from '../shell/wording.ts';
import * as say from '../wording.ts';
import { bulkInput, confirmFlag, dryRunFlag, tasksReply, whereFlag } from './bulk-verb.ts';

export default class TaskAssignCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Reserve a task for someone, or hand over all of theirs',
    examples: [
      ['Reserve it for one agent', 't2a task assign 1 --to codex'],
      ['Correct a name everywhere', 't2a task assign --from codex --to codex-2 --force'],
    ],
  };

  id = Option.String({ name: 'id', required: false });
  to = Option.String('--to', { description: 'The new assignee (default: you); an empty value clears it' });
  from = Option.String('--from', { description: 'With no id: every task assigned to this name' });
  where = whereFlag();
  dryRun = dryRunFlag();
  yes = confirmFlag();
  claim = claimFlag();
  force = forceFlag();

  protected respond(): Reply {
    const { session, id, from, to, claim, force } = this;
    const bulk = bulkInput(this, this.project);
    if (bulk && from !== undefined) throw new T2aError('USAGE', usage.ASSIGN_FORMS);
    if (bulk)
      return tasksReply(
        session,
        changeTasks(session, bulk, (as, one) => assignTask(as, { id: one, to, claim, force })),
      );
    if (id !== undefined && from === undefined)
      return taskReply(say.DID.assigned, assignTask(session, { id, to, claim, force }));
    if (id !== undefined || from === undefined || to === undefined) throw new T2aError('USAGE', usage.ASSIGN_FORMS);
    const moved = reassignTasks(session, { from, to, force, project: this.project });
    return phraseReply(moved, say.reassigned(moved.updated, moved.from, moved.to));
  }
}
