import { removeProject } from '../../core/index.ts';
import { forceFlag, Option, phraseReply, type Reply, T2aCommand, type Usage, yesFlag } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class ProjectRemoveCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Delete a project and its tasks, after a backup',
    examples: [['Delete it', 't2a project remove shop --yes']],
  };

  which = Option.String({ name: 'project' });
  yes = yesFlag();
  force = forceFlag();

  protected respond(): Reply {
    const removed = removeProject(this.session, { project: this.which, confirmed: this.yes, force: this.force });
    return phraseReply(removed, say.projectRemoved(removed.removedTasks, removed.backup));
  }
}
