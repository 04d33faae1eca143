import {
  inChunks,
  inputWording,
  listTasks,
  noMatchHint,
  plainJson,
  streamTasks,
  T2aError,
  type Task,
} from '../../core/index.ts';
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

/** A longer list is written as it is read, so that its length costs no memory. */
const MOST_IN_MEMORY = 200;

function* jsonItems(tasks: Iterable<Task>): Generator<string> {
  let separator = '';
  for (const task of tasks) {
    yield separator + plainJson(task);
    separator = ',';
  }
}

export default class TaskListCommand extends ListCommand {
  static override usage: Usage = {
    description: 'List tasks in board order',
    details: 'Text leads with the open tasks. JSON is in board order throughout.',
    examples: [
      ['What is open', 't2a task list --status todo,doing'],
      ['Urgent, and free to start', 't2a task list --where "is:ready priority:high"'],
      ['Your tasks, everywhere', 't2a task list --mine --all-projects'],
    ],
  };

  status = Option.Array('--status', { description: 'Only these statuses' });
  label = labelFlag();
  assignee = Option.String('--assignee', { description: 'Only tasks assigned to this name' });
  mine = Option.Boolean('--mine', false, { description: 'Only tasks assigned to you' });
  where = Option.String('--where', { description: 'Only tasks that pass this filter, such as "is:ready -label:ui"' });
  allProjects = allProjectsFlag();

  protected async respond(): Promise<Reply | undefined> {
    const { session, status, label, project, allProjects, assignee, mine, where } = this;
    if (mine && assignee !== undefined) throw new T2aError('USAGE', inputWording.notTogether(['--mine', '--assignee']));
    const filtered = mine || (status ?? label ?? assignee ?? where ?? this.offset) !== undefined;
    const query = { project, allProjects, status, label, assignee, mine, where };
    const { output } = this.context;
    const mayStream = output.json && (this.limit ?? this.offset) === undefined;
    const found = listTasks(session, {
      ...query,
      openFirst: !output.json,
      ...(mayStream ? { limit: MOST_IN_MEMORY } : this.paging),
    });
    if (mayStream && found.page?.more) {
      await output.replyInPieces('[', inChunks(jsonItems(streamTasks(session, query))), ']');
      return undefined;
    }
    return listReply(
      found,
      (screen, tasks) =>
        taskTable(
          screen,
          tasks,
          allProjects || tasks.some((task) => task.project_id !== tasks[0]?.project_id)
            ? projectNames(session)
            : undefined,
        ),
      filtered ? say.NO_MATCHES : say.NO_TASKS,
      filtered ? noMatchHint(where) : say.ADD_A_TASK,
    );
  }
}
