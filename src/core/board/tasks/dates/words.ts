/**
 * Dates in English and Chinese words. chrono-node finds a date in any prose, so what it had to guess is refused here.
 */

import type * as Chrono from 'chrono-node';
import { T2aError } from '../../../base/errors.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../base/model.ts';
import type { Wording } from '../../../base/text/phrase.ts';
import { calendarDay } from '../../../base/text/time.ts';
import { daysLater, momentsOf, sinceMonday, type Written, writtenDay } from './calendar.ts';
import { chineseDay, splitChineseTime } from './chinese.ts';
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
  [/^(?:tonight (?:at )?midnight|midnight tonight)$/i, 'midnight'],
  [/[个個]?[周週](?=之?[后後]$)/, '个星期'],
];

/** The first and last hour that each part of the day can mean. 24 is the midnight that ends the day. */
const HOURS_OF_PART: [part: RegExp, first: number, last: number][] = [
  [/凌晨/, 0, 7],
  [/[半午深]夜/, 21, 23],
  [/上午/, 1, 12],
  [/morning|[早晨]/i, 1, 11],
  [/afternoon|下午/i, 12, 23],
  [/noon|中午/i, 10, 14],
  [/傍晚/, 16, 21],
  [/夜/, 19, 24],
  [/evening|night|晚/i, 17, 24],
];

/** Each of these stands for several zones. CST is China's, Cuba's and Chicago's. */
const SHARED_ZONE = /(?<![a-z])(?:ACT|ADT|AMS?T|AST|BST|CST|ECT|GST|IST|SST|WST)(?![a-z])/i;

const refusal = (why: Wording): T2aError => new T2aError('USAGE', why);

/** `text` may be a part of `given`, which a refusal quotes. */
function findDate(text: string, now: number, given = text): Chrono.ParsedComponents {
  // The library is loaded here, so that only a date in words pays for it. The build puts it in a file of its own.
  const { en, zh } = require('chrono-node') as typeof Chrono;
  const readers = /\p{Script=Han}/u.test(given) ? [zh.hans, zh.hant] : [en];
  const found = readers.flatMap((reader) => reader.parse(text, new Date(now), { forwardDate: true }));
  const whole = found.find((result) => result.text.trim() === text);
  if (!whole) throw refusal(found[0] ? say.readInPart(given, found[0].text) : say.notADate(given));
  if (whole.end) throw refusal(say.notOneDay(given));
  return whole.start;
}

/** "friday" said on a Friday is ambiguous, and so is "next friday" while this week's is still to come. */
function checkWhichWeek(text: string, weekday: number, now: number): void {
  const today = new Date(now).getDay();
  const ahead = sinceMonday(weekday) - sinceMonday(today);
  // "sunday next week" depends on whether a week starts on Sunday or on Monday, as does any such day said on a Sunday.
  const week = /\b(this|next|last) week\b/i.exec(text)?.[1]?.toLowerCase();
  if (week && ahead !== weekday - today) {
    const shift = week === 'next' ? 7 : week === 'last' ? -7 : 0;
    const days = [ahead, weekday - today].map((count) => calendarDay(daysLater(now, count + shift)));
    throw refusal(say.twoWays(text, days.sort()));
  }
  if (ahead === 0 ? WEEKDAY_ALONE.test(text) : ahead > 0 && /\bnext (?!week)/i.test(text)) {
    const days = [ahead, ahead + 7].map((count) => calendarDay(daysLater(now, count)));
    throw refusal(say.twoWays(text, days));
  }
}

/** The hour on the 24-hour clock. 晚上1点 is refused, since it may be before the day's evening or after it. */
function hourOf(text: string, date: Chrono.ParsedComponents): number {
  const hour = date.get('hour') ?? 0;
  const [, first, last] = HOURS_OF_PART.find(([part]) => part.test(text)) ?? [];
  if (first === undefined || last === undefined) {
    const saysWhichHalf = date.isCertain('meridiem') || /\d:\d/.test(text);
    if (!saysWhichHalf && hour >= 1 && hour <= 12) throw refusal(say.morningOrEvening(text, hour));
    return hour;
  }
  const readings = /\d ?[ap]\.?m\b/i.test(text) ? [hour] : [hour, hour + 12, hour + 24];
  const fitting = readings.find((one) => one >= first && one <= last);
  if (fitting === undefined) throw refusal(say.whichNight(text));
  return fitting;
}

const timeAt = (hour: number, date: Chrono.ParsedComponents): number =>
  hour * HOUR_MS + (date.get('minute') ?? 0) * MINUTE_MS + (date.get('second') ?? 0) * SECOND_MS;

/**
 * The offset from UTC that the text names, if any. An abbreviation that several zones share is accepted only if the
 * library reads it as the caller's own zone.
 */
function offsetOf(text: string, date: Chrono.ParsedComponents, now: number): number | undefined {
  // After "in 2 days", the library gives today's offset as if it had been named.
  if (!date.isCertain('timezoneOffset') || date.tags().has('result/relativeDate')) return undefined;
  const offset = date.get('timezoneOffset') ?? 0;
  const shared = SHARED_ZONE.exec(text)?.[0];
  const ownOffsets = [0, 6].map((month) => -new Date(new Date(now).getFullYear(), month).getTimezoneOffset());
  if (shared && !ownOffsets.includes(offset)) throw refusal(say.whichZone(text, shared));
  return offset;
}

/** The day and the clock are read apart, because the library moves the day when it misreads the hour. */
function chineseTime(text: string, now: number): Written | undefined {
  const parts = splitChineseTime(text);
  if (!parts) return undefined;
  // The library does not read 24点, which is the midnight that ends the day.
  const readable = parts.clock.replace(/^(?:24|二十四)/, '0');
  const date = findDate(readable, now, text);
  const hour = readable === parts.clock ? hourOf(text, date) : 24;
  const clock = { time: timeAt(hour, date), offset: offsetOf(text, date, now) };
  if (!parts.day) {
    const today = { day: writtenDay(now), ...clock };
    const hasPassed = momentsOf(today, 'start').some((moment) => moment < now);
    return hasPassed ? { day: writtenDay(daysLater(now, 1)), ...clock } : today;
  }
  const day = readWords(parts.day, now);
  if (typeof day === 'number' || day.time !== undefined) throw refusal(say.notADate(text));
  return { ...day, ...clock };
}

/** Returns a number for a time that is counted from now, which a daylight saving change cannot make ambiguous. */
export function readWords(given: string, now: number): Written | number {
  const text = REWORDINGS.reduce((reworded, [from, to]) => reworded.replace(from, to), given);
  const chinese = chineseDay(text, now) ?? chineseTime(text, now);
  if (chinese) return chinese;
  const [, first = '', second = ''] = DAY_AND_MONTH.exec(text) ?? [];
  const couldSwap = Number(first) !== Number(second) && [first, second].every((part) => +part >= 1 && +part <= 12);
  if (couldSwap && !FROM_NOW.test(text)) throw refusal(say.dayOrMonth(text, Number(first), Number(second), now));

  const date = findDate(text, now);
  if (FROM_NOW.test(text) && !date.isCertain('weekday') && !/[:点點]|[ap]m\b/i.test(text)) return date.date().getTime();
  const part = (name: Chrono.Component): number => date.get(name) ?? 0;
  const hasTime = date.isCertain('hour') || PART_OF_DAY.test(text);
  const hasDay = date.isCertain('day') || date.isCertain('weekday') || COUNTED.test(text);
  if ((!hasTime && !hasDay) || WHOLE_WEEK.test(text)) throw refusal(say.notOneDay(text));

  // "friday midnight" may be when Friday starts or when it ends.
  if (/midnight/i.test(text) && !/^(?:at )?midnight$/i.test(text)) throw refusal(say.whichNight(text));
  const hour = date.isCertain('hour') && !/midnight/i.test(text) ? hourOf(text, date) : part('hour');

  if (date.isCertain('weekday') && !date.isCertain('day')) checkWhichWeek(text, part('weekday'), now);
  const day: Written['day'] = [part('year'), part('month'), part('day')];
  if (date.isCertain('weekday') && new Date(day[0], day[1] - 1, day[2]).getDay() !== part('weekday')) {
    throw refusal(say.impossible(text));
  }
  // From noon on, the library takes today's own date for next year's.
  const today = writtenDay(now);
  if (!date.isCertain('year') && day[1] === today[1] && day[2] === today[2]) day[0] = today[0];
  if (!hasTime) return { day };
  if (!date.isCertain('hour')) return { day, time: hour * HOUR_MS, offset: offsetOf(text, date, now) };
  // The library may have moved the day for "12 at night", which it reads as noon or as the start of the day.
  if (hour === 24) throw refusal(say.whichNight(text));
  return { day, time: timeAt(hour, date), offset: offsetOf(text, date, now) };
}
