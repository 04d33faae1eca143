import { restoreTask } from '../../core/index.ts';
import { Option, type Reply, T2aCommand, taskReply, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskRestoreCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Bring back a removed task, with its log and dependencies',
    details:
      'It comes back without its key if another task has taken that, and without any dependency that would now close a cycle.',
    examples: [['Undo a removal', 't2a task restore 1']],
  };

  id = Option.String({ name: 'id' });

  protected respond(): Reply {
    return taskReply(say.DID.restored, restoreTask(this.session, { id: this.id }));
  }
}
