/** The statuses that headings and titles state in words. */
import type { Status } from '../../../../base/model.ts';
import { statusFromWord } from '../../values.ts';

const NOT_NOW =
  /^(?:(?:explicit(?:ly)? )?(?:non[ -]?goals?|out[ -]of[ -]scope|not (?:in scope|doing|now|planned)|deferred|postponed|parked)(?: (?:items|work|tasks|features|(?:to|until|for) .*))?|what we(?:'re| are) not doing|won'?t (?:do|fix)|cancell?ed|(?:maybe |for )?later|someday|icebox|parking lot|ideas|wish ?list|nice[ -]to[ -]haves?|post[ -]mvp|future(?: (?:work|ideas|plans|tasks|features|enhancements|improvements|considerations))?|非目[标標]|(?:明确|暂|本期)?不做|不在范围内?|范围外|暂缓|已?推迟|延期|以后再[说做]|想法|已取消|(?:未来|远期)(?:计划|规划|扩展|功能)?)$/i;
const BLOCKED =
  /^(?:blocked(?: (?:items|work|tasks|(?:by|on) .*))?|on hold|waiting(?: (?:on|for) .*)?|[已被]?阻塞中?|受阻|搁置|挂起)$/i;
const BETWEEN_REMARKS = /[()[\]（）【】:：/|,，、]|\s[-—–&]+\s|——/;
const BRACKETED = /[([（【]([^()[\]（）【】]{1,40})[)\]）】]\P{L}*$|^\P{L}*?[([（【]([^()[\]（）【】]{1,40})[)\]）】]/u;

/**
 * The status that a heading such as "Deferred" gives to the open items under it. The word must stand alone, because
 * "Blocked users" is a feature.
 */
export function statusFromHeading(heading: string): 'idea' | 'blocked' | undefined {
  const remarks = heading
    .replaceAll('’', "'")
    .split(BETWEEN_REMARKS)
    .map((remark) => /\p{L}(?:.*[\p{L}\p{N}])?/u.exec(remark)?.[0].replace(/\s+/g, ' ') ?? '');
  if (remarks.some((remark) => NOT_NOW.test(remark))) return 'idea';
  return remarks.some((remark) => BLOCKED.test(remark)) ? 'blocked' : undefined;
}

/** A status such as "✅ Done (3 May)", as a field or a table's cell gives it. */
export function statusOfValue(value: string): Status | undefined {
  const [word = ''] = value.split(/[(（,，;]| [-—–] |\d{4}-/);
  const sign = /[✅✔✓☑]|\[x\]/iu.test(value) ? 'done' : /[⬜☐🔲⏳]|\[ \]/u.test(value) ? 'todo' : undefined;
  // A word in capitals stands apart from a remark after it, as in "SHIPPED in May".
  const capitals = /^\P{L}*([A-Z]{4,})\s/u.exec(value)?.[1] ?? '';
  return statusFromWord(word) ?? statusFromWord(capitals) ?? sign ?? (/[🚧🔄]/u.test(value) ? 'doing' : undefined);
}

/** The status that a title is marked with: "✅", "[PENDING]" or "— shipped". */
export function statusInTitle(title: string): Status | undefined {
  if (/✅|^\[x\]/iu.test(title)) return 'done';
  const [, last, first] = BRACKETED.exec(title) ?? [];
  const afterDash = /[\p{L}`)]\s[-—–]+\s([^-—–]+)/u.exec(title.slice(-60))?.[1];
  const status = statusOfValue(last ?? first ?? '') ?? statusOfValue(afterDash ?? '');
  // "Testing" and "Review" name work more often than they name a status.
  return status === 'review' ? undefined : status;
}
