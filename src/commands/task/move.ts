import { moveTask } from '../../core/index.ts';
import { Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskMoveCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Move a task to another status, or another place in the order',
    details:
      'The statuses are idea, todo, doing, blocked, review, done and archive. A move has the checks of the command that it stands for: `claim` for doing, `done` or `approve` for done, and so on.',
    examples: [
      ['Park it', 't2a task move 1 idea --reason "After the launch"'],
      ['Have it taken first', 't2a task move 2 --top'],
    ],
  };

  status = Option.String({ name: 'status', required: false });
  reason = Option.String('--reason', { description: 'Why, for the log' });
  top = Option.Boolean('--top', false, { description: 'Put it first' });
  before = Option.String('--before', { description: 'Put it just before this task' });
  after = Option.String('--after', { description: 'Put it just after this task' });

  protected async respond(): Promise<Reply> {
    const { status, top, before, after } = this;
    const reason = await this.longText(this.reason);
    const task = moveTask(this.session, { ...this.target, status, top, before, after, reason });
    return this.movedReply(say.DID.moved, task, status);
  }
}
