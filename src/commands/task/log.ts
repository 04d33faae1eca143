import { inputWording, logCaveat, logOnTask, T2aError } from '../../core/index.ts';
import { Option, phraseReply, type Reply, TaskVerb, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskLogCommand extends TaskVerb {
  static override usage: Usage = {
    description: "Add a line to a task's log",
    details: "Anyone may log on any task. The holder's line also renews the lease.",
    examples: [['Note progress', 't2a task log 1 "The race is in renew()"']],
  };
  static restName = 'text';

  text = Option.Rest();
  content = Option.String('--content', { description: 'The text, as one value' });

  protected async respond(): Promise<Reply> {
    if (this.text.length > 0 && this.content !== undefined)
      throw new T2aError('USAGE', inputWording.notTogether(['<text>', '--content']));
    const content = await this.longText(this.content ?? this.text.join(' '));
    const line = logOnTask(this.session, { ...this.target, content });
    return phraseReply(line, say.logged(line.task_id), logCaveat(line));
  }
}
