import { type Export, openExport, plainJson, plainText, saveExport } from '../core/index.ts';
import {
  allProjectsFlag,
  Option,
  type Output,
  outFlag,
  phraseReply,
  type Reply,
  T2aCommand,
  type Usage,
} from './shell/index.ts';
import { outPath } from './shell/out-path.ts';
import { isTerminal } from './shell/stdio.ts';
import * as say from './wording.ts';

function* mapChunks(chunks: Iterable<string>, convert: (chunk: string) => string): Generator<string> {
  for (const chunk of chunks) yield convert(chunk);
}

async function printText(output: Output, { summary, chunks }: Export): Promise<void> {
  // A cell of CSV may hold codes that a terminal would obey.
  await output.writeAll(isTerminal('stdout') ? mapChunks(chunks, plainText) : chunks);
  const hint = say.notExported(summary);
  if (hint && !output.closed) await output.hint(hint);
}

function printDocument(output: Output, { summary, chunks }: Export): Promise<void> {
  const pieces = mapChunks(chunks, (chunk) => plainJson(chunk).slice(1, -1));
  return output.replyInPieces(`${plainJson(summary).slice(0, -1)},"text":"`, pieces, '"}');
}

export default class ExportCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Write the project, or the whole board, as JSON Lines or CSV',
    details: 'JSON Lines loses nothing, diffs well in git, and is read back by `t2a import`. CSV is for spreadsheets.',
    examples: [
      ['Save everything', 't2a export --all-projects --out board.jsonl'],
      ['This project, for a spreadsheet', 't2a export --out shop.csv'],
    ],
  };

  format = Option.String('--format', { description: 'jsonl or csv (default: jsonl, unless --out ends in .csv)' });
  out = outFlag();
  allProjects = allProjectsFlag();

  protected async respond(): Promise<Reply | undefined> {
    const { format, allProjects, project, out } = this;
    const input = { format, allProjects, project };
    if (out !== undefined) {
      const file = saveExport(this.session, { ...input, out: outPath(this.workspace, out) });
      return { ...phraseReply(file, say.wrote(file.path, file.bytes)), hint: say.notExported(file) };
    }
    const { output } = this.context;
    const opened = openExport(this.session, input);
    try {
      await (output.json ? printDocument : printText)(output, opened);
    } finally {
      opened.close();
    }
    return undefined;
  }
}
