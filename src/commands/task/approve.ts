import { approveTask, VERB_WORDING } from '../../core/index.ts';
import { finishReply, Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';

export default class TaskApproveCommand extends TaskVerb {
  static override usage: Usage = {
    description: "Accept someone else's submitted work",
    examples: [['Accept it', 't2a task approve 1']],
  };

  reason = Option.String('--reason', { description: 'A remark, for the log' });

  protected async respond(): Promise<Reply> {
    const reason = await this.longText(this.reason);
    return finishReply(VERB_WORDING.approve.reply, approveTask(this.session, { ...this.target, reason }));
  }
}
