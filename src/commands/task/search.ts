import { searchTasks } from '../../core/index.ts';
import { ListCommand, listReply, Option, type Reply, taskTable, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskSearchCommand extends ListCommand {
  static override usage: Usage = {
    description: 'Find tasks by words, in every project',
    details:
      'Every word must be the whole code, or part of the title, content, result, labels or project name. Case is ignored.',
    examples: [['Tasks with both words', 't2a task search login token']],
  };
  static restName = 'words';

  terms = Option.Rest();
  q = Option.String('--q', { description: 'The words, as one value' });

  protected respond(): Reply {
    const q = [...this.terms, this.q ?? ''].join(' ');
    return listReply(
      searchTasks(this.session, { ...this.paging, q, project: this.project }),
      (screen, tasks) => taskTable(screen, tasks, new Map(tasks.map((task) => [task.project_id, task.project_name]))),
      say.NO_MATCHES,
    );
  }
}
