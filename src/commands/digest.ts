import { digest } from '../core/index.ts';
import { allProjectsFlag, Option, projectNames, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { digestText } from './shell/output/digest.ts';
import { statusHint } from './shell/output/status.ts';

export default class DigestCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show on one screen what happened, what it cost, and what waits for you',
    examples: [
      ['Last night', 't2a digest'],
      ['The weekend, everywhere', 't2a digest --since 3d --all-projects'],
    ],
  };

  since = Option.String('--since', { description: 'How far back to look (default 12h)' });
  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const { session, since, project, allProjects } = this;
    const data = digest(session, { since, project, allProjects });
    return {
      data,
      text: (screen) => digestText(screen, data, allProjects ? projectNames(session) : undefined),
      hint: statusHint(data),
    };
  }
}
