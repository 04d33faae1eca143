import { boardStats } from '../core/index.ts';
import { allProjectsFlag, Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { statsText } from './shell/output/stats.ts';

export default class StatsCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show throughput, cycle time, where the time went, and the record of each agent and program',
    examples: [
      ['The last two weeks', 't2a stats'],
      ['Since yesterday, everywhere', 't2a stats --since 1d --all-projects'],
    ],
  };

  since = Option.String('--since', { description: 'How far back to look (default 14d)' });
  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const { since, project, allProjects } = this;
    const stats = boardStats(this.session, { since, project, allProjects });
    return { data: stats, text: (screen) => statsText(screen, stats, allProjects) };
  }
}
