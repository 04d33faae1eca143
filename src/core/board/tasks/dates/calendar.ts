/** Days and times of day in the local time zone, where a day need not have 24 hours. */

import { DAY_MS, MINUTE_MS } from '../../../base/model.ts';
import { calendarDay, clockTime } from '../../../base/text/time.ts';

/** What a day with no time stands for: a task is deferred until its `start`, and due by its `end`. */
export type DayEdge = 'start' | 'end';

/** A date as it was written. Months count from 1. */
export interface Written {
  day: [year: number, month: number, day: number];
  /** Milliseconds on the clock since 00:00. */
  time?: number | undefined;
  /** Minutes ahead of UTC, if it names a zone. */
  offset?: number | undefined;
}

export function writtenDay(time: number): Written['day'] {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()];
}

/** `weekday` is numbered as `Date` numbers it, from Sunday. */
export const sinceMonday = (weekday: number): number => (weekday + 6) % 7;

export function edgeOfDay([year, month, day]: Written['day'], edge: DayEdge): number {
  return edge === 'start' ? new Date(year, month - 1, day).getTime() : new Date(year, month - 1, day + 1).getTime() - 1;
}

/**
 * Every moment that the written date could mean. There is none if the date does not exist or daylight saving skips the
 * time, and there are two if the clocks go back over it.
 */
export function momentsOf({ day, time, offset }: Written, edge: DayEdge): number[] {
  const midnight = new Date(Date.UTC(day[0], day[1] - 1, day[2]));
  if (String([midnight.getUTCFullYear(), midnight.getUTCMonth() + 1, midnight.getUTCDate()]) !== String(day)) return [];
  if (time === undefined) return [edgeOfDay(day, edge)];
  const onClock = midnight.getTime() + time;
  if (offset !== undefined) return [onClock - offset * MINUTE_MS];
  const behindUtc = (moment: number): number => new Date(moment).getTimezoneOffset() * MINUTE_MS;
  const candidates = new Set([-DAY_MS, DAY_MS].map((shift) => onClock + behindUtc(onClock + shift)));
  return [...candidates].filter((moment) => moment - behindUtc(moment) === onClock);
}

/** The same time of day, this many days later, even across a daylight saving change. */
export function daysLater(time: number, days: number): number {
  const date = new Date(time);
  return days === 0 ? time : date.setDate(date.getDate() + days);
}

/** Formats a time as a person would type it. The time of day is left out if the day alone means the same moment. */
export function formatWhen(time: number | null, edge: DayEdge): string {
  if (time === null) return '';
  const day = calendarDay(time);
  const isEdge = calendarDay(edge === 'start' ? time - 1 : time + 1) !== day;
  return isEdge ? day : `${day} ${clockTime(time)}`;
}
