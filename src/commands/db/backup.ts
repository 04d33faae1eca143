import { absolutePath, backUp, optional } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class DbBackupCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Write a checked copy of the database',
    details: 'It is safe while agents are writing.',
    examples: [
      ['Into backups/, beside the database', 't2a db backup'],
      ['Under a name of your own', 't2a db backup --out saved --name before-launch.db'],
    ],
  };

  out = Option.String('--out', { description: 'The folder to write into' });
  name = Option.String('--name', { description: 'The name of the file; an existing one is never replaced' });

  protected respond(): Reply {
    const folder = optional(this.out, (out) => absolutePath(this.workspace, out));
    const backup = backUp(this.session, { folder, name: this.name });
    return phraseReply(backup, say.wrote(backup.path, backup.size));
  }
}
