/** What a card tells about its place in the plan: its children's progress, and its dates. */
import {
  calendarDay,
  DAY_MS,
  formatWhen,
  isDeferred,
  isOverdue,
  OPEN_STATUSES,
  span,
  type Task,
} from '../../core/index.ts';
import type { RenderContext } from '../state.ts';
import type { Fact } from './facts.ts';
import { PLAN } from './wording.ts';

type Planned = Pick<Task, 'status' | 'epic' | 'progress' | 'due_at' | 'wakes_at'>;

const SHOWS_TIME_MS = 7 * DAY_MS;
const SHOWS_YEAR_MS = 300 * DAY_MS;

/** A date that includes the time of day only when it is near, and the year only when it is far off. */
function shortDate(time: number, edge: 'start' | 'end', now: number): string {
  const date = time - now < SHOWS_TIME_MS ? formatWhen(time, edge) : calendarDay(time);
  return time - now < SHOWS_YEAR_MS ? date.replace(/^\d+-/, '') : date;
}

export const hasPlan = (task: Planned, ui: RenderContext): boolean =>
  [progressOf, deferralOf, dueOf].some((factsOf) => factsOf(task, ui).length > 0);

export function progressOf({ epic, progress }: Planned, { translate }: RenderContext): Fact[] {
  if (!progress) return epic ? [{ words: translate(PLAN.emptyEpic), tone: 'muted' }] : [];
  const { done, total } = progress;
  // The bar rounds up, but must be full only when the work is.
  const share = done < total ? Math.min(done / total, 0.8) : 1;
  return [{ words: translate((epic ? PLAN.epic : PLAN.children)(done, total)), bar: { share, tone: 'accent' } }];
}

export function deferralOf(task: Planned, { translate, now }: RenderContext): Fact[] {
  if (task.wakes_at === null || !isDeferred(task, now) || !OPEN_STATUSES.includes(task.status)) return [];
  return [{ words: translate(PLAN.deferred(shortDate(task.wakes_at, 'start', now))), tone: 'muted' }];
}

export function dueOf(task: Planned, { translate, now }: RenderContext): Fact[] {
  if (task.due_at === null || !OPEN_STATUSES.includes(task.status)) return [];
  return isOverdue(task, now)
    ? [{ words: translate(PLAN.overdue(span(now - task.due_at))), tone: 'danger', bold: true }]
    : [{ words: translate(PLAN.due(shortDate(task.due_at, 'end', now))), tone: 'warning' }];
}
