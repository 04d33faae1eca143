import { submitTask, VERB_WORDING } from '../../core/index.ts';
import { finishReply, Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';

export default class TaskSubmitCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Hand in a result for someone else to approve',
    examples: [['Ask for a review', 't2a task submit 1 --result "See branch login-limits"']],
  };

  result = Option.String('--result', { description: 'What was done, and how to check it' });
  subject = Option.String('--subject', { description: 'The subject of the commit that lands, in one line' });

  protected async respond(): Promise<Reply> {
    const result = await this.longText(this.result);
    return finishReply(
      VERB_WORDING.submit.reply,
      submitTask(this.session, { ...this.target, result, subject: this.subject }),
      result,
    );
  }
}
