import { rejectTask, VERB_WORDING } from '../../core/index.ts';
import { Option, type Reply, TaskVerb, taskReply, type Usage } from '../shell/index.ts';

export default class TaskRejectCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Send submitted work back to todo',
    examples: [['Say what is missing', 't2a task reject 1 --reason "No test for the lockout"']],
  };

  reason = Option.String('--reason', { description: 'What must change; the next claimer reads it' });

  protected async respond(): Promise<Reply> {
    const reason = await this.longText(this.reason);
    return taskReply(VERB_WORDING.reject.reply, rejectTask(this.session, { ...this.target, reason }));
  }
}
