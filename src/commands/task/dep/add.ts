import { addDependencies, addDependency, isIdList, splitList, T2aError } from '../../../core/index.ts';
import { Option, phraseReply, type Reply, TaskVerb, type Usage } from '../../shell/index.ts';
import { NO_PREREQUISITE } from '../../shell/wording.ts';
import * as say from '../../wording.ts';
import { bulkReply, dryRunFlag } from '../bulk-verb.ts';

export default class TaskDepAddCommand extends TaskVerb {
  static override usage: Usage = {
    description: 'Make a task wait on another',
    examples: [['Task 2 waits on task 1', 't2a task dep add 2 --on 1']],
  };

  on = Option.Array('--on', { description: 'The tasks that must be finished first, such as 3,5,8-12' });
  dryRun = dryRunFlag();

  protected respond(): Reply {
    const { session, id, claim, dryRun } = this;
    const on = splitList(this.on).join();
    if (!on) throw new T2aError('USAGE', NO_PREREQUISITE);
    if (dryRun || isIdList(id) || isIdList(on)) {
      const bulk = addDependencies(session, { ids: id, dryRun }, { on, claim });
      return bulkReply(
        bulk,
        bulk.outcomes.flatMap(({ result }) => result),
      );
    }
    const edge = addDependency(session, { ...this.target, on });
    return phraseReply(edge, say.linked(edge.task_id, edge.depends_on_id));
  }
}
