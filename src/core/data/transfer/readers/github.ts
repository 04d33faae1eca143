/** GitHub issues, as `gh issue list --json` or the REST API gives them. */

import { isRecord } from '../../../base/system/decoding.ts';
import { oneWarningFor, type Reader, type SourceBatch, type SourceTask } from '../batch.ts';
import { readRecords } from './json-files.ts';
import type { JsonRecord } from './json-record.ts';
import * as say from './wording.ts';

const CANCELLED = /^(not.?planned|duplicate)$/i;
const REPOSITORY = /\/([^/]+)\/(issues|pull)\/\d+$/;
export const ISSUE_PAGE = /^https?:\/\/[^/]+\/[^/]+\/[^/]+\/issues\/\d+$/;
/** How many issues `gh` and the REST API give unless they are asked for more. */
const FIRST_PAGE = 30;
const BOOKKEEPING = [
  ...['id', 'node_id', 'closed', 'assignee', 'author_association', 'reactions', 'reactionGroups'],
  ...['repository_url', 'labels_url', 'comments_url', 'events_url', 'timeline_url'],
  ...['sub_issues_summary', 'issue_dependencies_summary'],
];

/**
 * Reads `field` from each object under `name`, which may hold one object, a list, a page of `nodes`, or plain strings.
 */
function each(record: JsonRecord, name: string, field: string): string[] {
  const value = record.take(name) ?? [];
  const things = [isRecord(value) ? (value.nodes ?? value) : value].flat();
  return things
    .map((thing) => (typeof thing === 'string' ? thing.trim() : thing === null ? '' : record.inner(thing).word(field)))
    .filter(Boolean);
}

const authorOf = (record: JsonRecord): string | undefined =>
  each(record, 'author', 'login')[0] ?? each(record, 'user', 'login')[0];

function notesOf(record: JsonRecord): SourceTask['notes'] {
  const comments = record.take('comments') ?? [];
  // The REST API gives only their number.
  if (!Array.isArray(comments)) record.keep('comments', comments || '');
  return (Array.isArray(comments) ? comments : [])
    .map((comment) => record.inner(comment))
    .map((comment) => ({ author: authorOf(comment), at: comment.time('createdAt'), text: comment.text('body') }));
}

/** A milestone's title goes into the footer, and its date becomes the issue's due date. */
function readMilestone(record: JsonRecord): number | undefined {
  const value = record.take('milestone');
  const milestone = record.inner(isRecord(value) ? value : { title: value });
  record.keep('milestone', milestone.word('title'));
  // GitHub shows only the day, whatever time it stores.
  return record.inner({ dueOn: milestone.word('dueOn').slice(0, 10) }).time('dueOn', 'end');
}

/** Turns the REST API's URL for an issue into that of the issue's web page, by which t2a identifies it. */
export const pageOf = (address: string): string =>
  address.replace('//api.github.com/repos/', '//github.com/').replace('/api/v3/repos/', '/');

/** The issue's page, which names its repository and its number. With the format, it becomes the task's key. */
function addressOf(record: JsonRecord): string {
  const [page, address] = [record.word('html_url'), record.word('url')];
  if (page || address) return pageOf(page || address);
  const number = record.word('number');
  const repository = pageOf(record.word('repository_url'));
  if (number && repository) return `${repository}/issues/${number}`;
  record.keep('number', number);
  return '';
}

/** Imports open issues as ideas. Anyone can write an issue, so no agent may take one until a person has picked it. */
export function holdOpenIssues(issues: readonly SourceTask[], { warnings }: SourceBatch): void {
  const open = issues.filter(({ status }) => status === 'todo');
  for (const task of open) task.status = 'idea';
  warnings.push(
    ...oneWarningFor(
      open.map(({ where }) => where),
      say.issuesAreIdeas,
    ),
  );
}

function toTask(record: JsonRecord): SourceTask | say.Omission {
  const url = addressOf(record);
  const [, repository, kind] = REPOSITORY.exec(url) ?? [];
  if (record.take('pull_request') || kind === 'pull') return say.PULL_REQUESTS;
  const state = record.status(record.word('state'));
  const reason = record.word('stateReason');
  const status = state === 'done' && CANCELLED.test(reason) ? 'archive' : state;
  if (status === 'archive') record.keep('closed as', reason.toLowerCase().replace('_', ' '));
  const assignees = each(record, 'assignees', 'login');
  record.keep('assignee', assignees.length ? assignees : each(record, 'assignee', 'login'));
  record.keep('author', authorOf(record));
  record.keep('closed by', each(record, 'closed_by', 'login'));
  const dueAt = readMilestone(record);
  record.keep('url', url);
  record.ignore(...BOOKKEEPING, 'number');
  return {
    // A number alone is not an id: every repository has an issue 1.
    id: url || undefined,
    where: record.where,
    project: repository,
    title: record.title(),
    content: record.content('body', {}),
    status,
    priority: record.priority(),
    labels: each(record, 'labels', 'name'),
    createdAt: record.time('createdAt'),
    updatedAt: record.time('updatedAt'),
    doneAt: status === 'done' ? record.time('closedAt') : undefined,
    dueAt,
    notes: notesOf(record),
    dependsOn: each(record, 'blockedBy', 'url'),
    parent: each(record, 'parent', 'url')[0] ?? (pageOf(record.word('parent_issue_url')) || undefined),
    extras: record.extras(),
  };
}

export const github: Reader = {
  ids: 'global',
  read(files) {
    const batch = readRecords(files, toTask);
    if (batch.tasks.length + batch.leftOut === FIRST_PAGE)
      batch.warnings.push({ where: files[0]?.name ?? '', message: say.firstPageOnly(FIRST_PAGE) });
    const nameless = batch.tasks.filter(({ id }) => id === undefined).map(({ where }) => where);
    batch.warnings.push(...oneWarningFor(nameless, say.issuesWithoutAddress));
    holdOpenIssues(batch.tasks, batch);
    return batch;
  },
};
