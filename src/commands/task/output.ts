import {
  boardChanged,
  latestRun,
  OUTPUT_PRUNED,
  OutputReader,
  type Phrase,
  plainText,
  type Run,
  wasPruned,
} from '../../core/index.ts';
import * as say from '../run/wording.ts';
import { Option, phraseReply, type Reply, T2aCommand, type Usage } from '../shell/index.ts';

const FILE_POLL_MS = 100;

export default class TaskOutputCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Show what the latest run of a task printed',
    details: 'It shows the last 1 MiB. With --follow it shows everything, and goes on until the run ends.',
    examples: [['Watch an agent at work', 't2a task output 1 --follow']],
  };

  id = Option.String({ name: 'id' });
  follow = Option.Boolean('--follow', false, { description: 'Keep printing until the run ends' });

  protected async respond(): Promise<Reply | undefined> {
    const { task, run } = latestRun(this.session, { id: this.id });
    if (!run) return phraseReply({ text: '' }, say.neverRun(task.id));
    if (this.follow) return this.followRun(run);
    const reader = new OutputReader(false);
    const text = reader.next(run);
    return {
      data: { text, truncated: reader.cut, worker: run.worker, host: run.host, path: run.output_path },
      text: ({ translate }) => plainText(text).trimEnd() || translate(this.whyNone(run)),
      hint: reader.cut ? say.onlyTheEnd(`${run.host}:${run.output_path}`) : undefined,
    };
  }

  private async followRun(first: Run): Promise<Reply | undefined> {
    const { output } = this.context;
    const reader = new OutputReader(true);
    let silent = true;
    while (!output.closed) {
      const { task, run: latest } = latestRun(this.session, { id: first.task_id });
      const run = latest?.id === first.id ? latest : first;
      const text = reader.next(run);
      if (text) {
        silent = false;
        await (output.json ? output.reply({ data: { text }, text: () => text }) : output.write(plainText(text)));
      } else if (task.claim_id !== run.claim_id) break;
      else await boardChanged(this.session, { timeoutMs: FILE_POLL_MS });
    }
    return silent ? phraseReply({ text: '' }, this.whyNone(first)) : undefined;
  }

  private whyNone(run: Run): Phrase {
    return wasPruned(this.session, run) ? OUTPUT_PRUNED : say.NO_OUTPUT;
  }
}
