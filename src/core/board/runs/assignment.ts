/** Which of a runner's agents gets a task. */

import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';

const PIN = 'with:';

/** One entry of a runner's list. A `resting` agent will work again, and a `dropped` one will not. */
export interface ListedAgent {
  name: string;
  state: 'free' | 'resting' | 'dropped';
}

/** An agent's name without its model. In the name of an ACP agent, what follows the colon is the program. */
export const programIn = (name: string): string => (name.startsWith('acp:') ? name : (name.split(':')[0] ?? ''));

export const pinsOf = ({ labels }: Task): string[] => labels.filter((label) => label.toLowerCase().startsWith(PIN));

/**
 * The agents that a `with:` label names: the one with exactly that name or, failing that, every model of that program.
 */
function pinnedBy(label: string, agents: readonly ListedAgent[]): ListedAgent[] {
  const wanted = label.slice(PIN.length).toLowerCase();
  const exact = agents.filter(({ name }) => name.toLowerCase() === wanted);
  return exact.length > 0 ? exact : agents.filter(({ name }) => programIn(name).toLowerCase() === wanted);
}

/**
 * The agent whose attempt at the task failed last. Unblocking clears the attempts, so the task then starts again with
 * the first agent of the list.
 */
function lastToFail(db: Sql, { id, attempts }: Task): string | undefined {
  if (attempts === 0) return undefined;
  return db.value<string>(
    `SELECT r.program FROM runs r JOIN claims c ON c.task_id = r.task_id AND c.id = r.claim_id
     WHERE r.task_id = ? AND r.role = 'work' AND c.ended_verb = 'fail' ORDER BY r.id DESC LIMIT 1`,
    id,
  );
}

/**
 * The agents that may take the task, best first. After a failure, the agents listed after the one that failed come
 * first. Then come the one that failed and those before it, nearest first. So when the last agent of the list fails, it
 * gets the task again.
 */
export function agentsFor(db: Sql, task: Task, agents: readonly ListedAgent[]): ListedAgent[] {
  const pins = pinsOf(task);
  const pinned = pins.flatMap((label) => pinnedBy(label, agents));
  const allowed = agents.filter((agent) => pins.length === 0 || pinned.includes(agent));
  const failed = allowed.length > 1 ? lastToFail(db, task) : undefined;
  const start = allowed.findIndex(({ name }) => name === failed) + 1;
  return [...allowed.slice(start), ...allowed.slice(0, start).reverse()].filter(({ state }) => state !== 'dropped');
}
