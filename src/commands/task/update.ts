import { Option, type Usage } from 'clipanion';
import { aliased, inputWording, optional, T2aError, updateTask } from '../../core/index.ts';
import { TaskVerb } from '../shell/command.ts';
import type { Reply } from '../shell/output/output.ts';
import * as say from '../wording.ts';

export default class TaskUpdateCommand extends TaskVerb {
  static override usage: Usage = {
    description: "Change a task's fields",
    details: 'On this command, --project moves the task to that project.',
    examples: [
      ['Reword it', 't2a task update 1 --title "Rate-limit every route" --label security'],
      ['Replace its content from a file', 't2a task update 1 --content - < notes.md'],
    ],
  };

  title = Option.String('--title', { description: 'A new title' });
  content = Option.String('--content', { description: 'New content' });
  status = Option.String('--status', { description: 'Move it, as `task move` does' });
  priority = Option.String('--priority', { description: 'high, normal or low' });
  assignee = Option.String('--assignee', { description: 'Assign it; an empty value clears the assignee' });
  result = Option.String('--result', { description: 'A new result' });
  addLabels = Option.Array('--label', { description: 'Add these labels' });
  removeLabels = Option.Array('--unlabel', { description: 'Remove these labels' });
  ifRevision = Option.String('--if-revision', {
    description: 'Change nothing unless the task is still at this revision',
  });

  protected async respond(): Promise<Reply> {
    const { title, status, priority, project, addLabels, removeLabels, ifRevision } = this;
    if (this.content === '-' && this.result === '-')
      throw new T2aError('USAGE', inputWording.notTogether(['--content -', '--result -']));
    const task = updateTask(this.session, {
      ...this.target,
      ...{ title, status, priority, project, addLabels, removeLabels, ifRevision },
      content: await this.longText(this.content),
      result: await this.longText(this.result),
      assignee: optional(this.assignee, (name) => aliased(this.workspace, name)),
    });
    return this.movedReply(say.DID.updated, task, status);
  }
}
