import { checkTask } from '../../core/index.ts';
import { checklistReply, Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';

export default class TaskUncheckCommand extends TaskVerb {
  static override usage: Usage = {
    description: "Untick an item of a task's checklist",
    examples: [['Untick the first "- [ ]" line of the content', 't2a task uncheck 1 1']],
  };

  item = Option.String({ name: 'n' });

  protected respond(): Reply {
    return checklistReply(checkTask(this.session, { ...this.target, item: this.item, checked: false }));
  }
}
