/** What agents have spent, as their programs reported it. */

import type { Usage } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';

export const UNKNOWN_USAGE: Usage = { input_tokens: null, output_tokens: null, cost_usd: null };

/** The columns of a `Usage`, over rows of `runs`. A sum of nothing but nulls is null. */
export const USAGE_SUMS = `sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens,
  round(sum(cost_usd), 6) AS cost_usd`;

export function usageOf(db: Sql, taskId: number): Usage {
  return db.get<Usage>(`SELECT ${USAGE_SUMS} FROM runs WHERE task_id = ?`, taskId) ?? UNKNOWN_USAGE;
}
