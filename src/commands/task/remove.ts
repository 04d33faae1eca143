import { joinHints, removalCaveat, removeTask } from '../../core/index.ts';
import { phraseReply, type Reply, TaskVerb, type Usage, yesFlag } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskRemoveCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Remove a task',
    details:
      'Tasks that waited on it no longer do, and its children move up to its parent. `t2a task restore` brings it back.',
    examples: [['Remove it', 't2a task remove 1 --yes']],
  };

  yes = yesFlag();

  protected respond(): Reply {
    const removed = removeTask(this.session, { ...this.target, confirmed: this.yes });
    const [caveat, restore] = [removalCaveat(removed), say.howToRestore(removed.id)];
    return phraseReply(removed, say.removed(removed.id), caveat ? joinHints(caveat, restore) : restore);
  }
}
