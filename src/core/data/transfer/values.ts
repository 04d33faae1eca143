/** Statuses, priorities and times as people and other tools spell them. What is not known is never guessed. */

import { DAY_MS, type Priority, type Status } from '../../base/model.ts';
import { type DayEdge, edgeOfDay } from '../../board/tasks/dates/calendar.ts';

/** Letter case, width, spaces, punctuation and emoji carry no meaning: "✅ Won't Do" is "wontdo". */
export const wordsOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function byWord<Value extends string>(words: Record<Value, string>): Map<string, Value> {
  const entries = Object.entries(words) as [Value, string][];
  return new Map(entries.flatMap(([value, list]) => list.split(/\s+/).map((word) => [word, value] as const)));
}

const STATUS_WORDS = byWord<Status>({
  idea: `idea ideas draft deferred postponed someday later icebox proposed
    想法 点子 草稿 推迟 已推迟 暂缓`,
  todo: `todo open new pending ready backlog planned notstarted unstarted reopened next upnext triage incomplete notdone
    待办 待處理 待辦 待处理 待开始 待执行 未开始 未完成 未处理 新建 计划中`,
  doing: `doing inprogress wip started active ongoing working indevelopment
    进行中 進行中 处理中 开发中 执行中 已开始`,
  blocked: `blocked onhold hold stuck paused
    阻塞 已阻塞 被阻塞 受阻 暂停 已暂停 挂起 搁置`,
  review: `review inreview underreview needsreview toreview codereview readyforreview reviewing testing intesting qa inqa
    审核 待审 待审核 审核中 评审 待评审 评审中 待验收 验收中 测试中 待测试`,
  done: `done complete completed closed finished resolved fixed shipped released merged
    完成 已完成 已关闭 已解决 已修复 已上线`,
  archive: `archive archived cancelled canceled wontdo wontfix willnotdo notplanned abandoned dropped duplicate obsolete
    归档 已归档 取消 已取消 不做 放弃 已放弃 作废`,
});

/** Bare numbers are left out: tools disagree on which end is the highest. */
const PRIORITY_WORDS = byWord<Priority>({
  high: 'high highest h critical urgent blocker p0 p1 高 最高 较高 紧急 緊急 重要 高优先级',
  normal: 'normal medium med m moderate default none nopriority p2 中 中等 普通 一般 正常 中优先级',
  low: 'low lowest l minor trivial p3 p4 低 最低 较低 低优先级',
});

export function statusFromWord(text: string): Status | undefined {
  return STATUS_WORDS.get(wordsOf(text));
}

export function priorityFromWord(text: string): Priority | undefined {
  return PRIORITY_WORDS.get(wordsOf(text));
}

const ZONE = String.raw` ?(?:Z|UTC|GMT|(?:UTC|GMT)?(?<sign>[+-])(?<zoneHours>\d\d)(?::?(?<zoneMinutes>\d\d))?)`;
const SPELLED = new RegExp(
  String.raw`^(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?` +
    String.raw`(?:[T ](?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?(?: ?(?<half>[AP])M)?(?:${ZONE})?)?$`,
  'i',
);
const COMPACT = new RegExp(
  String.raw`^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?:T(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)(?:${ZONE})?)?$`,
  'i',
);

/**
 * Milliseconds since 1970, in UTC unless the text names a zone. The year must come first: 01/02/2024 could be either
 * month.
 */
export function timeFromText(text: string): number | undefined {
  const trimmed = text.trim();
  const parts = (SPELLED.exec(trimmed) ?? COMPACT.exec(trimmed))?.groups;
  if (!parts) return undefined;
  const part = (name: string): number => Number(parts[name] ?? 0);
  const month = part('month') - 1;
  const midnight = new Date(Date.UTC(part('year'), month, part('day')));
  // Date rolls 30 February over into March, and reads the year 0001, which Go writes for "never", as 1901.
  if (midnight.getUTCMonth() !== month || midnight.getUTCFullYear() !== part('year')) return undefined;
  if (part('hour') > (parts.half ? 12 : 23) || part('minute') > 59 || part('second') > 60) return undefined;
  if (part('zoneHours') > 23 || part('zoneMinutes') > 59) return undefined;
  const hour = parts.half ? (part('hour') % 12) + (parts.half.toUpperCase() === 'P' ? 12 : 0) : part('hour');
  const offset = (parts.sign === '-' ? -1 : 1) * (part('zoneHours') * 60 + part('zoneMinutes'));
  const milliseconds = Number((parts.fraction ?? '').slice(0, 3).padEnd(3, '0'));
  return midnight.getTime() + ((hour * 60 + part('minute') - offset) * 60 + part('second')) * 1000 + milliseconds;
}

/** A due or defer date with no time of day means that day where the caller is, as it does on the command line. */
export function onLocalDay(time: number | undefined, text: string, edge: DayEdge): number | undefined {
  if (time === undefined || time % DAY_MS !== 0 || /:|\dT\d|\d{10}/i.test(text)) return time;
  const day = new Date(time);
  return edgeOfDay([day.getUTCFullYear(), day.getUTCMonth() + 1, day.getUTCDate()], edge);
}
