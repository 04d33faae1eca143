import { checkTask } from '../../core/index.ts';
import { checklistReply, Option, type Reply, TaskVerb, type Usage } from '../shell/index.ts';

export default class TaskCheckCommand extends TaskVerb {
  static override usage: Usage = {
    description: "Tick an item of a task's checklist",
    examples: [['Tick the first "- [ ]" line of the content', 't2a task check 1 1']],
  };

  item = Option.String({ name: 'n' });

  protected respond(): Reply {
    return checklistReply(checkTask(this.session, { ...this.target, item: this.item, checked: true }));
  }
}
