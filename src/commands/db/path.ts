import { plainLine } from '../../core/index.ts';
import { type Reply, T2aCommand, type Usage } from '../shell/index.ts';

export default class DbPathCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Print the path of the database',
    examples: [['Print it', 't2a db path']],
  };

  protected respond(): Reply {
    const path = this.workspace.database.value;
    return { data: { path }, text: () => plainLine(path) };
  }
}
