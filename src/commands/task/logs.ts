import { listLog } from '../../core/index.ts';
import { ListCommand, listReply, logLines, Option, type Reply, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class TaskLogsCommand extends ListCommand {
  static override usage: Usage = {
    description: "Show a task's log",
    examples: [['Oldest first', 't2a task logs 1']],
  };

  id = Option.String({ name: 'id' });

  protected respond(): Reply {
    this.deliverMessages();
    return listReply(listLog(this.session, { ...this.paging, id: this.id }), logLines, say.NO_LOG);
  }
}
