/** Dates in English and Chinese words. chrono-node finds a date in any prose, so what it had to guess is refused here. */

import type * as Chrono from 'chrono-node';
import { T2aError } from '../../../base/errors.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../base/model.ts';
import type { Wording } from '../../../base/text/phrase.ts';
import { calendarDay } from '../../../base/text/time.ts';
import { daysLater, type Written } from './calendar.ts';
import * as say from './wording.ts';

const DAY_AND_MONTH = /(?<![\d:/.-])(\d\d?)[-/.](\d\d?)(?![\d:])/;
const PART_OF_DAY = /morning|noon|evening|night|[早晨午晚夜]/i;
const FROM_NOW =
  /\b(?:now|hours?|hrs?|min(?:ute)?s?|sec(?:ond)?s?)\b|\d ?[hms]\b|小[时時]|分[钟鐘]|秒[钟鐘]?[后後]|[现現]在/i;
const COUNTED = /^(?:in )?(?:\d+ ?|[a-z]+ )(?<!(?:this|next|last) )(?:mo|months?|y|years?)$|[月年]之?[后後]$/i;
const WHOLE_WEEK = /^(?:this|next) week$/i;
const WEEKDAY_ALONE = /^(?:on )?[a-z]+\b(?<!this|next|last|past)(?!.*week)|^(?:周|週|星期|礼拜|禮拜)/i;

/** Expressions that the library does not understand, and the equivalents that it does. */
const REWORDINGS: [RegExp, string][] = [
  [/^(?:by|until|till) |[.。]$/gi, ''],
  [/(?<=[周週期拜].|[日号號点點]|[今明后後]天)[之以]?前$/, ''],
  [/^本(?=[周週])/, '这'],
  [/[个個]?[周週](?=之?[后後]$)/, '个星期'],
];

const IN_MONTH = /^(?:(?<next>下)|[这這本])?[个個]?月(?:月?[底末]|(?<day>\d\d?)[日号號])(?:[之以]?前)?$/;

/** 月底 and 下个月1号, which the library does not read. */
function dayInMonth(text: string, now: number): Written | undefined {
  const found = IN_MONTH.exec(text)?.groups;
  if (!found) return undefined;
  const today = new Date(now);
  const last = new Date(today.getFullYear(), today.getMonth() + (found.next ? 2 : 1), 0);
  return { day: [last.getFullYear(), last.getMonth() + 1, Number(found.day ?? last.getDate())] };
}

const refusal = (why: Wording): T2aError => new T2aError('USAGE', why);

function findDate(text: string, now: number): Chrono.ParsedComponents {
  // The library is loaded here, so that only a date in words pays for it. The build puts it in a file of its own.
  const { en, zh } = require('chrono-node') as typeof Chrono;
  const readers = /\p{Script=Han}/u.test(text) ? [zh.hans, zh.hant] : [en];
  const found = readers.flatMap((reader) => reader.parse(text, new Date(now), { forwardDate: true }));
  const whole = found.find((result) => result.text.trim() === text);
  if (!whole) throw refusal(found[0] ? say.readInPart(text, found[0].text) : say.notADate(text));
  if (whole.end) throw refusal(say.notOneDay(text));
  return whole.start;
}

/** "friday" said on a Friday is ambiguous, and so is "next friday" while this week's is still to come. */
function checkWhichWeek(text: string, weekday: number, now: number): void {
  const sinceMonday = (day: number): number => (day + 6) % 7;
  const ahead = sinceMonday(weekday) - sinceMonday(new Date(now).getDay());
  if (ahead === 0 ? WEEKDAY_ALONE.test(text) : ahead > 0 && /\bnext (?!week)/i.test(text)) {
    const days = [ahead, ahead + 7].map((count) => calendarDay(daysLater(now, count)));
    throw refusal(say.twoWays(text, days));
  }
}

/** Returns a number for a time that is counted from now, which a daylight saving change cannot make ambiguous. */
export function readWords(given: string, now: number): Written | number {
  const text = REWORDINGS.reduce((so, [from, to]) => so.replace(from, to), given);
  const inMonth = dayInMonth(text, now);
  if (inMonth) return inMonth;
  const [, first = '', second = ''] = DAY_AND_MONTH.exec(text) ?? [];
  const couldSwap = Number(first) !== Number(second) && [first, second].every((part) => +part >= 1 && +part <= 12);
  if (couldSwap && !FROM_NOW.test(text)) throw refusal(say.dayOrMonth(text, Number(first), Number(second), now));

  const date = findDate(text, now);
  if (FROM_NOW.test(text) && !date.isCertain('weekday') && !/[:点點]|[ap]m\b/i.test(text)) return date.date().getTime();
  const part = (name: Chrono.Component): number => date.get(name) ?? 0;
  const hasTime = date.isCertain('hour') || PART_OF_DAY.test(text);
  const hasDay = date.isCertain('day') || date.isCertain('weekday') || COUNTED.test(text);
  if ((!hasTime && !hasDay) || WHOLE_WEEK.test(text)) throw refusal(say.notOneDay(text));

  const hour = part('hour');
  const saysWhichHalf = date.isCertain('meridiem') || PART_OF_DAY.test(text) || /\d:\d/.test(text);
  if (hasTime && !saysWhichHalf && hour >= 1 && hour <= 12) throw refusal(say.morningOrEvening(text, hour));

  if (date.isCertain('weekday') && !date.isCertain('day')) checkWhichWeek(text, part('weekday'), now);
  const day: Written['day'] = [part('year'), part('month'), part('day')];
  if (date.isCertain('weekday') && new Date(day[0], day[1] - 1, day[2]).getDay() !== part('weekday')) {
    throw refusal(say.impossible(text));
  }
  if (!hasTime) return { day };
  const time = hour * HOUR_MS + (date.isCertain('hour') ? part('minute') * MINUTE_MS + part('second') * SECOND_MS : 0);
  // After "in 2 days", the library gives today's offset as if it had been named.
  const namesZone = date.isCertain('timezoneOffset') && !date.tags().has('result/relativeDate');
  return { day, time, offset: namesZone ? part('timezoneOffset') : undefined };
}
