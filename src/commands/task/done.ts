import { doneTask, VERB_WORDING } from '../../core/index.ts';
import { finishReply, Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';

export default class TaskDoneCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Finish a task',
    details:
      'Where the project requires review, the task goes to review instead. If it is refused, the result is kept in the log.',
    examples: [['Say what came of it', 't2a task done 1 --result "Limits added in api/limits.ts; tests pass"']],
  };

  result = Option.String('--result', { description: 'What was done, for whoever builds on it' });
  subject = Option.String('--subject', { description: 'The subject of the commit that lands, in one line' });

  protected async respond(): Promise<Reply> {
    const result = await this.longText(this.result);
    const task = doneTask(this.session, { ...this.target, result, subject: this.subject });
    return finishReply(task.status === 'review' ? VERB_WORDING.submit.reply : VERB_WORDING.done.reply, task, result);
  }
}
