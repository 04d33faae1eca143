import { listProjects } from '../../core/index.ts';
import { ListCommand, listReply, type Reply, type Usage } from '../shell/index.ts';
import { table } from '../shell/output/table.ts';
import * as say from '../wording.ts';

export default class ProjectListCommand extends ListCommand {
  static override usage: Usage = {
    description: 'List the projects',
    examples: [['The default one has a star', 't2a project list']],
  };

  protected respond(): Reply {
    const { HEADINGS } = say;
    return listReply(
      listProjects(this.session, this.paging),
      (screen, projects) =>
        table(screen, projects, [
          { text: ({ is_default }) => (is_default ? '*' : '') },
          { heading: HEADINGS.id, text: ({ id }) => String(id), alignRight: true },
          { heading: HEADINGS.name, text: ({ name }) => name, least: 16, colour: (text) => screen.paint.bold(text) },
          { heading: HEADINGS.tasks, text: ({ task_count }) => String(task_count), alignRight: true },
          {
            text: ({ review_required }) => (review_required ? screen.translate(say.NEEDS_REVIEW) : ''),
            optional: true,
          },
          { heading: HEADINGS.description, text: ({ description }) => description, least: 12, optional: true },
        ]),
      say.NO_PROJECTS,
      say.ADD_A_TASK,
    );
  }
}
