import { setDefaultProject } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class ProjectUseCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Make a project the default',
    details:
      'The default is stored in the database, so it applies to every agent that names no project. Chosen in a repository, it does not apply in other repositories.',
    examples: [['Work in it from now on', 't2a project use shop']],
  };

  which = Option.String({ name: 'project' });

  protected respond(): Reply {
    const project = setDefaultProject(this.session, { project: this.which });
    const local = this.workspace.project;
    const overridden = local && local.value !== project.name && local.value !== String(project.id);
    const hint = overridden ? say.defaultOverridden(local.source) : undefined;
    return phraseReply(project, say.projectInUse(project.name), hint);
  }
}
