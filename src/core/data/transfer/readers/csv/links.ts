/** Rows name each other by id or by title. */
import type { SourceTask } from '../../batch.ts';
import { isNothing } from './cells.ts';
import type { FileWarnings } from './remarks.ts';
import * as say from './wording.ts';

export interface LinkedRow {
  task: SourceTask;
  line: number;
  otherIds: string[];
  dependsOn: string[];
  blocks: string[];
  parent: string;
  foundIn: string;
}

/** A name that no row has stays text, to be reported as dangling. */
type RowOrName = SourceTask | string;

const MOST_COMMAS_IN_A_TITLE = 4;
const NOTION_ADDRESS = / \((?:https:\/\/[^\s()]{1,500}|[^\s()]{1,500}\.(?:md|html|csv))\)/g;

const folded = (name: string): string => name.toLowerCase().replace(/\s+/g, ' ').trim();
/** Reads "#7" as 7, and also "7.0", which comes from a column that was stored as numbers. */
const bareId = (id: string): string => folded(id.normalize('NFKC')).replace(/^#|\.0$/g, '');

function indexBy(rows: readonly LinkedRow[], names: (row: LinkedRow) => string[]): Map<string, SourceTask[]> {
  const index = new Map<string, SourceTask[]>();
  for (const row of rows) {
    for (const name of new Set(names(row).filter(Boolean))) {
      const key = `${row.task.part ?? ''}\n${name}`;
      if (!index.get(key)?.push(row.task)) index.set(key, [row.task]);
    }
  }
  return index;
}

/** If several projects use the same id, each id is looked up only among the rows of the same project. */
function separateProjects(rows: readonly LinkedRow[]): void {
  const projects = new Map<string, string | undefined>();
  const shared = rows.some(({ task: { id, project } }) => {
    if (id === undefined) return false;
    if (!projects.has(id)) projects.set(id, project);
    return projects.get(id) !== project;
  });
  if (shared) for (const { task } of rows) task.part = task.project;
}

class Directory {
  readonly #rows: readonly LinkedRow[];
  readonly #remarks: FileWarnings;
  readonly #ids: Map<string, SourceTask[]>;
  #otherIds: Map<string, SourceTask[]> | undefined;
  #titles: Map<string, SourceTask[]> | undefined;

  constructor(rows: readonly LinkedRow[], remarks: FileWarnings) {
    this.#rows = rows;
    this.#remarks = remarks;
    this.#ids = indexBy(rows, ({ task }) => [bareId(task.id ?? '')]);
  }

  withId(id: string, { task }: LinkedRow): SourceTask | undefined {
    return this.#ids.get(`${task.part ?? ''}\n${bareId(id)}`)?.[0];
  }

  find(name: string, { task, line }: LinkedRow): SourceTask | undefined {
    const part = `${task.part ?? ''}\n`;
    const id = part + bareId(name);
    let found = this.#ids.get(id);
    if (!found) {
      this.#otherIds ??= indexBy(this.#rows, (row) => row.otherIds.map(bareId));
      this.#titles ??= indexBy(this.#rows, (row) => [folded(row.task.title)]);
      found = this.#otherIds.get(id) ?? this.#titles.get(part + folded(name));
    }
    if (found && found.length > 1) throw this.#remarks.refusal(line, say.ambiguousName(name.trim()));
    return found?.[0];
  }

  /** The rows that a cell lists. A title may itself hold commas, so the longest run of pieces that names a row wins. */
  list(cell: string, row: LinkedRow): RowOrName[] {
    // Each piece keeps the separator after it.
    const pieces = cell.replace(NOTION_ADDRESS, '').split(/(?<=[,，;；|、\n])/);
    const joined = (from: number, count: number): string =>
      pieces
        .slice(from, from + count)
        .join('')
        .replace(/[,，;；|、\n]$/, '')
        .trim();
    const targets: RowOrName[] = [];
    for (let from = 0; from < pieces.length; ) {
      let count = Math.min(MOST_COMMAS_IN_A_TITLE + 1, pieces.length - from);
      while (count > 1 && !this.find(joined(from, count), row)) count--;
      for (const target of this.#named(joined(from, count), row)) targets.push(target);
      from += count;
    }
    return targets;
  }

  #named(name: string, row: LinkedRow): RowOrName[] {
    const found = this.find(name, row);
    if (found) return [found];
    if (isNothing(name)) return [];
    const words = name.split(/\s+/);
    return words.every((word) => /\d/.test(word)) ? words.map((word) => this.find(word, row) ?? word) : [name];
  }
}

export function linkRows(rows: readonly LinkedRow[], remarks: FileWarnings): void {
  separateProjects(rows);
  const directory = new Directory(rows, remarks);
  for (const row of rows) {
    const { task } = row;
    for (const target of row.dependsOn.flatMap((cell) => directory.list(cell, row))) task.dependsOn.push(target);
    for (const target of row.blocks.flatMap((cell) => directory.list(cell, row))) {
      if (typeof target === 'string') task.extras.push(['blocks', target]);
      else target.dependsOn.push(task);
    }
    const parent = row.parent.replace(NOTION_ADDRESS, '').trim();
    if (!isNothing(parent)) task.parent = directory.find(parent, row) ?? parent;
    if (row.foundIn) task.foundIn = directory.withId(row.foundIn, row);
    if (row.foundIn && !task.foundIn) task.extras.push(['found in', row.foundIn]);
  }
  // Trackers list a link at both of its ends.
  for (const { task } of rows) if (task.dependsOn.length > 1) task.dependsOn = [...new Set(task.dependsOn)];
}
