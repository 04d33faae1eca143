import { explainTask, optional, parseTaskRef } from '../../core/index.ts';
import { Option, type Reply, T2aCommand, type Usage } from '../shell/index.ts';
import { whyText } from '../shell/output/why.ts';
import { claimWith } from '../shell/output/wording.ts';

export default class TaskWhyCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Explain why a task is not ready or has not landed, down to what can move now',
    examples: [['Why is it stuck?', 't2a task why 2']],
  };

  id = Option.String({ name: 'id' });

  protected respond(): Reply {
    const why = explainTask(this.session, { id: this.id, lang: this.context.output.language });
    const claimable = why.ready
      ? parseTaskRef(this.id)
      : why.reasons.find(({ code, can_move }) => can_move && code === 'waiting')?.task_id;
    return { data: why, text: (screen) => whyText(screen, why), hint: optional(claimable, claimWith) };
  }
}
