import { Option, type Usage } from 'clipanion';
import { DEFAULT_MAX_ATTEMPTS } from '../core/index.ts';
import { localClient, type RunnerClient } from './run/client.ts';
import { T2aCommand } from './shell/command.ts';
import { labelFlag } from './shell/flags.ts';

export default class RunCommand extends T2aCommand {
  static restName = 'command';
  static override usage: Usage = {
    description: 'Hand ready tasks to an agent program, unattended',
    details:
      'The command follows --, and gets each task as Markdown on stdin, or in place of an argument {prompt}. Exit 0 alone sends the task to review: it is done once --check passes or, with no check, once the command has reported done.',
    examples: [
      ['Three agents, judged by the tests', 't2a run --workers 3 --worktree --check "npm test" -- ./agent.sh'],
      [
        'Keep waiting for new tasks',
        't2a run --watch -- codex exec --sandbox workspace-write --add-dir ~/.t2a {prompt}',
      ],
      ['Try a script on one task', 't2a run --once --trust-exit -- ./work.sh'],
    ],
  };

  workers = Option.String('--workers', '1', { description: 'How many commands run at once (default 1)' });
  label = labelFlag();
  check = Option.String('--check', { description: 'A shell line that must pass for a task to be done' });
  trustExit = Option.Boolean('--trust-exit', false, { description: 'Count exit 0 as done' });
  submit = Option.Boolean('--submit', false, { description: 'Send every result to review' });
  worktree = Option.Boolean('--worktree', false, { description: 'Give each task its own git worktree and branch' });
  watch = Option.Boolean('--watch', false, { description: 'Keep waiting when nothing is ready' });
  once = Option.Boolean('--once', false, { description: 'Do one task, then end' });
  timeout = Option.String('--timeout', '1h', { description: 'Fail a command or check that takes longer (default 1h)' });
  max = Option.String('--max', String(DEFAULT_MAX_ATTEMPTS), {
    description: `Block a task at this many failures (default ${DEFAULT_MAX_ATTEMPTS})`,
  });
  backoff = Option.String('--backoff', '30s', { description: 'The wait before a retry, doubling (default 30s)' });
  lease = Option.String('--lease', '5m', { description: "How long a dead runner's tasks stay held (default 5m)" });
  command = Option.Rest({ name: 'command' });

  protected async respond(): Promise<undefined> {
    const { runTasks } = await import('./run/start.ts');
    await runTasks(this, this.context, () => this.openClient());
    return undefined;
  }

  private async openClient(): Promise<RunnerClient> {
    const { invocation } = this.context;
    if (invocation.remote === undefined) return localClient(this.workspace);
    return new (await import('./shell/remote/runner-client.ts')).RemoteClient(invocation.remote, invocation);
  }
}
