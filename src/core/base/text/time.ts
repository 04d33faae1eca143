import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../model.ts';
import { type Phrase, phrase } from './phrase.ts';

const UNITS: readonly [ms: number, en: string, zh: string][] = [
  [365 * DAY_MS, 'y', '年'],
  [DAY_MS, 'd', '天'],
  [HOUR_MS, 'h', '小时'],
  [MINUTE_MS, 'm', '分钟'],
  [SECOND_MS, 's', '秒'],
];

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** A length of time in its largest whole unit, with the next unit too when `precise`: "1h", "1h30m". */
export function span(ms: number, precise = false): Phrase {
  const index = UNITS.findIndex(([size]) => ms >= size);
  const unit = UNITS[index];
  if (!unit) return phrase('0s', '0秒');
  const [size, en, zh] = unit;
  const count = Math.floor(ms / size);
  const rest = precise && ms % size >= (UNITS[index + 1]?.[0] ?? size) ? span(ms % size) : phrase('', '');
  return phrase(`${count}${en}${rest.en}`, `${count}${zh}${rest.zh}`);
}

/** Rounded up to the second, so that a lease taken a moment ago reads as its whole length. */
export function timeLeft(leftMs: number): Phrase {
  return span(Math.ceil(leftMs / SECOND_MS) * SECOND_MS, leftMs > HOUR_MS);
}

export function ago(time: number, now: number): Phrase {
  if (now - time < MINUTE_MS) return phrase('just now', '刚刚');
  const { en, zh } = span(now - time);
  return phrase(`${en} ago`, `${zh}前`);
}

/** "21:07" under an hour, "3:21:07" under a day, then "2d". */
export function countdown(leftMs: number): Phrase {
  if (leftMs >= DAY_MS) return span(leftMs);
  const seconds = Math.max(0, Math.ceil(leftMs / SECOND_MS));
  const hours = Math.floor(seconds / 3600);
  const text = `${hours ? `${hours}:` : ''}${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
  return phrase(text, text);
}

/** Local time, "14:09". Built by hand because Intl is slow to start. */
export function clockTime(time: number): string {
  const date = new Date(time);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

/** The local day, "2026-12-25". */
export function calendarDay(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** The time alone for today, else with its day. */
export function moment(time: number, now: number): string {
  const day = calendarDay(time);
  return day === calendarDay(now) ? clockTime(time) : `${day} ${clockTime(time)}`;
}
