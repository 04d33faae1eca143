import { removeDependency } from '../../../core/index.ts';
import { phraseReply, type Reply, type Usage } from '../../shell/index.ts';
import * as say from '../../wording.ts';
import { EdgeVerb } from './edge-verb.ts';

export default class TaskDepRmCommand extends EdgeVerb {
  static override usage: Usage = {
    description: "End one task's wait on another",
    examples: [['Task 2 no longer waits on task 1', 't2a task dep rm 2 --on 1']],
  };

  protected respond(): Reply {
    const edge = removeDependency(this.session, this.edge);
    return phraseReply(edge, say.unlinked(edge.task_id, edge.depends_on_id));
  }
}
