import { resumeWork } from '../core/index.ts';
import { allProjectsFlag, phraseReply, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import * as say from './shell/output/wording.ts';

export default class ResumeCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'End a pause',
    examples: [
      ['This project', 't2a resume'],
      ['Every project', 't2a resume --all-projects'],
    ],
  };

  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const data = resumeWork(this.session, { project: this.project, allProjects: this.allProjects });
    return phraseReply(data, say.resumed(data.projects));
  }
}
