import { quoted } from '../../../base/input/wording.ts';
import type { Task } from '../../../base/model.ts';
import { type Hint, hint, step } from '../../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';
import { type DayEdge, formatWhen } from './calendar.ts';
import { isDeferred, isOverdue } from './deferral.ts';

// Why a date was refused.

const FORMS = phrase(
  'Give a duration (3d), a date (2027-03-04), a time ("2027-03-04 14:30"), words (tomorrow, "friday 5pm", 下周一, 月底), or none.',
  '请给出时长（3d）、日期（2027-03-04）、时间（"2027-03-04 14:30"）、文字（明天、下周一下午5点、3月20日、月底）或 none。',
);

const refused = (text: string, en: string, zh: string, next = FORMS): Wording =>
  wording(`${quoted(text)} ${en}.`, `${quoted(text)} ${zh}。`, next);

export const notADate = (text: string): Wording => refused(text, 'is not a date', '不是日期');

export const impossible = (text: string): Wording =>
  refused(text, 'is not on the calendar or the clock', '是不存在的日期或时间');

export const outOfRange = (text: string, lastYear: number): Wording =>
  refused(text, `is not between 1970 and ${lastYear}`, `不在 1970 年到 ${lastYear} 年之间`);

export const notOneDay = (text: string): Wording => refused(text, 'does not name one day', '没有指明具体哪一天');

export const readInPart = (text: string, part: string): Wording =>
  refused(text, `was understood only in part: ${quoted(part)}`, `只能理解其中一部分：${quoted(part)}`);

export const skippedByClocks = (text: string): Wording =>
  refused(
    text,
    'never comes in your time zone: the clocks go forward over it',
    '在你的时区不存在：夏令时跳过了这个时间',
    phrase('Give a time an hour later.', '请改用一小时之后的时间。'),
  );

export const twoWays = (text: string, readings: readonly string[]): Wording =>
  refused(
    text,
    'could be read two ways',
    '有两种理解',
    phrase(`Write ${readings.join(' or ')}.`, `请写成 ${readings.join(' 或 ')}。`),
  );

export const happensTwice = (text: string, moments: readonly number[]): Wording =>
  twoWays(
    text,
    moments.map((moment) => `${new Date(moment).toISOString().slice(0, 16)}Z`),
  );

/** The year is the one that was given, or else the next in which that day comes. */
export function dayOrMonth(text: string, first: number, second: number, now: number): Wording {
  const today = new Date(now).setHours(0, 0, 0, 0);
  const thisYear = new Date(now).getFullYear();
  const iso = (month: number, day: number): string => {
    const year = /\d{4}/.exec(text)?.[0] ?? thisYear + Number(new Date(thisYear, month - 1, day).getTime() < today);
    return [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
  };
  return twoWays(text, [iso(first, second), iso(second, first)]);
}

export const morningOrEvening = (text: string, hour: number): Wording =>
  refused(
    text,
    'could be before noon or after',
    '可能是上午，也可能是下午',
    phrase(
      `Add am or pm, or write ${hour}:00 or ${hour + 12}:00.`,
      `请加上“上午”或“下午”，或写成 ${hour}:00 或 ${hour + 12}:00。`,
    ),
  );

export const whichNight = (text: string): Wording =>
  refused(
    text,
    'does not make clear which day and hour it means',
    '无法确定是哪一天的几点',
    phrase(
      'Give the date with a time on the 24-hour clock, as in "2027-03-04 00:30".',
      '请写出日期和 24 小时制的时间，如 "2027-03-04 00:30"。',
    ),
  );

export const whichZone = (text: string, zone: string): Wording =>
  refused(
    text,
    `names ${zone}, which stands for several time zones`,
    `中的 ${zone} 可指多个时区`,
    phrase(
      'Leave it out to use your own time zone, or give the offset, as in 2027-03-04T14:30+08:00.',
      '去掉它即使用你所在的时区，或写出时差，如 2027-03-04T14:30+08:00。',
    ),
  );

// A task's dates.

const WEEKDAYS = { en: ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'], zh: '日一二三四五六' };

/** With its weekday, so that a wrong reading stands out: "Mon 2027-01-04". */
function dateInWords(time: number, edge: DayEdge): Phrase {
  const [date, weekday] = [formatWhen(time, edge), new Date(time).getDay()];
  return phrase(`${WEEKDAYS.en[weekday]} ${date}`, `${date} 周${WEEKDAYS.zh[weekday]}`);
}

function dated(en: string, zh: string, time: number, edge: DayEdge): Phrase {
  const date = dateInWords(time, edge);
  return phrase(`${en} ${date.en}`, `${zh} ${date.zh}`);
}

const deferredUntil = (time: number): Phrase => dated('deferred until', '推迟到', time, 'start');
export const dueBy = (time: number): Phrase => dated('due', '截止于', time, 'end');

/** What a list says of an unfinished task's dates. */
export function datesInShort(task: Task, now: number): Phrase[] {
  const { wakes_at, due_at } = task;
  const [en, zh] = isOverdue(task, now) ? ['overdue since', '已逾期，截止于'] : ['due', '截止于'];
  return [
    ...(wakes_at !== null && isDeferred(task, now) ? [deferredUntil(wakes_at)] : []),
    ...(due_at === null ? [] : [dated(en, zh, due_at, 'end')]),
  ];
}

export type Dated = Pick<Task, 'id' | 'defer_until' | 'due_at'>;

/** "#7 is deferred until Mon 2027-01-04, and due Fri 2027-01-08." */
function datesOf({ id, defer_until, due_at }: Dated): Phrase {
  const dates = [
    ...(defer_until === null ? [] : [deferredUntil(defer_until)]),
    ...(due_at === null ? [] : [dueBy(due_at)]),
  ];
  return phrase(
    `#${id} is ${dates.map(({ en }) => en).join(', and ')}.`,
    `#${id} ${dates.map(({ zh }) => zh).join('，')}。`,
  );
}

interface GivenDates {
  defer?: unknown;
  due?: unknown;
}

const setsDate = (task: Task, { defer, due }: GivenDates): boolean =>
  Boolean((defer && task.defer_until !== null) || (due && task.due_at !== null));

/** Mentions the dates that `datesInShort` leaves out because they have no effect. */
export function idleDates(task: Task, given: GivenDates): Hint | undefined {
  if (!setsDate(task, given)) return undefined;
  const because = (en: string, zh: string): Hint => hint(`{0} ${en}`, `{0}${zh}`, datesOf(task));
  if (task.status === 'done' || task.status === 'archive')
    return because('That has no effect unless it is reopened.', '任务重新打开后才会生效。');
  if (!given.defer || task.defer_until === null || task.defer_until === task.wakes_at) return undefined;
  return task.wakes_at === null
    ? because('That deferral is already over.', '该推迟时间已过。')
    : because('A task above it is deferred for longer.', '其上级任务推迟得更久。');
}

/** States the dates in words, for a reply that otherwise gives times only as numbers. */
export const datesUnderstood = (task: Task, given: GivenDates): Hint[] =>
  setsDate(task, given) ? [idleDates(task, given) ?? datesOf(task)] : [];

const MOST_DATED = 12;

export const datesOfBatch = (dated: readonly Dated[] = []): Phrase[] => dated.slice(0, MOST_DATED).map(datesOf);

/** `by` is the task whose date it is. */
export function deferred({ id, wakes_at }: Task, by: number): Phrase {
  const { en, zh } = deferredUntil(wakes_at ?? 0);
  return by === id
    ? phrase(`#${id} is ${en}.`, `#${id} 已${zh}。`)
    : phrase(`#${id} is ${en}, because it is part of #${by}.`, `#${id} 属于 #${by}，因此随之${zh}。`);
}

export const claimRefused = (task: Task, by: number): Wording => ({
  message: deferred(task, by),
  hint: hint(
    'End the deferral with {0}, or start it early with {1}.',
    '可用 {0} 取消推迟，或用 {1} 提前开始。',
    step('task update', [by], { defer: 'none' }),
    step('task claim', [task.id], { force: true }),
  ),
});

/** "3 deferred, the first until Mon 2027-01-04" */
export function deferredCount(count: number, first: number): Phrase {
  const { en, zh } = dateInWords(first, 'start');
  return count === 1
    ? phrase(`1 deferred until ${en}`, `1 个推迟到 ${zh}`)
    : phrase(`${count} deferred (the first until ${en})`, `${count} 个已推迟（最早到 ${zh}）`);
}
