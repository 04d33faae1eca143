import { claimTask } from '../../core/index.ts';
import { claimReply, leaseFlag, type Reply, TaskVerb, type Usage } from '../shell/index.ts';

export default class TaskClaimCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Claim one particular task',
    details: 'Exit 3 means that someone holds it, even under your own name.',
    examples: [['Claim it for an hour', 't2a task claim 1 --lease 1h']],
  };

  lease = leaseFlag();

  protected respond(): Reply {
    return claimReply(claimTask(this.session, { ...this.target, lease: this.lease }));
  }
}
