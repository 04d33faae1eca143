import { absolutePath, loadImporter, plainLine } from '../core/index.ts';
import { changeLines, importTree } from './import/display.ts';
import { Option, type Reply, T2aCommand, type Usage } from './shell/index.ts';
import { isTerminal, stdinStream } from './shell/stdio.ts';
import * as say from './wording.ts';

const PROGRESS_EVERY = 2000;
const ERASE_LINE = '\r\x1b[K';

export default class ImportCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Bring in tasks from a plan, another tool, a spreadsheet, a checklist or an export',
    details:
      "The path is a file, a repository's folder, or - for stdin. The format is detected. It is all or nothing, and importing twice adds nothing. With --project everything goes into that project, which is created if need be.",
    examples: [
      ["See what this repository's Beads, Task Master or Backlog.md store would give", 't2a import . --dry-run'],
      ['See the tasks of a Markdown plan, and their order', 't2a import plan.md --dry-run'],
      ['A spreadsheet', 't2a import tasks.csv --project shop'],
      [
        'GitHub issues',
        'gh issue list --state all --limit 100000 --json number,title,body,state,stateReason,labels,assignees,author,milestone,comments,createdAt,updatedAt,closedAt,url | t2a import -',
      ],
    ],
  };

  source = Option.String({ name: 'path' });
  format = Option.String('--format', {
    description: 'beads, taskmaster, backlog, taskwarrior, github, csv, plan, kanban, ralph, markdown, json or t2a',
  });
  encoding = Option.String('--encoding', { description: 'Such as shift_jis or windows-1252; detected if not given' });
  columns = Option.Array('--column', { description: 'Read a field from this column of a table, as in title=Summary' });
  tasks = Option.String('--tasks', {
    description: 'What the tasks of a Markdown file are: checkboxes, headings, table, list or bullets',
  });
  dryRun = Option.Boolean('--dry-run', false, { description: 'Draw the tasks and their order, and write nothing' });

  protected async respond(): Promise<Reply> {
    const { source, format, encoding, columns, tasks, dryRun, project } = this;
    const { output } = this.context;
    const lang = output.language;
    const watched = isTerminal('stderr');
    const onProgress = (done: number, total: number): void => {
      if (watched && done % PROGRESS_EVERY === 0)
        void output.write(ERASE_LINE + say.importing(done, total)[lang], 'stderr');
    };
    const { importStream, importTasks } = await loadImporter();
    try {
      const options = { format, encoding, columns, tasks, dryRun, project, lang, onProgress };
      const result =
        source === '-'
          ? await importStream(this.session, { ...options, from: stdinStream(), name: 'stdin' })
          : importTasks(this.session, { ...options, from: absolutePath(this.workspace, source), name: source });
      return {
        data: result,
        // The summary comes last, where it is still on the screen after many warnings.
        text: ({ paint, translate }) =>
          [
            ...importTree(result.tasks ?? [], { paint, translate }),
            ...changeLines(result.changes ?? [], { paint, translate }),
            ...result.warnings.map(
              ({ where, message }) => `${paint.dim(`${plainLine(where)}:`)} ${plainLine(message)}`,
            ),
            ...(result.encoding ? [translate(say.importedAs(result.encoding))] : []),
            ...(result.reading ? [plainLine(result.reading)] : []),
            ...(result.numbering ? [plainLine(result.numbering)] : []),
            result.pace,
            translate(say.imported(result, dryRun)),
          ].join('\n'),
        hint: dryRun ? say.NOTHING_WRITTEN : result.inserted ? say.SEE_THE_BOARD : undefined,
      };
    } finally {
      if (watched) await output.write(ERASE_LINE, 'stderr');
    }
  }
}
