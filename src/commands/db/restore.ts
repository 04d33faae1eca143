import { absolutePath, restoreDatabase } from '../../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage, yesFlag } from '../shell/index.ts';
import * as say from '../wording.ts';

export default class DbRestoreCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Replace the whole database with a backup, keeping a copy of what was there',
    details: 'Boards and agents may stay running. It also works when the database is damaged or missing.',
    examples: [['Go back to a backup', 't2a db restore saved/before-launch.db --yes']],
  };

  file = Option.String({ name: 'file' });
  yes = yesFlag();

  protected respond(): Reply {
    const file = absolutePath(this.workspace, this.file);
    const restored = restoreDatabase(this.session, { file, confirmed: this.yes });
    return phraseReply(restored, say.databaseRestored(restored.path, restored.backup));
  }
}
