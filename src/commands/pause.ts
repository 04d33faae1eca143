import { describePause, pauseWork } from '../core/index.ts';
import { allProjectsFlag, Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import * as say from './shell/output/wording.ts';

export default class PauseCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Stop agents and runners from claiming tasks',
    details: 'Whoever holds a task carries on. Runners and waits sleep until the pause ends.',
    examples: [
      ['For an hour', 't2a pause --for 1h --reason "Release in progress"'],
      ['Stop every runner at once', 't2a pause --now --all-projects'],
    ],
  };

  for = Option.String('--for', { description: 'End the pause after this long, such as 2h' });
  reason = Option.String('--reason', { description: 'Why; everyone who is refused sees it' });
  now = Option.Boolean('--now', false, {
    description: "Also stop the runners' commands, keep their work and release their tasks",
  });
  allProjects = allProjectsFlag();

  protected respond(): Reply {
    const { reason, now, project, allProjects } = this;
    const data = pauseWork(this.session, { for: this.for, reason, now, project, allProjects });
    const effect = now ? say.RUNS_ARE_STOPPED : say.HOLDERS_CARRY_ON;
    return {
      data,
      text: (screen) => [describePause(data.paused, screen.now), effect].map(screen.translate).join('\n'),
      hint: say.resumeHint(allProjects),
    };
  }
}
