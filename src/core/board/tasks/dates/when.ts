/** Reading `<when>`: a duration, an ISO date or time, or words. */

import { T2aError } from '../../../base/errors.ts';
import { parseDuration } from '../../../base/input/duration.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../base/model.ts';
import { type DayEdge, daysLater, momentsOf, type Written } from './calendar.ts';
import * as say from './wording.ts';
import { readWords } from './words.ts';

const LONGEST_TEXT = 100;
const LAST_YEAR = 9999;
const DURATION = /^\+?(?=\d)(?:(\d+)w)?(?:(\d+)d)?((?:\d+(?:\.\d+)?(?:ms|s|m|h|d))*)$/i;
const ISO =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(z|[+-]\d\d(?::?[0-5]\d)?)?)?$/i;

function afterDuration([, weeks, days, rest]: RegExpExecArray, now: number): number {
  return daysLater(now, Number(weeks ?? 0) * 7 + Number(days ?? 0)) + (rest ? parseDuration(rest, 'date') : 0);
}

function minutesAhead(zone: string): number {
  const digits = zone.replace(/\D/g, '');
  return (zone[0] === '-' ? -1 : 1) * (Number(digits.slice(0, 2)) * 60 + Number(digits.slice(2)));
}

function readIso([text, year, month, day, hour, minute, second = '0', zone]: RegExpExecArray): Written {
  const written: Written = { day: [Number(year), Number(month), Number(day)] };
  if (hour === undefined) return written;
  const offset = zone === undefined ? undefined : minutesAhead(zone);
  if (Number(hour) > 23 || Number(minute) > 59 || Number(second) >= 60 || Math.abs(offset ?? 0) >= 24 * 60) {
    throw new T2aError('USAGE', say.impossible(text));
  }
  const time = Number(hour) * HOUR_MS + Number(minute) * MINUTE_MS + Math.floor(Number(second) * SECOND_MS);
  return { ...written, time, offset };
}

function readMoment(text: string, edge: DayEdge, now: number): number {
  const duration = DURATION.exec(text);
  if (duration) return afterDuration(duration, now);
  const iso = ISO.exec(text);
  const written = iso ? readIso(iso) : readWords(text, now);
  if (typeof written === 'number') return written;
  const moments = momentsOf(written, edge);
  if (moments.length > 1) throw new T2aError('USAGE', say.happensTwice(text, moments));
  if (moments[0] !== undefined) return moments[0];
  const dayExists = momentsOf({ day: written.day }, edge).length > 0;
  throw new T2aError('USAGE', dayExists ? say.skippedByClocks(text) : say.impossible(text));
}

/** The moment that a person means, in the local time zone, or null for `none`. Anything doubtful is refused. */
export function parseWhen(given: string, edge: DayEdge, now: number): number | null {
  // A Chinese keyboard types digits and colons at full width.
  const text = given.normalize('NFKC').trim().replace(/\s+/g, ' ');
  if (text === '' || text.toLowerCase() === 'none') return null;
  if (text.length > LONGEST_TEXT) throw new T2aError('USAGE', say.notADate(text));
  const moment = readMoment(text, edge, now);
  if (moment >= 0 && new Date(moment).getFullYear() <= LAST_YEAR) return moment;
  throw new T2aError('USAGE', say.outOfRange(text, LAST_YEAR));
}
