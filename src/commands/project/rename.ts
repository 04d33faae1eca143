import { renameProject } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class ProjectRenameCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Rename a project',
    examples: [['Rename it', 't2a project rename shop store']],
  };

  which = Option.String({ name: 'project' });
  name = Option.String({ name: 'name' });

  protected respond(): Reply {
    const project = renameProject(this.session, { project: this.which, name: this.name });
    return phraseReply(project, say.projectRenamed(project.name), say.afterRename(project.name));
  }
}
