import { waitForTask } from '../../core/index.ts';
import { Option, type Reply, T2aCommand, taskReply, type Usage } from '../shell/index.ts';
import { lockNotice } from '../shell/lock-notice.ts';
import * as say from '../wording.ts';

export default class TaskWaitCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Wait until a task reaches a status',
    examples: [
      ['Go on once it is done', 't2a task wait 1 --timeout 1h && ./deploy'],
      ['Until it is done or needs a person', 't2a task wait 1 --status done,review,blocked'],
    ],
  };

  id = Option.String({ name: 'id' });
  status = Option.Array('--status', { description: 'Any of these statuses ends the wait (default done)' });
  timeout = Option.String('--timeout', { description: 'Exit 2 after this long (default forever)' });

  protected async respond(): Promise<Reply> {
    const { id, status, timeout } = this;
    const onLocked = lockNotice(this.context.output);
    return taskReply(say.DID.waited, await waitForTask(this.session, { id, status, timeout }, { onLocked }));
  }
}
