/** Cutting JSON down to size. Sizes are bytes as sent, because Chinese and escapes cost several for each character. */
import { cutAt, isRecord, type Task } from '../../core/index.ts';

/** With its notes, a reply stays under 16,000 bytes. */
export const DATA_BYTES = 15_000;

const LANDING_FIELDS: ReadonlySet<string> = new Set<keyof Task>([
  'branch',
  'pending_commit',
  'landed_commit',
  'landing',
  'held_reason',
  'held_detail',
  'returned',
  'returns',
  'check_line',
  'unchanged_at',
]);

const SELDOM_SET: ReadonlySet<string> = new Set<keyof Task | 'folder'>([
  ...(['defer_until', 'due_at', 'wakes_at'] as const),
  ...(['folder', 'agent_review', 'destination', 'pr_url', 'pull_request'] as const),
]);

function withoutUnsetFields(this: Partial<Task>, key: string, value: unknown): unknown {
  if (value === null && SELDOM_SET.has(key)) return undefined;
  // These keys are t2a's own bookkeeping, and grow with each comment.
  if (key === 'delivered' && 'failed_checks' in this) return undefined;
  // A task can be doubted without ever having had a branch.
  if (key === 'doubts' && !this.doubts?.length) return undefined;
  return LANDING_FIELDS.has(key) && this.branch === null && this.landing === null ? undefined : value;
}

/**
 * Data as it is sent. To save context, a task goes without unset dates, folder, doubts, review or pull request, and
 * without landing fields if it never had a branch.
 */
export const asJson = (value: unknown): string => JSON.stringify(value, withoutUnsetFields);

/** Data travels as JSON text inside a JSON message, so it is escaped twice. */
export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(asJson(value)));

/** The longest start of `text` that fits in `bytes` as JSON, never ending inside a character. */
export function leading(text: string, bytes: number): string {
  let [fits, tooLong] = [0, Math.min(text.length, bytes) + 1];
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (sizeOf(cutAt(text, middle)) <= bytes) fits = middle;
    else tooLong = middle;
  }
  return cutAt(text, fits);
}

export interface Allowance {
  /** The bytes of one text, given its path (`deps.result`) and the record that it is in. */
  text: (path: string, owner: unknown) => number;
  /** The items of one list. */
  items: (path: string) => number;
}

export interface Shortened<Value> {
  value: Value;
  /** The paths of whatever was cut. */
  cut: string[];
}

/** A copy with the same shape. Cut text says so itself, so that nobody writes it back as if it were whole. */
export function shorten<Value>(original: Value, allowance: Allowance): Shortened<Value> {
  const cut = new Set<string>();
  const visit = (value: unknown, path: string, owner: unknown): unknown => {
    if (typeof value === 'string') {
      const bytes = allowance.text(path, owner);
      if (value.length <= bytes && sizeOf(value) <= bytes) return value;
      // The text is copied, because a slice would keep the whole text in memory.
      const kept = structuredClone(leading(value, bytes));
      cut.add(path);
      return `${kept}…[+${value.length - kept.length} chars]`;
    }
    if (Array.isArray(value)) {
      const most = path ? allowance.items(path) : value.length;
      if (value.length > most) cut.add(path);
      return value.slice(0, most).map((item) => visit(item, path, value));
    }
    if (!isRecord(value)) return value;
    const all = Object.entries(value);
    // A batch's `refs` is an object with an entry for each task, so it is cut like a list.
    const kept = path === 'refs' ? all.slice(0, allowance.items(path)) : all;
    if (kept.length < all.length) cut.add(path);
    const entries = kept.map(([key, item]) => [key, visit(item, path ? `${path}.${key}` : key, value)]);
    return Object.fromEntries(entries);
  };
  return { value: visit(original, '', undefined) as Value, cut: [...cut] };
}

/** Cuts by the most generous allowance that fits, or else by the last. */
export function fit<Value>(value: Value, allowances: readonly Allowance[], bytes = DATA_BYTES): Shortened<Value> {
  let shortened: Shortened<Value> = { value, cut: [] };
  for (const allowance of allowances) {
    shortened = shorten(value, allowance);
    if (sizeOf(shortened.value) <= bytes) break;
  }
  return shortened;
}
