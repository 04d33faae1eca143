import { describePurge, purgeTask } from '../../core/index.ts';
import { Option, type Reply, T2aCommand, type Usage, yesFlag } from '../shell/index.ts';

export default class TaskPurgeCommand extends T2aCommand {
  static override usage: Usage = {
    description: "Erase a removed task's text for good",
    details:
      "The text goes from its events, log and run output, and from the bytes of the database's files. The task can no longer be restored. The answer names what is out of reach, such as backups and git history.",
    examples: [['Erase a pasted secret', 't2a task purge 1 --yes']],
  };

  id = Option.String({ name: 'id' });
  yes = yesFlag();

  protected respond(): Reply {
    const purged = purgeTask(this.session, { id: this.id, confirmed: this.yes });
    const { message, hint } = describePurge(purged);
    return { data: purged, text: ({ translate }) => translate(message), hint };
  }
}
