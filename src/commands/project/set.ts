import { optional, parseChoice, setProject } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class ProjectSetCommand extends T2aCommand {
  static override usage: Usage = {
    description: "Change a project's description or its review rule",
    examples: [['Have every result approved by someone else', 't2a project set shop --review on']],
  };

  which = Option.String({ name: 'project' });
  description = Option.String('--desc', { description: 'What it is for' });
  review = Option.String('--review', { description: 'When on, a finished task waits for someone else to approve it' });

  protected respond(): Reply {
    const reviewRequired = optional(this.review, (value) => parseChoice(value, ['on', 'off'], '--review') === 'on');
    const project = setProject(this.session, { project: this.which, description: this.description, reviewRequired });
    return phraseReply(project, say.projectSet(project.name, project.review_required));
  }
}
