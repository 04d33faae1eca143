import { DEFAULT_MAX_ATTEMPTS, failTask, VERB_WORDING } from '../../core/index.ts';
import { Option, type Reply, TaskVerb, taskReply, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskFailCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Give up this attempt, so that another can try',
    examples: [['Say what went wrong', 't2a task fail 1 --error "npm test: 3 failures in auth"']],
  };

  error = Option.String('--error', { description: 'What went wrong, for the next attempt' });
  max = Option.String('--max', {
    description: `Block the task at this many failures (default ${DEFAULT_MAX_ATTEMPTS})`,
  });
  noRetry = Option.Boolean('--no-retry', false, { description: 'Block it now' });

  protected async respond(): Promise<Reply> {
    const error = await this.longText(this.error);
    const task = failTask(this.session, { ...this.target, error, max: this.max, retry: !this.noRetry });
    return taskReply(VERB_WORDING.fail.reply, task, say.TAKE_NEXT);
  }
}
