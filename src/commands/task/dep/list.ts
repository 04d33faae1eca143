import { listDependencies } from '../../../core/index.ts';
import { depTable, ListCommand, listReply, Option, type Reply, type Usage } from '../../shell/index.ts';
import * as say from '../../wording.ts';

export default class TaskDepListCommand extends ListCommand {
  static override usage: Usage = {
    description: "List a task's prerequisites",
    examples: [['What task 2 waits on', 't2a task dep list 2']],
  };

  id = Option.String({ name: 'id' });

  protected respond(): Reply {
    return listReply(listDependencies(this.session, { ...this.paging, id: this.id }), depTable, say.NO_PREREQUISITES);
  }
}
