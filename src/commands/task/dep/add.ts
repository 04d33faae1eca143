import { addDependency } from '../../../core/index.ts';
import { phraseReply, type Reply, type Usage } from '../../shell/index.ts';
import * as say from '../../wording.ts';
import { EdgeVerb } from './edge-verb.ts';

export default class TaskDepAddCommand extends EdgeVerb {
  static override usage: Usage = {
    description: 'Make a task wait on another',
    examples: [['Task 2 waits on task 1', 't2a task dep add 2 --on 1']],
  };

  protected respond(): Reply {
    const edge = addDependency(this.session, this.edge);
    return phraseReply(edge, say.linked(edge.task_id, edge.depends_on_id));
  }
}
