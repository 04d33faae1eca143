/** The tasks that a person has marked, so that one key can change them all. */
import type { BoardQueries } from '../../core/index.ts';
import type { Screen } from '../screen.ts';
import type { State } from '../state.ts';

/** The set is never empty: with no task marked, the state has no `Marks` at all. */
export interface Marks {
  ids: ReadonlySet<number>;
  /** The task that was marked last, where a range starts. */
  anchor: number | undefined;
  /** The id of the latest event when the first task was marked. Tasks that are removed after it lose their marks. */
  since: number;
}

/** What a screen that shows marks must be able to say. */
export interface Marking<S> {
  /** The tasks from `anchor` to the selected task, in the screen's order. Undefined if `anchor` no longer shows. */
  range(state: S, queries: BoardQueries, anchor: number): number[] | undefined;
  all(state: S, queries: BoardQueries): number[];
}

export function marking(
  { marks, overview }: State,
  added: readonly number[],
  anchor = marks?.anchor,
): Marks | undefined {
  const ids = new Set([...(marks?.ids ?? []), ...added]);
  return ids.size ? { ids, anchor, since: marks?.since ?? overview?.lastEvent?.id ?? 0 } : undefined;
}

export function unmarking(marks: Marks, dropped: readonly number[]): Marks | undefined {
  if (!dropped.some((id) => marks.ids.has(id))) return marks;
  const ids = new Set(marks.ids);
  for (const id of dropped) ids.delete(id);
  return ids.size
    ? { ...marks, ids, anchor: marks.anchor && ids.has(marks.anchor) ? marks.anchor : undefined }
    : undefined;
}

/**
 * The marks, if this screen supports marking. On other screens the marks are kept, but keys act on the selected task.
 */
export const marksOn = ({ kind }: Screen, { marks }: State): Marks | undefined => kind.marking && marks;
