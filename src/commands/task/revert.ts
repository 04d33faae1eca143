import { REVERT_SETTINGS, type RunSetting } from '../../core/index.ts';
import {
  acceptFlag,
  autoMergeFlag,
  checkFlag,
  noSetupFlag,
  prFlag,
  pushFlag,
  setupFlag,
  teardownFlag,
  timeoutFlag,
  withSetupChoice,
} from '../land/flags.ts';
import { Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';

export default class TaskRevertCommand extends T2aCommand {
  static savedSettings = (): readonly RunSetting[] => REVERT_SETTINGS;
  static override usage: Usage = {
    description: 'Land a commit that undoes a landed task, and reopen the task',
    details: 'Its next attempt starts with all of the reverted work, and with your reason.',
    examples: [['Take it off the target', 't2a task revert 1 --reason "It breaks sign-in" --check "npm test"']],
  };

  id = Option.String({ name: 'id' });
  reason = Option.String('--reason', { description: 'What is wrong with it, for its next agent' });
  check = checkFlag();
  setup = setupFlag();
  noSetup = noSetupFlag();
  teardown = teardownFlag();
  push = pushFlag();
  pr = prFlag();
  autoMerge = autoMergeFlag();
  timeout = timeoutFlag();
  yes = acceptFlag();

  protected async respond(): Promise<Reply> {
    const reason = await this.longText(this.reason);
    return (await import('../land/main.ts')).revertTask(this.id, reason, withSetupChoice(this), this.context);
  }
}
