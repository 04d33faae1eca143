import { overview } from '../core/index.ts';
import { allProjectsFlag, projectNames, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { statusHint, statusText } from './shell/output/status.ts';
import { resumeHint } from './shell/output/wording.ts';

export default class StatusCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show the counts, the runners, who holds what, what needs a person, and what waits to land',
    examples: [
      ['This project', 't2a status'],
      ['Every project', 't2a status --all-projects'],
    ],
  };

  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const { session, project, allProjects } = this;
    const data = overview(session, { project, allProjects });
    return {
      data,
      text: (screen) => statusText(screen, data, allProjects ? projectNames(session) : undefined),
      hint: data.paused ? resumeHint(allProjects) : statusHint(data),
    };
  }
}
