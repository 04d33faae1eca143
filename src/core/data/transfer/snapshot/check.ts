/**
 * Checks that the records of an export are consistent with each other, since a person or a git merge may have edited
 * the file.
 */
import { T2aError } from '../../../base/errors.ts';
import type { Event } from '../../../base/model.ts';
import { isRecord } from '../../../base/system/decoding.ts';
import { line as lineNumber } from '../../../base/system/wording.ts';
import type { Wording } from '../../../base/text/phrase.ts';
import { describeEvent } from '../../../board/history/wording.ts';
import { LANDING_FIELDS, updateLanding } from '../../../board/queue/state.ts';
import { checkLinks } from './check-links.ts';
import type { Records } from './format.ts';
import { type FieldOf, type Kind, type Snapshot, tableOf } from './snapshot.ts';
import type { Row } from './tables.ts';
import * as say from './wording.ts';

type Refuse = (line: number, wording: Wording) => never;

export function atLine(error: T2aError, file: string, line: number): T2aError {
  const onLine = error.details?.line === undefined ? error.at(lineNumber(line), { line }) : error;
  return onLine.at(file);
}

function checkDistinct({ db }: Snapshot, refuse: Refuse): void {
  const distinct = <Of extends Kind>(kind: Of, ...names: FieldOf<Of>[]): void => {
    const table = tableOf(kind);
    const repeat = db.get<Row & { line: number; first: number }>(
      `SELECT line, first, ${names} FROM (SELECT min(line) AS first, ${names} FROM ${table} GROUP BY ${names} HAVING count(*) > 1)
       CROSS JOIN ${table} USING (${names}) WHERE line > first ORDER BY line LIMIT 1`,
    );
    if (!repeat) return;
    const key = names.map((name) => repeat[name]).join(' ');
    refuse(repeat.line, say.repeated(kind === 'any_task' ? 'task' : kind, names, key, repeat.first));
  };
  distinct('project', 'id');
  distinct('project', 'name');
  distinct('repository', 'project_id', 'host', 'path');
  distinct('pause', 'project_id');
  distinct('setting', 'key');
  distinct('any_task', 'id');
  distinct('any_task', 'code');
  distinct('task', 'external_key');
  distinct('claim', 'task_id', 'turn');
  distinct('claim', 'task_id', 'id');
  for (const type of ['log', 'run', 'event'] as const) distinct(type, 'id');
  for (const type of ['dependency', 'removed_dependency'] as const) distinct(type, 'task_id', 'depends_on_id');
}

function checkReferences(snapshot: Snapshot, refuse: Refuse): void {
  const refers = <Of extends Kind>(kind: Of, name: FieldOf<Of>, target: 'project' | 'task' | 'any_task'): void => {
    for (const row of snapshot.fields(kind, [name], `${name} NOT IN (SELECT id FROM ${tableOf(target)})`)) {
      refuse(row.line, say.dangling(name, Number(row[name]), target === 'project' ? target : 'task'));
    }
  };
  for (const kind of ['any_task', 'repository', 'pause'] as const) refers(kind, 'project_id', 'project');
  for (const end of ['task_id', 'depends_on_id'] as const) {
    refers('dependency', end, 'task');
    refers('removed_dependency', end, 'any_task');
  }
  for (const type of ['log', 'claim', 'run'] as const) refers(type, 'task_id', 'any_task');
}

const CLAIM_FIELDS = ['status', 'assignee', 'claim_id', 'lease_until', 'done_at'] as const;
type ClaimFields = Pick<Records['task'], (typeof CLAIM_FIELDS)[number]>;

/** The schema's own constraints, which a removed task must also meet in order to be restored. */
function brokenConstraint({ status, assignee, claim_id, lease_until, done_at }: ClaimFields): Wording | undefined {
  if ((claim_id !== null) !== (status === 'doing' && assignee !== null)) return say.ASSIGNED_WORK_NEEDS_A_CLAIM;
  if (lease_until !== null && claim_id === null) return say.LEASE_NEEDS_A_CLAIM;
  if (status !== 'archive' && (status === 'done') !== (done_at !== null)) return say.DONE_NEEDS_ITS_TIME;
  return undefined;
}

/** Work that was not accepted must not reach the landing queue by way of an edited status. */
function checkLanding(snapshot: Snapshot, refuse: Refuse): void {
  for (const { line, ...record } of snapshot.fields('any_task', LANDING_FIELDS)) {
    // `fields` gives the columns as they are stored, and this one holds JSON.
    const right = { ...record, pull_request: JSON.parse(String(record.pull_request)) };
    updateLanding(right);
    const wrong = (['pending_commit', 'landing'] as const).find((name) => record[name] !== right[name]);
    if (wrong) refuse(line, say.landingDisagrees(wrong, right[wrong]));
  }
}

function checkClaims(snapshot: Snapshot, refuse: Refuse): void {
  for (const { line } of snapshot.fields('claim', [], '(ending IS NULL) <> (ended_at IS NULL)')) {
    refuse(line, say.ENDING_NEEDS_ITS_TIME);
  }
  const matchedLines = new Set<number>();
  for (const task of snapshot.fields('any_task', ['id', 'removed_at', ...CLAIM_FIELDS])) {
    const fault = brokenConstraint(task);
    if (fault) refuse(task.line, fault);
    if (task.claim_id === null) continue;
    const latest = 'SELECT * FROM claims WHERE task_id = ? ORDER BY turn DESC LIMIT 1';
    const claim =
      task.removed_at === null ? snapshot.db.get<Records['claim'] & { line: number }>(latest, task.id) : undefined;
    if (claim?.ending === null && claim.id === task.claim_id && claim.agent === task.assignee)
      matchedLines.add(claim.line);
    else refuse(task.line, say.taskWithoutClaim(task.id));
  }
  for (const { line, task_id } of snapshot.fields('claim', ['task_id'], 'ending IS NULL')) {
    if (!matchedLines.has(line)) refuse(line, say.claimWithoutTask(task_id));
  }
}

/** An event's data has no fixed shape, so it counts as valid if the audit log can show it. */
export function isReadable(event: Event): boolean {
  const { before = {}, after = {}, note = '', forced = [] } = event.data;
  try {
    describeEvent(event);
  } catch {
    return false;
  }
  return isRecord(before) && isRecord(after) && typeof note === 'string' && Array.isArray(forced);
}

export function checkSnapshot(snapshot: Snapshot): void {
  const refuse: Refuse = (line, wording) => {
    throw atLine(new T2aError('USAGE', wording), snapshot.file, line);
  };
  checkDistinct(snapshot, refuse);
  checkReferences(snapshot, refuse);
  checkClaims(snapshot, refuse);
  checkLanding(snapshot, refuse);
  checkLinks(snapshot, (line, error) => {
    throw atLine(error, snapshot.file, line);
  });
}
