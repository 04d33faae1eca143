import type { Usage } from 'clipanion';
import { plainLine } from '../../core/index.ts';
import { T2aCommand } from '../shell/command.ts';
import type { Reply } from '../shell/output/output.ts';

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
