import { addProject } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class ProjectAddCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Create a project; the first becomes the default',
    examples: [['Create one', 't2a project add shop --desc "The web shop"']],
  };

  name = Option.String({ name: 'name' });
  description = Option.String('--desc', { description: 'What it is for' });

  protected respond(): Reply {
    const project = addProject(this.session, { name: this.name, description: this.description });
    return phraseReply(project, say.projectAdded(project.name), say.addToProject(project.name));
  }
}
