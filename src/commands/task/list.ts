import { Option, type Usage } from 'clipanion';
import { aliased, inputWording, listTasks, optional, T2aError } from '../../core/index.ts';
import { allProjectsFlag, ListCommand, labelFilter } from '../command.ts';
import { listReply, type Reply } from '../output/output.ts';
import { projectNames } from '../output/replies.ts';
import { taskTable } from '../output/tasks.ts';
import * as words from '../text/results.ts';

export default class TaskListCommand extends ListCommand {
  static override usage: Usage = {
    description: 'List tasks in board order',
    examples: [
      ['What is open', 't2a task list --status todo,doing'],
      ['Your tasks, everywhere', 't2a task list --mine --all-projects'],
    ],
  };

  status = Option.Array('--status', { description: 'Only these statuses' });
  label = labelFilter();
  assignee = Option.String('--assignee', { description: 'Only tasks assigned to this name' });
  mine = Option.Boolean('--mine', false, { description: 'Only tasks assigned to you' });
  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const { session, status, label, project, allProjects } = this;
    if (this.mine && this.assignee !== undefined)
      throw new T2aError('USAGE', inputWording.notTogether(['--mine', '--assignee']));
    const assignee = this.mine ? session.caller : optional(this.assignee, (name) => aliased(this.workspace, name));
    const filtered = (status ?? label ?? assignee ?? this.offset) !== undefined;
    return listReply(
      listTasks(session, { ...this.paging, project, allProjects, status, label, assignee }),
      (screen, tasks) => taskTable(screen, tasks, allProjects ? projectNames(session) : undefined),
      filtered ? words.NO_MATCHES : words.NO_TASKS,
      filtered ? undefined : words.ADD_A_TASK,
    );
  }
}
