import {
  acceptFlag,
  checkFlag,
  dryRunFlag,
  intoFlag,
  keepFlag,
  pushFlag,
  setupFlag,
  squashFlag,
  timeoutFlag,
} from './land/flags.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class LandCommand extends T2aCommand {
  static restName = 'id';
  static override usage: Usage = {
    description: 'Merge finished tasks into their target branch, checking each merge first',
    details:
      'With no ids it takes every task of the project that waits to land. A task that conflicts or fails the check goes back to an agent. Your own edits are never stashed or overwritten. What `t2a run --save` stored applies here too.',
    examples: [
      ['Land all that is done', 't2a land --check "npm test"'],
      ['See what would conflict', 't2a land --dry-run'],
    ],
  };

  into = intoFlag();
  check = checkFlag();
  setup = setupFlag();
  squash = squashFlag();
  push = pushFlag();
  keep = keepFlag();
  dryRun = dryRunFlag();
  timeout = timeoutFlag();
  yes = acceptFlag();
  ids = Option.Rest({ name: 'id' });

  protected async respond(): Promise<Reply> {
    return (await import('./land/main.ts')).landTasks(this.ids, this, this.context);
  }
}
