import { unblockTask, VERB_WORDING } from '../../core/index.ts';
import { Option, type Reply, taskReply, type Usage } from '../shell/index.ts';
import { BulkVerb } from './bulk-verb.ts';

export default class TaskUnblockCommand extends BulkVerb {
  static override usage: Usage = {
    description: 'Answer a blocked task, and return it to todo',
    details: 'Its counts of attempts and lapses start again from 0.',
    examples: [['Answer it', 't2a task unblock 1 --answer "Use the support address"']],
  };

  answer = Option.String('--answer', { description: 'The answer; the next claimer reads it' });

  protected async respond(): Promise<Reply> {
    const answer = await this.longText(this.answer);
    return this.onEach(
      (session, target) => unblockTask(session, { ...target, answer }),
      (task) => taskReply(VERB_WORDING.unblock.reply, task),
    );
  }
}
