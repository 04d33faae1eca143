import { blockTask, VERB_WORDING } from '../../core/index.ts';
import { answerReply, Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskBlockCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Put a question or an obstacle to a person, and let the task go',
    examples: [['Ask, then take other work', 't2a task block 1 --reason "Which sender address?"']],
  };

  reason = Option.String('--reason', { description: 'The question, complete enough to answer without the code' });

  protected async respond(): Promise<Reply> {
    const task = blockTask(this.session, { ...this.target, reason: await this.longText(this.reason) });
    return answerReply(VERB_WORDING.block.reply, task, say.TAKE_NEXT);
  }
}
