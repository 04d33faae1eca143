import { moveTask, moveTasks } from '../../core/index.ts';
import { Option, type Reply, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';
import { BulkVerb, tasksReply } from './bulk-verb.ts';

export default class TaskMoveCommand extends BulkVerb {
  static override usage: Usage = {
    description: 'Move a task to another status, or another place in the order',
    details:
      'The statuses are idea, todo, doing, blocked, review, done and archive. A move has the checks of the command that it stands for: `claim` for doing, `done` or `approve` for done, and so on.',
    examples: [
      ['Park it', 't2a task move 1 idea --reason "After the launch"'],
      ['Have it taken first', 't2a task move 2 --top'],
      ['Put away old work', 't2a task move --where "status:done older:7d" archive --yes'],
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
    const move = { ...this.authority, status, top, before, after, reason };
    if (this.bulk) return tasksReply(this.session, moveTasks(this.session, this.bulk, move));
    const task = moveTask(this.session, { ...move, id: this.id });
    return this.movedReply(say.DID.moved, task, status);
  }
}
