import { approveTask, VERB_WORDING } from '../../core/index.ts';
import { finishReply, Option, type Reply, type Usage } from '../shell/index.ts';
import { BulkVerb } from './bulk-verb.ts';

export default class TaskApproveCommand extends BulkVerb {
  static override usage: Usage = {
    description: "Accept someone else's submitted work",
    examples: [['Accept it', 't2a task approve 1']],
  };

  reason = Option.String('--reason', { description: 'A remark, for the log' });

  protected async respond(): Promise<Reply> {
    const reason = await this.longText(this.reason);
    return this.onEach(
      (session, target) => approveTask(session, { ...target, reason }),
      (task) => finishReply(VERB_WORDING.approve.reply, task),
    );
  }
}
