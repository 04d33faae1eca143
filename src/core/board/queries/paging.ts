import { optional, parseWhole } from '../../base/input/values.ts';
import type { Page } from '../../base/model.ts';

export interface Paging {
  limit?: number | string | undefined;
  offset?: number | string | undefined;
}

/**
 * Fetches one page, and one row more to learn whether the list goes on. `fetch` gets a limit of -1 for "all".
 * Give `count` only where counting is cheap.
 */
export function paged<Item>(
  paging: Paging,
  fetch: (limit: number, offset: number) => Item[],
  count?: () => number | undefined,
): Page<Item> {
  const limit = optional(paging.limit, (value) => parseWhole(value, 'limit', 1));
  const offset = parseWhole(paging.offset ?? 0, 'offset', 0);
  const rows = fetch(limit === undefined ? -1 : limit + 1, offset);
  const more = limit !== undefined && rows.length > limit;
  if (limit === undefined || (!more && offset === 0)) return { items: rows };
  const total = count?.() ?? (more || rows.length === 0 ? undefined : offset + rows.length);
  return { items: rows.slice(0, limit), page: { offset, limit, more, ...(total !== undefined && { total }) } };
}
