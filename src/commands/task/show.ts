import { showTask } from '../../core/index.ts';
import { briefText, Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';

export default class TaskShowCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show a task with its log, and the tasks that it is linked to',
    details: 'A task is named by its id (12 or "#12") or by its code (T-7K2M9Q).',
    examples: [['By id', 't2a task show 1']],
  };

  id = Option.String({ name: 'id' });

  protected respond(): Reply {
    this.deliverMessages();
    const brief = showTask(this.session, { id: this.id }, this.context.output.messages);
    return { data: brief, text: (screen) => briefText(screen, brief) };
  }
}
