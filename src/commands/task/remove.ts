import { joinHints, MOST_CAVEATS, removalCaveat, removeTask, removeTasks } from '../../core/index.ts';
import { phraseReply, type Reply, type Usage, yesFlag } from '../shell/index.ts';
import * as say from '../wording.ts';
import { BulkVerb, bulkReply } from './bulk-verb.ts';

export default class TaskRemoveCommand extends BulkVerb {
  static override usage: Usage = {
    description: 'Remove a task',
    details:
      'Tasks that waited on it no longer do, and its children move up to its parent. `t2a task restore` brings it back.',
    examples: [['Remove it', 't2a task remove 1 --yes']],
  };

  override yes = yesFlag();

  protected respond(): Reply {
    if (this.bulk) {
      const bulk = removeTasks(this.session, this.bulk, this.authority);
      const all = bulk.outcomes.map(({ result }) => result);
      const [first] = bulk.dryRun ? [] : all;
      const kept = all.flatMap((one) => removalCaveat(one) ?? []).slice(0, MOST_CAVEATS);
      return bulkReply(bulk, all, first && [...kept, say.howToRestoreEach(first.id)].reduce(joinHints));
    }
    const removed = removeTask(this.session, { ...this.target, confirmed: this.yes });
    const [caveat, restore] = [removalCaveat(removed), say.howToRestore(removed.id)];
    return phraseReply(removed, say.removed(removed.id), caveat ? joinHints(caveat, restore) : restore);
  }
}
