import { removeDependency, splitList, T2aError } from '../../../core/index.ts';
import { Option, phraseReply, type Reply, TaskVerb, type Usage } from '../../shell/index.ts';
import { ONE_PREREQUISITE } from '../../shell/wording.ts';
import * as say from '../../wording.ts';

export default class TaskDepRmCommand extends TaskVerb {
  static override usage: Usage = {
    description: "End one task's wait on another",
    examples: [['Task 2 no longer waits on task 1', 't2a task dep rm 2 --on 1']],
  };

  // An array, so that a second --on is refused instead of replacing the first.
  on = Option.Array('--on', { description: 'The task that it waits on' });

  protected respond(): Reply {
    const [on, another] = splitList(this.on);
    if (on === undefined || another !== undefined) throw new T2aError('USAGE', ONE_PREREQUISITE);
    const edge = removeDependency(this.session, { ...this.target, on });
    return phraseReply(edge, say.unlinked(edge.task_id, edge.depends_on_id));
  }
}
