/** Backlog.md: a folder with `config.yml` and one Markdown file for each task. */
import { checkBatchSize } from '../../../base/input/values.ts';
import { oneWarningFor, type Reader, type SourceBatch, type SourceFile, type Warning } from '../batch.ts';
import { readFields, readFrontMatter } from './backlog/fields.ts';
import { resolveReferences } from './backlog/references.ts';
import { type Entry, type Folder, readTask } from './backlog/task.ts';
import * as say from './backlog/wording.ts';

const CONFIG = /^(?:backlog\.)?config\.ya?ml$/i;
const IN_STORE = /^(?:(archive)\/(?:tasks|drafts|completed)|(tasks|completed|drafts))\//i;
const IN_PATH = /(?:^|[/\\])(?:(archive)[/\\](?:tasks|drafts)|(completed|drafts))[/\\][^/\\]*$/i;
const numerically = new Intl.Collator('en', { numeric: true }).compare;

/**
 * A single file is a task in whatever folder it lies. In a whole store only the task folders count, because documents
 * and decisions have front matter too.
 */
function folderOf(name: string, alone: boolean): Folder | undefined {
  const [, archive, other] = (alone ? IN_PATH : IN_STORE).exec(name) ?? [];
  const folder = (archive ?? other)?.toLowerCase() as Folder | undefined;
  return folder ?? (alone || !name.includes('/') ? 'tasks' : undefined);
}

/** By ordinal, then by number. Archived tasks come last, so that a live task keeps an id that both have. */
function inBoardOrder(a: Entry, b: Entry): number {
  return (
    Number(a.archived) - Number(b.archived) ||
    a.ordinal - b.ordinal ||
    numerically(a.number, b.number) ||
    numerically(a.task.where, b.task.where)
  );
}

export const backlog: Reader = {
  ids: 'store',
  read(files: readonly SourceFile[]): SourceBatch {
    const configFile = files.find(({ name }) => CONFIG.test(name));
    const config = configFile && readFields(configFile);
    const columns = config?.get('statuses')?.values ?? [];
    const entries: Entry[] = [];
    const warnings: Warning[] = [];
    const elsewhere: string[] = [];
    const bare: string[] = [];
    for (const file of files) {
      if (file === configFile) continue;
      const { name } = file;
      const folder = folderOf(name, files.length === 1);
      const parts = folder && readFrontMatter(file);
      if (!folder) elsewhere.push(name);
      else if (!parts || !['id', 'title', 'status'].some((field) => parts.fields.has(field))) bare.push(name);
      else entries.push(readTask({ name, folder, ...parts }, columns, warnings));
      checkBatchSize(entries.length);
    }
    entries.sort(inBoardOrder);
    resolveReferences(entries, config?.get('task_prefix')?.values[0] ?? '', warnings);
    return {
      tasks: entries.map(({ task }) => task),
      leftOut: bare.length + elsewhere.length,
      warnings: [
        ...oneWarningFor(bare, say.noFrontMatter),
        ...oneWarningFor(elsewhere, say.outsideTaskFolders),
        ...warnings,
      ],
    };
  },
};
