/** The Chinese days and hours that chrono-node does not read, or reads wrongly. */

import { daysLater, sinceMonday, type Written, writtenDay } from './calendar.ts';

const IN_MONTH = /^(?:(?<next>下)|[这這本])?[个個]?月(?:月?[底末]|(?<day>\d\d?)[日号號])(?:[之以]?前)?$/;
const IN_WEEK = /^(?<which>上+|下+|[这這本])[个個]?(?:[周週]|星期|[礼禮]拜)(?<weekday>[一二三四五六日天1-7])$/;

/** 月底 and 下个月1号. */
function dayInMonth(text: string, now: number): Written | undefined {
  const found = IN_MONTH.exec(text)?.groups;
  if (!found) return undefined;
  const today = new Date(now);
  const last = new Date(today.getFullYear(), today.getMonth() + (found.next ? 2 : 1), 0);
  return { day: [last.getFullYear(), last.getMonth() + 1, Number(found.day ?? last.getDate())] };
}

/** 下周日 and 本周一. A Chinese week starts on Monday, but the library's starts on Sunday. */
function dayInWeek(text: string, now: number): Written | undefined {
  const { which, weekday } = IN_WEEK.exec(text)?.groups ?? {};
  if (!which || !weekday) return undefined;
  const weeks = which.startsWith('下') ? which.length : which.startsWith('上') ? -which.length : 0;
  const place = Number(weekday) ? Number(weekday) - 1 : Math.min('一二三四五六日天'.indexOf(weekday), 6);
  return { day: writtenDay(daysLater(now, weeks * 7 + place - sinceMonday(new Date(now).getDay()))) };
}

export const chineseDay = (text: string, now: number): Written | undefined =>
  dayInMonth(text, now) ?? dayInWeek(text, now);

const TIME =
  /^(?<day>.*?)的? ?(?<part>凌晨|清晨|早[上晨]?|[上中下]午|[半午深]夜|傍晚|晚[上间間]?|夜[里裡晚间間]?)? ?(?<clock>(?:\d\d?|[零〇一二两兩三四五六七八九十]{1,3}) ?[点點时時:].*)$/;

/** 明晚8点半 has the day 明天 and the clock 8点半. The day is empty if the text names none. */
export function splitChineseTime(text: string): { day: string; clock: string } | undefined {
  const { day = '', part = '', clock } = TIME.exec(text)?.groups ?? {};
  if (!clock || !/\p{Script=Han}/u.test(text)) return undefined;
  // In 周五十点, the 五 belongs to the day.
  if (!part && /(?:[周週]|星期|拜)$/.test(day)) return { day: day + clock[0], clock: clock.slice(1) };
  return { day: day.replace(/^[今明昨后後]$/, '$&天'), clock };
}
