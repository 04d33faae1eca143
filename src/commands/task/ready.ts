import { listReady } from '../../core/index.ts';
import {
  allProjectsFlag,
  ListCommand,
  labelFlag,
  listReply,
  Option,
  projectNames,
  type Reply,
  taskTable,
  type Usage,
} from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskReadyCommand extends ListCommand {
  static override usage: Usage = {
    description: 'List what you could claim now, in the order `next` takes it',
    details: 'It never writes to the database.',
    examples: [['The next five', 't2a task ready --limit 5']],
  };

  status = Option.Array('--status', { description: 'Look in these statuses (default todo)' });
  label = labelFlag();
  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const { session, status, label, project, allProjects } = this;
    return listReply(
      listReady(session, { ...this.paging, project, allProjects, status, label }),
      (screen, tasks) => taskTable(screen, tasks, allProjects ? projectNames(session) : undefined),
      say.NOTHING_READY,
    );
  }
}
