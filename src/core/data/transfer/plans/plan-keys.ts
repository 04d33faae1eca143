/**
 * The keys of a plan's or a checklist's tasks. Such a file has no ids that last: every plan has a Task 1, and an edit
 * renumbers or rewords it. So the earlier import of the same file is found first, and its tasks are then matched one by
 * one. A key is `plan:<file>.<title>.<copy>:<number>:<name>~<copy>@<project>`, and stays as it was first made.
 */

import { existsSync, realpathSync } from 'node:fs';
import type { Sql } from '../../../store/database/sql.ts';
import type { Edition, SourceBatch, SourceTask } from '../batch.ts';
import { asNewTask } from '../fitting.ts';
import { digest, IMPORTED_TITLE } from '../keys.ts';
import { wordsOf } from '../values.ts';
import { type EarlierTask, earlierPlans, earlierTasks, keyHasPrefix, type Origin, origins } from './earlier.ts';
import {
  grouped,
  type Likeness,
  likenessesOfEarlier,
  likenessOfSource,
  type Pairs,
  pairByName,
  pairReworded,
  pairUnchanged,
} from './pairing.ts';
import * as say from './wording.ts';

const short = (text: string): string => digest(text).slice(0, 8);
const numberOf = ({ inPlan }: SourceTask): string => (inPlan?.number ?? '').replace(/[^\w.-]/g, '').slice(0, 200);

/** An earlier plan that the file may be a new version of. */
interface Candidate {
  plan: string;
  earlier: Likeness<EarlierTask>[];
  /** Whether it was last imported from this path. */
  isHere: boolean;
  /**
   * Whether this file may change the plan's tasks. It may not while the plan's own file still exists somewhere else.
   */
  isOwn: boolean;
  /** How strongly it seems to be the same plan. 0 means that it is another. */
  score: number;
}

/**
 * Two plans are the same if they share a path or a title, and most of their tasks. If they share both, half of the
 * tasks is enough. A checklist's items come and go, so at the same path one shared item is enough. A file that the
 * caller now asks to read in another format is the same plan, whatever its tasks.
 */
function candidates(
  db: Sql,
  plans: Map<string, number[]>,
  past: Origin[],
  source: Omit<Origin, 'plan'>,
  digests: string[],
  tasks: Likeness<SourceTask>[],
): Candidate[] {
  const work = tasks.filter(({ of }) => !of.epic);
  const lastHere = past.findLast(({ path }) => path && path === source.path);
  return [...plans].flatMap(([plan, ids]) => {
    const [file, title] = plan.split('.');
    const path = past.find((origin) => origin.plan === plan)?.path;
    const isThere = path ? existsSync(path) : false;
    const isLinked = path && isThere && source.path && realpathSync(path) === realpathSync(source.path);
    const isHere = path === undefined ? file === digests[0] : path === source.path || Boolean(isLinked);
    const agreeing = Number(isHere) + Number(title === digests[1]);
    if (!agreeing) return [];
    const earlier = likenessesOfEarlier(earlierTasks(db, ids));
    const earlierWork = earlier.filter(({ of }) => !of.written.epic);
    const pairs = pairByName(work, earlierWork);
    const isSameFile = isHere && source.path !== '';
    // Numbers are left out here, because two plans from one template have much the same text under each number.
    if (isSameFile)
      pairReworded(
        work.map((task) => ({ ...task, number: '' })),
        earlierWork,
        pairs,
      );
    const isEditedChecklist = isSameFile && source.format === 'markdown' && pairs.size > 0;
    const fewer = Math.min(work.length, earlierWork.filter(({ of }) => of.written.status !== 'archive').length);
    const isReread = source.named && lastHere?.plan === plan && lastHere.format !== source.format;
    const isSame = isReread || isEditedChecklist || (agreeing === 2 ? pairs.size * 2 >= fewer : pairs.size * 2 > fewer);
    const isOwn = isHere || !source.path || (path === undefined ? file === short('') : !isThere);
    return [{ plan, earlier, isHere, isOwn, score: isSame ? pairs.size + agreeing : 0 }];
  });
}

/** The batch with a key on each task, and with what is known of the file's earlier import. */
export function withPlanKeys(
  db: Sql,
  projectId: number,
  batch: SourceBatch,
  source: Omit<Origin, 'plan'>,
): SourceBatch {
  const top = batch.tasks[0]?.inPlan?.number === 'plan' ? batch.tasks[0] : undefined;
  const digests = [short(source.path), short(wordsOf(top?.inPlan?.name ?? ''))];
  const isChecklist = source.format === 'markdown';
  const plans = earlierPlans(db, projectId);
  const past = origins(db, projectId);
  const all = batch.tasks.map(likenessOfSource);
  const warnings = [...batch.warnings];
  const where = batch.tasks[0]?.where ?? '';

  const unfiled = isChecklist ? likenessesOfEarlier(earlierTasks(db, plans.get(''))) : [];
  const unchanged = pairUnchanged(all, unfiled);
  const tasks = all.filter(({ of }) => !unchanged.has(of));
  const found = candidates(db, plans, past, source, digests, tasks).sort((a, b) => b.score - a.score);
  const own = found.find(({ score, isOwn }) => score && isOwn);
  const earlier = own?.earlier ?? [];
  const pairs: Pairs = new Map(unchanged);
  const earlierTop = earlier.find(({ of }) => of.key.split(':')[2] === 'plan');
  if (top && earlierTop) pairs.set(top, earlierTop.of);
  pairByName(tasks, earlier, pairs);
  // A stream may be any piece of a plan, so a task that is missing from it has not been reworded or dropped.
  if (source.path) pairReworded(tasks, earlier, pairs);
  const followed = new Set(pairs.values());
  const wasUnfiled = unchanged.size > 0 && unchanged.size * 2 >= Math.min(all.length, unfiled.length);
  if (!wasUnfiled) for (const known of unchanged.values()) followed.delete(known);

  // Tasks from another file are matched too, so that they are not added twice, but this file may not change them.
  const other = found.find(({ score, isOwn }) => score && !isOwn);
  if (other) pairByName(tasks, other.earlier, pairs);
  for (const [task, known] of pairReworded(tasks, unfiled, pairByName(tasks, unfiled, new Map(pairs)))) {
    if (wasUnfiled) pairs.set(task, known);
    else if (!pairs.has(task)) warnings.push({ where: task.where, message: say.resembles(known.id) });
  }
  if (isChecklist && !source.path)
    pairUnchanged(
      tasks,
      found.flatMap((one) => one.earlier),
      pairs,
    );
  if (other && !own && pairs.size < all.length)
    warnings.push({ where, message: say.sharesTasks(other.earlier[0]?.of.id ?? 0) });
  const replaced = own || !source.path ? [] : found.filter(({ isHere }) => isHere).flatMap((one) => one.earlier);
  const stillOpen = replaced.filter(({ of }) => of.status !== 'done' && of.status !== 'archive');
  if (stillOpen.length) warnings.push({ where, message: say.anotherPlan(stillOpen.map(({ of }) => of.id)) });

  let plan = own?.plan;
  for (let copy = 1; !plan; copy++) if (!plans.has([...digests, copy].join('.'))) plan = [...digests, copy].join('.');
  const taken = new Set(earlier.map(({ of }) => of.key));
  const copies = new Map<string, number>();
  for (const { of: task, name: words } of all) {
    const name = `${isChecklist ? 'markdown' : 'plan'}:${plan}:${numberOf(task)}:${digest(words)}`;
    task.key = pairs.get(task)?.key;
    while (!task.key) {
      const copy = (copies.get(name) ?? 0) + 1;
      copies.set(name, copy);
      const key = `${name}${copy > 1 ? `~${copy}` : ''}@${projectId}`;
      if (!taken.has(key)) task.key = key;
    }
  }

  const last = past.find((origin) => origin.plan === plan);
  const named = source.named || (last?.format === source.format && last.named);
  const origin = { ...source, plan, named, path: source.path || (last?.path ?? '') };
  const edition: Edition = {
    projectId,
    origin,
    hasMoved: last !== undefined && (last.path !== origin.path || last.format !== origin.format),
    isWhole: source.path !== '' && all.length > 0,
    pairs,
    borrowed: new Set([...pairs.values()].filter((known) => !followed.has(known))),
    missing: earlier.map(({ of }) => of).filter((known) => !followed.has(known) && known.status !== 'archive'),
  };
  return { ...batch, warnings, edition };
}

/** Returns the file read as a checklist, if it was imported as one before. */
export function earlierChecklist(
  db: Sql,
  projectId: number,
  read: () => SourceBatch,
  goesByHeading: boolean,
): SourceBatch | undefined {
  const rows = db.all<{ key: string; title: string; labels: string }>(
    `SELECT external_key AS key, ${IMPORTED_TITLE} AS title,
       coalesce((SELECT data ->> '$.after.labels' FROM events WHERE task_id = tasks.id AND kind = 'task.add' LIMIT 1), '[]') AS labels
     FROM tasks WHERE ${keyHasPrefix('markdown')} AND +project_id = ? ORDER BY id DESC`,
    projectId,
  );
  if (!rows.length) return undefined;
  // Many plans have a "Step 2: Commit", so it is the same step only under the same heading, which became its label.
  const matchKeyOf = (title: string, labels: string[]): string => `${title}\n${goesByHeading ? labels.toSorted() : ''}`;
  const earlier = grouped(rows, ({ title, labels }) => matchKeyOf(title, JSON.parse(labels)));
  const checklist = read();
  const found = checklist.tasks.filter((task) => {
    const { title, labels = [] } = asNewTask(task, '', 0, () => {});
    return earlier.get(matchKeyOf(title, labels))?.pop();
  }).length;
  return found * 2 > Math.min(checklist.tasks.length, rows.length) ? checklist : undefined;
}
