/** Plain bullets. They list facts as often as work, so they are certain to be tasks only in a to-do list. */
import path from 'node:path';
import { statusFromWord } from '../../values.ts';
import { statusFromHeading } from '../markdown/statuses.ts';
import type { Document, Part } from './document.ts';

const TO_DO = /^\P{L}*(?:to[ -]?dos?|tasks|(?:to[ -]?do|task) list|待[办辦](?:事项|清单)?|任务(?:列表|清单)?)\P{L}*$/iu;
/** A heading such as "Backend" only sorts the bullets under it. A longer one may be a task, which they describe. */
const TOPIC = /^\P{L}*(?:[a-z-]+|\p{sc=Han}{2,3}|(?:high|medium|low) priority|this week|next week):?$/iu;
const NOT_OPEN_WORK =
  /ed:?$|note|link|reference|resource|context|background|overview|about|goal|rule|decision|question|changelog|history|备注|说明|笔记|参考|链接|背景|目标|已/i;
/** A finished item in a spelling that is not read as a status, or a record of a YAML list. */
const NOT_A_TITLE = /^(?:done\b|(?:id|name|title|task):)/i;

/** The top-level bullets, with those that have gained a checkbox. There are none unless one of them is plain. */
export function bulletsOf({ parts, lines }: Document): Part[] {
  const bullets: Part[] = [];
  for (const part of parts) {
    const isBullet = !part.level && part.title && /^\s*[-*+•]/.test(lines[part.start] ?? '');
    if (isBullet && part.start >= (bullets.at(-1)?.end ?? 0)) bullets.push(part);
  }
  return bullets.some(({ mark }) => !mark) ? bullets : [];
}

function onlySorts({ title }: Part): boolean {
  if (TO_DO.test(title) || statusFromHeading(title)) return true;
  const status = statusFromWord(title);
  return status ? status !== 'archive' : TOPIC.test(title) && !NOT_OPEN_WORK.test(title);
}

/** Whether the file's name or first heading calls it a to-do list, and it holds only bullets and headings that sort them. */
export function isToDoList({ file, lines, parts, title }: Document, bullets: Part[]): boolean {
  const headings = parts.filter(({ level }) => level);
  const isHeaded = TO_DO.test((title ?? headings[0])?.title ?? '');
  // A first heading that has a status or a sibling is one of the sections, and must not become the epic of them all.
  const isSection =
    title &&
    (statusFromWord(title.title) ||
      statusFromHeading(title.title) ||
      headings.some(({ level }) => level <= title.level));
  if (!isHeaded && (isSection || !TO_DO.test(path.parse(file.name).name))) return false;
  const others = [...lines];
  for (const { level, start, body, end } of [...(title ? [title] : []), ...headings, ...bullets])
    others.fill('', start, level ? body : end);
  return (
    bullets.length > 0 &&
    others.every((line) => !line.trim()) &&
    headings.every(onlySorts) &&
    !bullets.some((bullet) => NOT_A_TITLE.test(bullet.title)) &&
    // A checkbox, or a number such as "Step 1", belongs to another reading.
    parts.every(({ mark, label }) => !mark && (!label || label.kind === 'code'))
  );
}
