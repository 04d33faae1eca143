import { heartbeatTask } from '../../core/index.ts';
import { Option, type Reply, TaskVerb, taskReply, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskHeartbeatCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Renew your lease',
    details:
      'A late heartbeat revives your claim if nobody has taken the task meanwhile. Without --claim, on a task that nobody holds, it claims the task.',
    examples: [
      ['Renew it by its own length', 't2a task heartbeat 1'],
      ['Before a long step', 't2a task heartbeat 1 --lease 2h'],
    ],
  };

  lease = Option.String('--lease', { description: 'A new length for the lease: 90s, 2h or none' });

  protected respond(): Reply {
    const task = heartbeatTask(this.session, { ...this.target, lease: this.lease });
    return taskReply(say.DID.renewed, task, this.claim ? undefined : say.afterClaim(task));
  }
}
