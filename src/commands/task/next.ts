import { nextTask, parseWait, waitForNext } from '../../core/index.ts';
import { claimReply, labelFlag, leaseFlag, Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import { lockNotice } from '../shell/lock-notice.ts';

export default class TaskNextCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Claim the first ready task',
    details:
      'Tasks reserved for you come first, then by priority and position. Exit 2 means there is nothing to claim.',
    examples: [
      ['Take work', 't2a task next --json'],
      ['Wait for work instead of polling', 't2a task next --wait 10m'],
      ['Review what others have submitted', 't2a task next --status review'],
      ['Only front-end work, with a longer lease', 't2a task next --label ui --lease 2h'],
    ],
  };

  lease = leaseFlag();
  status = Option.Array('--status', { description: 'Take from these statuses (default todo)' });
  label = labelFlag();
  wait = Option.String('--wait', { description: 'How long to wait for a task to become ready: 90s, 10m or forever' });

  protected async respond(): Promise<Reply> {
    const { session, lease, status, label } = this;
    const input = { lease, status, label };
    if (this.wait === undefined) return claimReply(nextTask(session, input));
    const limits = { timeoutMs: parseWait(this.wait, 'wait'), onLocked: lockNotice(this.context.output) };
    return claimReply(await waitForNext(session, input, limits));
  }
}
