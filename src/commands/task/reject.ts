import { rejectTask, VERB_WORDING } from '../../core/index.ts';
import { answerReply, Option, type Reply, type Usage } from '../shell/index.ts';
import { BulkVerb } from './bulk-verb.ts';

export default class TaskRejectCommand extends BulkVerb {
  static override usage: Usage = {
    description: 'Send submitted work back to todo',
    examples: [['Say what is missing', 't2a task reject 1 --reason "No test for the lockout"']],
  };

  reason = Option.String('--reason', { description: 'What must change; the next claimer reads it' });

  protected async respond(): Promise<Reply> {
    const reason = await this.longText(this.reason);
    return this.onEach(
      (session, target) => rejectTask(session, { ...target, reason }),
      (task) => answerReply(VERB_WORDING.reject.reply, task),
    );
  }
}
