/**
 * The keys of a plan's tasks. A plan has no ids that last: every plan has a Task 1, and an edit renumbers or rewords it.
 * So the earlier import of the same plan is found first, and its tasks are then matched one by one.
 */
import type { Sql } from '../../store/database/sql.ts';
import type { SourceBatch, SourceTask, Warning } from './batch.ts';
import { asNewTask } from './fitting.ts';
import { digest, FIRST_TITLE } from './keys.ts';
import { wordsOf } from './readers/plan/labels.ts';
import * as say from './readers/plan/wording.ts';

/** A task as its key describes it: `plan:<file>.<title>.<copy>:<number>:<name>~<copy>@<project>`. */
interface Known {
  id: number;
  key: string;
  number: string;
  name: string;
  epic: number;
  content: string;
}

const short = (text: string): string => digest(text).slice(0, 8);
const numberOf = ({ inPlan }: SourceTask): string => (inPlan?.number ?? '').replace(/[^\w.-]/g, '').slice(0, 200);
const nameOf = ({ inPlan, title }: SourceTask): string =>
  digest(wordsOf((inPlan?.name ?? title).replace(/\[(?:P|US\d+)\]|\(depends on [^()]*\)/gi, '')) || title);
const unticked = (text: string): string => text.replace(/\[[xX]\]/g, '[ ]').trim();

function grouped<Item>(items: readonly Item[], by: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(by(item))?.push(item)) groups.set(by(item), [item]);
  return groups;
}

/** The keys that start with a word and a colon sort before that word and a semicolon. */
const keyed = (word: string): string => `external_key > '${word}:' AND external_key < '${word};' AND +project_id = ?`;

function earlierPlans(db: Sql, projectId: number): Map<string, Known[]> {
  const rows = db.all<Omit<Known, 'number' | 'name'>>(
    `SELECT id, external_key AS key, epic, content FROM tasks WHERE ${keyed('plan')} ORDER BY id`,
    projectId,
  );
  const known = rows.map((row) => {
    const [, , number = '', name = ''] = row.key.split(/[:~@]/);
    return { ...row, number, name };
  });
  return grouped(known, ({ key }) => key.split(':')[1] ?? '');
}

/**
 * Pairs the tasks that are equal under the first comparison, then the remaining tasks under the next. A comparison that
 * gives "" pairs nothing.
 */
function paired(
  tasks: SourceTask[],
  earlier: Known[],
  ways: ((task: Omit<Known, 'id' | 'key'>) => string)[],
): Map<SourceTask, Known> {
  const pairs = new Map<SourceTask, Known>();
  const described = tasks.map((task) => ({
    task,
    number: numberOf(task),
    name: nameOf(task),
    epic: Number(!!task.epic),
    content: task.content,
  }));
  for (const way of ways) {
    const taken = new Set(pairs.values());
    const left = grouped(earlier.filter((known) => !taken.has(known)).reverse(), way);
    left.delete('');
    for (const one of described) {
      const known = pairs.has(one.task) ? undefined : left.get(way(one))?.pop();
      if (known) pairs.set(one.task, known);
    }
  }
  return pairs;
}

type Way = Parameters<typeof paired>[2][number];
const BY_NAME: Way[] = [
  ({ name, number, content }) => `${name} ${number} ${unticked(content)}`,
  ({ name, number }) => `${name} ${number}`,
  ({ name }) => name,
];
const BY_CONTENT: Way = ({ content }) => unticked(content);
const BY_NUMBER: Way = ({ number, epic }) => number && `${number} ${epic}`;

/**
 * Two plans are the same if they share a file or a title, and most of their tasks. If they share both, half of the
 * tasks is enough.
 */
function samePlan(plans: Map<string, Known[]>, signs: string[], tasks: SourceTask[]): string | undefined {
  const work = tasks.filter(({ epic }) => !epic);
  let best: { plan?: string; score: number } = { score: 0 };
  for (const [plan, known] of plans) {
    const agreeing = plan.split('.').filter((sign, index) => sign === signs[index]).length;
    const earlier = known.filter(({ epic }) => !epic);
    if (!agreeing) continue;
    const shared = paired(work, earlier, BY_NAME).size;
    const fewer = Math.min(work.length, earlier.length);
    const isSame = agreeing === 2 ? shared * 2 >= fewer : shared * 2 > fewer;
    if (isSame && shared + agreeing > best.score) best = { plan, score: shared + agreeing };
  }
  return best.plan;
}

function changes(tasks: SourceTask[], earlier: Known[], pairs: Map<SourceTask, Known>): Warning[] {
  const where = tasks[0]?.where ?? '';
  const warnings = [...pairs].flatMap(([task, { id, content }]) => {
    const lines = new Set(content.split('\n').map(unticked));
    const hasMore = task.content.split('\n').some((line) => line.trim() && !lines.has(unticked(line)));
    return hasMore ? [{ where: task.where, message: say.textChanged(id) }] : [];
  });
  const kept = new Set(pairs.values());
  const gone = earlier.filter((known) => !kept.has(known)).map(({ id }) => id);
  if (gone.length) warnings.push({ where, message: say.noLongerInPlan(gone) });
  if (earlier[0] && pairs.size < tasks.length) warnings.push({ where, message: say.takenForEdit(earlier[0].id) });
  return warnings;
}

/** The batch with a key on each task. `file` is the plan's absolute path, or "" when it came on a stream. */
export function withPlanKeys(db: Sql, projectId: number, batch: SourceBatch, file: string): SourceBatch {
  const { tasks } = batch;
  const title = tasks[0]?.inPlan?.number === 'plan' ? tasks[0].inPlan.name : '';
  const signs = [short(file), short(wordsOf(title))];
  const plans = earlierPlans(db, projectId);
  let plan = samePlan(plans, signs, tasks);
  for (let copy = 1; !plan; copy++) if (!plans.has([...signs, copy].join('.'))) plan = [...signs, copy].join('.');

  const earlier = plans.get(plan) ?? [];
  const pairs = paired(tasks, earlier, [...BY_NAME, BY_CONTENT, BY_NUMBER]);
  const taken = new Set(earlier.map(({ key }) => key));
  const copies = new Map<string, number>();
  for (const task of tasks) {
    const name = `plan:${plan}:${numberOf(task)}:${nameOf(task)}`;
    task.key = pairs.get(task)?.key;
    while (!task.key) {
      const copy = (copies.get(name) ?? 0) + 1;
      copies.set(name, copy);
      const key = `${name}${copy > 1 ? `~${copy}` : ''}@${projectId}`;
      if (!taken.has(key)) task.key = key;
    }
  }
  return { ...batch, warnings: [...batch.warnings, ...changes(tasks, earlier, pairs)] };
}

/** Whether the file is on the board as a checklist. If it is, this gives that checklist, with the keys that it has there. */
export function earlierChecklist(
  db: Sql,
  projectId: number,
  read: () => SourceBatch,
  goesByHeading: boolean,
): SourceBatch | undefined {
  const rows = db.all<{ key: string; title: string; labels: string }>(
    `SELECT external_key AS key, ${FIRST_TITLE} AS title,
       coalesce((SELECT data ->> '$.after.labels' FROM events WHERE task_id = tasks.id AND kind = 'task.add' LIMIT 1), '[]') AS labels
     FROM tasks WHERE ${keyed('markdown')} ORDER BY id DESC`,
    projectId,
  );
  if (!rows.length) return undefined;
  // Many plans have a "Step 2: Commit", so it is the same step only under the same heading, which became its label.
  const signOf = (title: string, labels: string[]): string => `${title}\n${goesByHeading ? labels.toSorted() : ''}`;
  const earlier = grouped(rows, ({ title, labels }) => signOf(title, JSON.parse(labels)));
  const checklist = read();
  for (const task of checklist.tasks) {
    const { title, labels = [] } = asNewTask(task, '', 0, () => {});
    task.key = earlier.get(signOf(title, labels))?.pop()?.key;
  }
  const found = checklist.tasks.filter(({ key }) => key).length;
  return found * 2 > Math.min(checklist.tasks.length, rows.length) ? checklist : undefined;
}
