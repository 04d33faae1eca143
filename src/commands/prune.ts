import { describePrune, prune } from '../core/index.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage, yesFlag } from './shell/index.ts';

export default class PruneCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Drop old heartbeats and run output, and give the space back',
    details: 'It covers every project, and is safe while agents work. Moves, logs, results, landings and costs stay.',
    examples: [
      ['See what would go', 't2a prune --older-than 30d --dry-run'],
      ['Keep the last 30 days', 't2a prune --older-than 30d --yes'],
    ],
  };

  olderThan = Option.String('--older-than', { description: 'How old it must be, such as 30d' });
  dryRun = Option.Boolean('--dry-run', false, { description: 'Say what would go, and change nothing' });
  yes = yesFlag();

  protected respond(): Reply {
    const pruned = prune(this.session, { olderThan: this.olderThan, dryRun: this.dryRun, confirmed: this.yes });
    const { message, hint } = describePrune(pruned);
    return phraseReply(pruned, message, hint);
  }
}
