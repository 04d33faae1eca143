/** What must hold between the records of an export, since a person or a git merge may have edited the file. */
import { T2aError } from '../../errors.ts';
import { describeEvent } from '../../history/wording.ts';
import { updateLanding } from '../../landing/state.ts';
import type { Event } from '../../model.ts';
import { isRecord } from '../../system/decoding.ts';
import { line as lineNumber } from '../../system/wording.ts';
import type { Wording } from '../../text/phrase.ts';
import { checkLinks } from './check-links.ts';
import type { Records, Snapshot } from './format.ts';
import * as say from './wording.ts';

type Lines<Item> = readonly { line: number; record: Item }[];
type Refuse = (line: number, wording: Wording) => never;

export function atLine(error: T2aError, file: string, line: number): T2aError {
  const onLine = error.details?.line === undefined ? error.at(lineNumber(line), { line }) : error;
  return onLine.at(file);
}

function checkDistinct(snapshot: Snapshot, refuse: Refuse): void {
  const distinct = <Item>(type: string, lines: Lines<Item>, ...names: (keyof Item & string)[]): void => {
    const seen = new Map<string, number>();
    for (const { line, record } of lines) {
      const values: unknown[] = names.map((name) => record[name]);
      if (values.includes(null)) continue;
      const key = values.join(' ');
      const other = seen.get(key);
      if (other !== undefined) refuse(line, say.repeated(type, names, key, other));
      seen.set(key, line);
    }
  };
  const tasks = [...snapshot.task, ...snapshot.removed_task];
  distinct('project', snapshot.project, 'id');
  distinct('project', snapshot.project, 'name');
  distinct('repository', snapshot.repository, 'project_id', 'host', 'path');
  distinct('pause', snapshot.pause, 'project_id');
  distinct('setting', snapshot.setting, 'key');
  distinct('task', tasks, 'id');
  distinct('task', tasks, 'code');
  distinct('task', snapshot.task, 'external_key');
  distinct('claim', snapshot.claim, 'task_id', 'turn');
  distinct('claim', snapshot.claim, 'task_id', 'id');
  for (const type of ['log', 'run', 'event'] as const) distinct<{ id: number }>(type, snapshot[type], 'id');
  for (const type of ['dependency', 'removed_dependency'] as const) {
    distinct(type, snapshot[type], 'task_id', 'depends_on_id');
  }
}

function checkReferences(snapshot: Snapshot, refuse: Refuse): void {
  const idsOf = (lines: Lines<{ id: number }>): Set<unknown> => new Set(lines.map(({ record }) => record.id));
  const refers = <Item>(lines: Lines<Item>, name: keyof Item & string, type: string, ids: Set<unknown>): void => {
    for (const { line, record } of lines) {
      if (!ids.has(record[name])) refuse(line, say.dangling(name, Number(record[name]), type));
    }
  };
  const tasks = [...snapshot.task, ...snapshot.removed_task];
  const [live, known] = [idsOf(snapshot.task), idsOf(tasks)];
  refers(tasks, 'project_id', 'project', idsOf(snapshot.project));
  refers(snapshot.repository, 'project_id', 'project', idsOf(snapshot.project));
  refers(snapshot.pause, 'project_id', 'project', idsOf(snapshot.project));
  for (const end of ['task_id', 'depends_on_id'] as const) {
    refers(snapshot.dependency, end, 'task', live);
    refers(snapshot.removed_dependency, end, 'task', known);
  }
  for (const type of ['log', 'claim', 'run'] as const)
    refers<{ task_id: number }>(snapshot[type], 'task_id', 'task', known);
}

/** The schema's own constraints, which a removed task must also meet in order to be restored. */
function brokenConstraint({ status, assignee, claim_id, lease_until, done_at }: Records['task']): Wording | undefined {
  if ((claim_id !== null) !== (status === 'doing' && assignee !== null)) return say.HELD_NEEDS_A_CLAIM;
  if (lease_until !== null && claim_id === null) return say.LEASE_NEEDS_A_CLAIM;
  if (status !== 'archive' && (status === 'done') !== (done_at !== null)) return say.DONE_NEEDS_ITS_TIME;
  return undefined;
}

/** Work that was not accepted must not reach the landing queue by way of an edited status. */
function checkLanding(snapshot: Snapshot, refuse: Refuse): void {
  for (const { line, record } of [...snapshot.task, ...snapshot.removed_task]) {
    const right = { ...record, waiting_on: [], wakes_at: null, progress: null };
    updateLanding(right);
    const wrong = (['pending_commit', 'landing'] as const).find((name) => record[name] !== right[name]);
    if (wrong) refuse(line, say.landingDisagrees(wrong, right[wrong]));
  }
}

function checkClaims(snapshot: Snapshot, refuse: Refuse): void {
  const latest = new Map<number, Records['claim']>();
  for (const { line, record: claim } of snapshot.claim) {
    if ((claim.ending === null) !== (claim.ended_at === null)) refuse(line, say.ENDING_NEEDS_ITS_TIME);
    if (claim.turn > (latest.get(claim.task_id)?.turn ?? Number.NEGATIVE_INFINITY)) latest.set(claim.task_id, claim);
  }
  const running = new Set<Records['claim']>();
  for (const { line, record: task } of [...snapshot.task, ...snapshot.removed_task]) {
    const fault = brokenConstraint(task);
    if (fault) refuse(line, fault);
    if (task.claim_id === null) continue;
    const claim = 'removed_at' in task ? undefined : latest.get(task.id);
    if (claim?.ending === null && claim.id === task.claim_id && claim.agent === task.assignee) running.add(claim);
    else refuse(line, say.holdWithoutClaim(task.id));
  }
  for (const { line, record: claim } of snapshot.claim) {
    if (claim.ending === null && !running.has(claim)) refuse(line, say.claimWithoutHold(claim.task_id));
  }
}

/** An event's data has no fixed shape, so it counts as valid if the audit log can show it. */
function isReadable(event: Event): boolean {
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
  for (const { line, record } of snapshot.event) if (!isReadable(record)) refuse(line, say.BAD_EVENT_DATA);
}
