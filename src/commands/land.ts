import { LAND_SETTINGS, type RunSetting } from '../core/index.ts';
import {
  acceptFlag,
  autoMergeFlag,
  batchFlag,
  checkFlag,
  dryRunFlag,
  intoFlag,
  keepFlag,
  noSetupFlag,
  prFlag,
  pushFlag,
  setupFlag,
  squashFlag,
  teardownFlag,
  timeoutFlag,
  withSetupChoice,
} from './land/flags.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';

export default class LandCommand extends T2aCommand {
  static restName = 'id';
  static savedSettings = (): readonly RunSetting[] => LAND_SETTINGS;
  static override usage: Usage = {
    description: 'Put finished tasks on their target branch, one commit each, once they pass the check',
    details:
      'With no ids it takes every task of the project that waits to land. A task that conflicts or fails the check goes back to an agent. Your own edits are never stashed or overwritten. What `t2a run --save` stored applies here too, and without --check it uses the check that you last gave in this repository.',
    examples: [
      ['Land all that is done', 't2a land --check "npm test"'],
      ['See what would conflict', 't2a land --dry-run'],
    ],
  };

  into = intoFlag();
  check = checkFlag();
  setup = setupFlag();
  noSetup = noSetupFlag();
  teardown = teardownFlag();
  squash = squashFlag();
  push = pushFlag();
  pr = prFlag();
  autoMerge = autoMergeFlag();
  keep = keepFlag();
  batch = batchFlag();
  dryRun = dryRunFlag();
  timeout = timeoutFlag();
  yes = acceptFlag();
  ids = Option.Rest({ name: 'id' });

  protected async respond(): Promise<Reply> {
    return (await import('./land/main.ts')).landTasks(this.ids, withSetupChoice(this), this.context);
  }
}
