/** A Markdown document as the parts that could be tasks: its sections and its list items. */
import { stripVTControlCharacters } from 'node:util';
import { T2aError } from '../../../../base/errors.ts';
import type { SourceFile } from '../../batch.ts';
import { type Block, parseMarkdown } from '../markdown/blocks.ts';
import { hasCheckbox, headingOf } from '../markdown/lines.ts';
import { neverClosed } from '../wording.ts';
import { type Label, labelOf, withoutBold } from './labels.ts';

export interface Part {
  /** A heading's level, or 0 for a list item. */
  level: number;
  /** Its title starts at the line `start`. What is under it runs from `body` up to but not including `end`. */
  start: number;
  body: number;
  end: number;
  /** The indentation of its text. */
  margin: number;
  title: string;
  label: Label | undefined;
  /** What is in its checkbox, if it has one. */
  mark: string | undefined;
  /** Whether the task is optional, which Kiro marks with a star straight after the checkbox. */
  optional: boolean;
  /** Whether a section holds anything but checkboxes and headings. */
  hasProse: boolean;
  /** Whether it is, or is in, a list of acceptance criteria. */
  isCriterion: boolean;
  /** The section or the item with a checkbox that it is in. */
  within: Part | undefined;
  /** A record's own id, by which other records name it. */
  id?: string | undefined;
  /** A record's other fields, by name. */
  cells?: [name: string, value: string][];
}

export interface Document {
  file: SourceFile;
  lines: string[];
  /** In the order written. An item with no checkbox is here only when it is not nested. */
  parts: Part[];
  /** The lines of code blocks and comments, which are never read for meaning. */
  verbatim: Set<number>;
  /** The numbered headings that a code block hides only because one code block was written inside another. */
  hidden: number[];
  /** The heading that names the whole document. It is not among `parts`. */
  title: Part | undefined;
}

const CRITERIA =
  /^\P{L}*(?:(?:acceptance|success|exit) criteria|(?:automated |manual )?verification|done when|definition of done|验收(?:标准|条件)?)\P{L}*$/iu;

/** The heading over the tasks of a BMAD story. */
export const STORY_TASKS = /^\P{L}*(?:tasks\s*(?:\/|&|and)\s*sub-?tasks|任务\s*\/\s*子任务)/iu;

const CHECKPOINT = /^[*_]*(?:checkpoint|检查点|檢查點)[*_]*[:：]/i;

/** Pasted text has no-break spaces, and Chinese is often typed with a wide one or none. */
const withSpaceAfterHashes = (line: string): string =>
  line.replace(/^(#{1,6}(?=[\u00a0\u3000])|#{2,6}(?=\p{sc=Han}))/u, '$1 ');

export const placeOf = ({ file }: Document, line: number): string => `${file.name}:${line + 1}`;

export function nearest(part: Part, test: (outer: Part) => boolean): Part | undefined {
  let outer = part.within;
  while (outer && !test(outer)) outer = outer.within;
  return outer;
}

export function blankPart(start: number, text: string, within: Part | undefined): Part {
  const title = withoutBold(text.replaceAll('\u00a0', ' '));
  const blank = { level: 0, margin: 0, mark: undefined, optional: false, hasProse: false, isCriterion: false };
  return { ...blank, start, body: start + 1, end: start + 1, title, label: labelOf(title), within };
}

const newPart = ({ start, end }: Block, text: string, within: Part | undefined): Part => ({
  ...blankPart(start, text, within),
  end,
});

function takeTitle(parts: Part[]): Part | undefined {
  const headings = parts.filter(({ level }) => level);
  const [first, ...others] = headings;
  if (!first || parts.some(({ mark, start }) => mark && start < first.start)) return undefined;
  const standsAlone = others.every(({ level }) => level > first.level);
  const isTitle = first.label
    ? standsAlone && first.level === 1 && others.some(({ label, title }) => label || STORY_TASKS.test(title))
    : first.level === 1 || (standsAlone && !/^\P{L}*(?:tasks|to-?do|任务(?:列表|清单)?)\P{L}*$/iu.test(first.title));
  if (!isTitle) return undefined;
  parts.splice(parts.indexOf(first), 1);
  for (const part of parts) if (part.within === first) part.within = undefined;
  return first;
}

export function readDocument(file: SourceFile): Document {
  // `t2a plan` quotes lines of another document, and nothing in them may be taken for the plan's own structure.
  const quotesAreText = /^## Task \d+:/m.test(file.text) && /^Depends on:/m.test(file.text);
  const isQuote = (line: string): boolean => quotesAreText && line.startsWith('>');
  const { lines, blocks } = parseMarkdown(
    { name: file.name, text: stripVTControlCharacters(file.text) },
    (line, written) => (isQuote(written) ? '<!-- -->' : withSpaceAfterHashes(line)),
  );
  const document: Document = { file, lines, parts: [], verbatim: new Set(), hidden: [], title: undefined };
  for (const [line, text] of lines.entries()) if (isQuote(text)) document.verbatim.add(line);
  let endedEarly = false;
  const sections: Part[] = [];
  const usesHashes = blocks.some(({ kind, start, end }) => kind === 'heading' && end === start + 1);
  let inCriteria = false;

  function readHeading(block: Block & { kind: 'heading' }): boolean {
    const part = newPart(block, block.text, undefined);
    // Among "#" headings, a line of dashes under a paragraph was meant as a rule.
    const isUnderlinedProse = block.end > block.start + (usesHashes && !part.label ? 1 : 2);
    if ((isUnderlinedProse && block.level === 2) || lines[block.start]?.startsWith('>')) return false;
    while ((sections.at(-1)?.level ?? 0) >= block.level) (sections.pop() as Part).end = block.start;
    const within = sections.at(-1);
    inCriteria = CRITERIA.test(part.title) || Boolean(within?.isCriterion);
    Object.assign(part, { level: block.level, body: block.end, end: lines.length, within, isCriterion: inCriteria });
    sections.push(part);
    document.parts.push(part);
    return true;
  }

  function readVerbatim(block: Block): void {
    const isOpen = 'missingCloser' in block && block.end === lines.length && block.missingCloser;
    // A code block that contains another ends early, and its own closing fence then opens a new block by accident.
    const [, fence, language] = /^\s*(`{3,}|~{3,})\s*(\S?)/.exec(lines[block.start] ?? '') ?? [];
    // Such a block may also run on to the next block's end, and then it holds a fence that has no partner.
    const fences = lines.slice(block.start, block.end).filter((line) => /^(?:```|~~~)/.test(line));
    const isAccidental = fence && !language && (endedEarly || (fences.length > 2 && fences.length % 2 === 1));
    if (fence) endedEarly = false;
    for (let line = block.start; line < block.end; line++) {
      const text = lines[line] ?? '';
      if (fence && line > block.start && line < block.end - 1) endedEarly ||= text.startsWith(fence);
      if (isAccidental && /^##/.test(text) && labelOf(headingOf(text)?.text ?? '')) document.hidden.push(line);
      if (isOpen && (hasCheckbox(text) || labelOf(headingOf(text)?.text ?? ''))) {
        throw new T2aError('USAGE', neverClosed(isOpen)).at(placeOf(document, block.start));
      }
      document.verbatim.add(line);
    }
  }

  function readBlock(block: Block, within: Part | undefined, isNested: boolean): void {
    if (block.kind === 'item') {
      // In spec-kit's notes, "[P]" starts a sentence and is no checkbox.
      const mark = block.mark === 'P' ? undefined : block.mark;
      const star = /^\\?\*(?=\s)/.exec(block.text)?.[0] ?? '';
      const part = newPart(block, block.text.slice(star.length), within);
      Object.assign(part, { mark, margin: block.margin, optional: star !== '', isCriterion: inCriteria });
      // With no blank line above it, Markdown joins a phase's checkpoint to the last item.
      const checkpoint = lines.slice(part.start, part.end).findIndex((line) => CHECKPOINT.test(line));
      if (checkpoint > 0) part.end = part.start + checkpoint;
      if (mark || !isNested) document.parts.push(part);
      for (const child of block.children) readBlock(child, mark ? part : within, true);
    } else if (block.kind === 'fence' || block.kind === 'comment' || block.kind === 'code') readVerbatim(block);
  }

  for (const block of blocks) {
    if (block.kind === 'heading' && readHeading(block)) continue;
    if (block.kind === 'text') inCriteria = CRITERIA.test(lines[block.end - 1] ?? '') || !!sections.at(-1)?.isCriterion;
    const isProse = block.kind === 'item' ? !block.mark : block.kind !== 'rule' && block.kind !== 'comment';
    if (isProse) for (const section of sections) section.hasProse = true;
    readBlock(block, sections.at(-1), false);
  }
  document.title = takeTitle(document.parts);
  return document;
}
