/** Beads: `.beads/issues.jsonl`, or what `bd list --json` and `bd show --json` print. */
import type { Priority, Status } from '../../model.ts';
import type { Reader, SourceTask } from '../batch.ts';
import { readRecords } from './json-files.ts';
import type { JsonRecord } from './json-record.ts';
import * as say from './wording.ts';

const STATUSES = new Map<string, Status>([
  ['hooked', 'doing'],
  ['pinned', 'idea'],
]);

/** From 0, the highest. */
const RANKS: Priority[] = ['high', 'high', 'normal', 'low', 'low'];
const PRIORITIES = new Map(RANKS.map((priority, rank) => [`${rank}`, priority]));

const SECTIONS = { design: 'Design', acceptance_criteria: 'Acceptance criteria' };

/** An edge of any other type might have been meant to block, so it gets a warning. */
const EDGE_TYPES = new Set([
  ...['blocks', 'parent-child', 'related', 'relates-to', 'discovered-from', 'replies-to'],
  ...['duplicates', 'supersedes', 'caused-by', 'tracks', 'validates'],
]);

interface Edge {
  from: string;
  to: string;
  type: string;
  listedUnder: SourceTask;
}

function edgesOf(record: JsonRecord, id: string): Omit<Edge, 'listedUnder'>[] {
  return record.records('dependencies').map((edge) => ({
    from: edge.word('issue_id') || id,
    // `bd show` lists the other issue itself, where the store lists an edge.
    to: edge.word('depends_on_id') || edge.word('id') || edge.id('depends_on_id'),
    type: (edge.word('type') || edge.word('dependency_type') || 'blocks').toLowerCase().replace(/[_ ]/g, '-'),
  }));
}

function link(task: SourceTask, { type, to }: Edge, other: SourceTask | undefined): void {
  if (type === 'blocks') task.dependsOn.push(to);
  else if (type === 'parent-child' && (task.parent ?? to) === to) task.parent = to;
  else {
    task.extras.push([type, to]);
    // A task has only one `parent`, so a second parent gets a dependency on the task instead.
    if (type === 'parent-child') other?.dependsOn.push(task);
  }
}

function toTask(record: JsonRecord, allEdges: Edge[]): SourceTask | say.Omission {
  if (!['', 'issue'].includes(record.word('_type')) || record.word('_schema')) return say.NOT_TASKS;
  const word = record.word('status');
  if (word.toLowerCase() === 'tombstone') return say.DELETED;
  record.ignore('content_hash', 'dependency_count', 'dependent_count', 'comment_count', 'dependents');
  const id = record.id();
  const status = record.status(word, STATUSES);
  const updatedAt = record.time('updated_at');
  const notes = record.text('notes');
  const edges = edgesOf(record, id);
  const task: SourceTask = {
    id,
    where: record.where,
    title: record.title(),
    content: record.content('description', SECTIONS),
    status,
    priority: record.priority('normal', PRIORITIES),
    labels: record.words('labels'),
    createdAt: record.time('created_at'),
    updatedAt,
    // A reopened issue keeps its old reason, which is no result.
    ...(status === 'done' && { doneAt: record.time('closed_at'), result: record.text('close_reason') || undefined }),
    notes: [
      ...record.records('comments').map((comment) => ({
        author: comment.word('author') || undefined,
        at: comment.time('created_at'),
        text: comment.text('text') || comment.text('body') || comment.text('content'),
      })),
      { at: updatedAt, text: notes },
    ].filter(({ text }) => text.trim()),
    dependsOn: [],
    parent: record.word('parent') || undefined,
    extras: record.extras(),
  };
  for (const edge of edges) allEdges.push({ ...edge, listedUnder: task });
  return task;
}

export const beads: Reader = {
  ids: 'store',
  read(files) {
    const edges: Edge[] = [];
    const batch = readRecords(files, (record) => toTask(record, edges));
    const byId = new Map(batch.tasks.toReversed().map((task) => [task.id, task]));
    // Edges to issues that are still there go first, so that a deleted parent does not displace a living one.
    for (const edge of edges.sort((a, b) => Number(byId.has(b.to)) - Number(byId.has(a.to)))) {
      const { from, to, type, listedUnder } = edge;
      // An edge names the issue that it belongs to, which need not be the issue that it is listed under.
      const task = from === listedUnder.id ? listedUnder : byId.get(from);
      if (!EDGE_TYPES.has(type)) batch.warnings.push({ where: listedUnder.where, message: say.unknownEdge(type, to) });
      if (task) link(task, edge, byId.get(to));
      else batch.warnings.push({ where: listedUnder.where, message: say.strayEdge(from) });
    }
    return batch;
  },
};
