import { releaseTask, VERB_WORDING } from '../../core/index.ts';
import { type Reply, taskReply, type Usage } from '../shell/index.ts';
import { BulkVerb } from './bulk-verb.ts';

export default class TaskReleaseCommand extends BulkVerb {
  static override usage: Usage = {
    description: 'Hand a task back without counting an attempt',
    examples: [
      ['Hand yours back', 't2a task release 1'],
      ["Stop someone else's work on it", 't2a task release 1 --force'],
    ],
  };

  protected respond(): Reply {
    return this.onEach(releaseTask, (task) => taskReply(VERB_WORDING.release.reply, task));
  }
}
