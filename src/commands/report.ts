import { plainJson, saveReport, streamReport } from '../core/index.ts';
import { langFlag, Option, outFlag, phraseReply, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { outPath } from './shell/out-path.ts';
import * as say from './wording.ts';

function* escaped(pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) yield plainJson(piece).slice(1, -1);
}

export default class ReportCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Write the project, or one task, as Markdown',
    examples: [
      ['Print it', 't2a report'],
      ['Save the results only', 't2a report --deliverables --out results.md'],
    ],
  };

  task = Option.String('--task', { description: 'Only this task' });
  deliverables = Option.Boolean('--deliverables', false, {
    description: 'Only finished and submitted work, with its results',
  });
  since = Option.String('--since', { description: 'Only tasks that changed in this long, such as 8h' });
  noLogs = Option.Boolean('--no-logs', false, { description: 'Leave out the logs' });
  lang = langFlag();
  out = outFlag();

  protected async respond(): Promise<Reply | undefined> {
    const { task, deliverables, since, out } = this;
    const input = {
      task,
      deliverables,
      since,
      withLogs: !this.noLogs,
      lang: this.lang ?? this.context.output.language,
    };
    if (out === undefined) return this.print(streamReport(this.session, input));
    const file = saveReport(this.session, { ...input, out: outPath(this.workspace, out) });
    return phraseReply(file, say.wrote(file.path, file.bytes));
  }

  private async print(pieces: Generator<string>): Promise<undefined> {
    const { output } = this.context;
    if (output.json) await output.replyInPieces('{"markdown":"', escaped(pieces), '"}');
    else await output.writeAll(pieces);
  }
}
