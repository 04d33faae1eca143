/** Beads: `.beads/issues.jsonl`, or what `bd list --json` and `bd show --json` print. */
import type { Priority, Status } from '../../../base/model.ts';
import type { Reader, SourceBatch, SourceTask } from '../batch.ts';
import { readRecords } from './json-files.ts';
import type { JsonRecord } from './json-record.ts';
import { byParent, passStatusesDown } from './subtask-status.ts';
import * as say from './wording.ts';

const STATUSES = new Map<string, Status>([
  ['hooked', 'doing'],
  ['pinned', 'idea'],
]);

/** Beads numbers its priorities from 0, which is the highest. */
const RANKS: Priority[] = ['high', 'high', 'normal', 'low', 'low'];
const PRIORITIES = new Map(RANKS.map((priority, rank) => [`${rank}`, priority]));

const SECTIONS = { design: 'Design', acceptance_criteria: 'Acceptance criteria' };

/** An edge of any other type might have been meant to block, so it gets a warning. */
const EDGE_TYPES = new Set([
  ...[
    'blocks',
    'conditional-blocks',
    'waits-for',
    'parent-child',
    'related',
    'relates-to',
    'discovered-from',
    'replies-to',
  ],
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

function statusOf(record: JsonRecord, word: string, deferUntil: number | undefined): Status {
  const type = record.word('issue_type');
  record.keep('issue_type', type);
  const status = word.toLowerCase() === 'deferred' && deferUntil !== undefined ? 'todo' : record.status(word, STATUSES);
  if (status !== 'todo' || type.toLowerCase() !== 'gate') return status;
  record.warn(say.GATE);
  return 'blocked';
}

/** Reads the `waits-for` and `conditional-blocks` links. Call it once every task has its parent. */
function readConditions({ tasks, warnings }: SourceBatch, links: readonly [SourceTask, Edge][]): void {
  const children = byParent(tasks);
  const gathering = new Set(links.filter(([, { type }]) => type === 'waits-for').map(([task]) => task));
  for (const [task, { type, to }] of links) {
    if (type === 'conditional-blocks' || (type === 'waits-for' && task.parent !== to)) task.dependsOn.push(to);
    if (type === 'waits-for') {
      // The issue waits for the other issue's children, which may still be open after their parent has closed.
      for (const child of children.get(to) ?? [])
        if (task.parent !== to || !gathering.has(child)) task.dependsOn.push(child);
    } else if (type === 'conditional-blocks' && task.status === 'todo') {
      task.status = 'idea';
      warnings.push({ where: task.where, message: say.onlyIfFails(to) });
    }
  }
}

function toTask(record: JsonRecord, allEdges: Edge[]): SourceTask | say.Omission {
  if (!['', 'issue'].includes(record.word('_type')) || record.word('_schema')) return say.NOT_TASKS;
  const word = record.word('status');
  if (word.toLowerCase() === 'tombstone') return say.DELETED;
  record.ignore('content_hash', 'dependency_count', 'dependent_count', 'comment_count', 'dependents');
  const id = record.id();
  const deferUntil = record.time('defer_until', 'start');
  const status = statusOf(record, word, deferUntil);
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
    dueAt: record.time('due_at', 'end'),
    deferUntil,
    // A reopened issue keeps its old closing reason, which must not become its result.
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
    const links: [SourceTask, Edge][] = [];
    // Edges to issues that are still there go first, so that a deleted parent does not displace a living one.
    for (const edge of edges.sort((a, b) => Number(byId.has(b.to)) - Number(byId.has(a.to)))) {
      const { from, to, type, listedUnder } = edge;
      // An edge names the issue that it belongs to, which need not be the issue that it is listed under.
      const task = from === listedUnder.id ? listedUnder : byId.get(from);
      if (!EDGE_TYPES.has(type)) batch.warnings.push({ where: listedUnder.where, message: say.unknownEdge(type, to) });
      if (task) links.push([task, edge]);
      else batch.warnings.push({ where: listedUnder.where, message: say.strayEdge(from) });
    }
    for (const [task, edge] of links) link(task, edge, byId.get(edge.to));
    readConditions(batch, links);
    passStatusesDown(batch, ['idea']);
    return batch;
  },
};
