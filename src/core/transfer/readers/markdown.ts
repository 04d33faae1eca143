/** Checklists: an item is a task, nested items are its children, indented text its content, the heading above a label. */

import { T2aError } from '../../errors.ts';
import { tooManyTasks } from '../../input/wording.ts';
import { LIMITS, type Status } from '../../model.ts';
import { closesFence, fenceOpenedBy } from '../../text/fences.ts';
import type { Wording } from '../../text/phrase.ts';
import type { Reader, SourceBatch, SourceFile, SourceTask } from '../batch.ts';
import { headingOf, joined, linesOf } from './markdown-lines.ts';
import * as say from './wording.ts';

const TAB = 4;
const CODE_INDENT = 4;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)])(?:\s{1,4}|$|(?=\[))/;
/** `[x](address)` is a link and `[1]` a citation. */
const BOX = /^\[(?:\s{0,3}([xX✓✔√])\s{0,3}|\s{1,3}|)\](?![(:]|\[[^[])|^\[([^\p{L}\p{N}\]]|[A-Za-z])\](?=\s)/u;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with ESC
const COLOUR = /\x1b\[[\d;]{0,40}m/g;
const QUOTES = /^(?:> ?){1,64}/;
const RULE = /^(?:-[- ]{2,}|\*[* ]{2,}|_{3,}|=+)$/;
const FRONT_MATTER = /^---[ \t]*\n[\w-]+:/;
/** The marks that note-taking programs add to done and not done. */
const OTHER_MARKS: Record<string, Status> = { '/': 'doing', '-': 'archive' };

interface Bullet {
  width: number;
  box: RegExpExecArray | null;
}

interface OpenItem {
  indent: number;
  /** The column at which its text starts. */
  margin: number;
  /** Its own task or, for an item with no checkbox, the task that it is written under. */
  owner: { task: SourceTask; margin: number; lines: string[] } | undefined;
  isTask: boolean;
}

/** A code block or a comment, in which nothing is an item. */
interface Verbatim {
  closer: string;
  line: number;
  quoted: boolean;
  hidesItems: boolean;
}

/** The column of a line's first character, and the line less its indentation up to `most` columns. */
function outdent(line: string, most = Number.POSITIVE_INFINITY): { column: number; rest: string } {
  let column = 0;
  let at = 0;
  for (; column < most && /\s/.test(line[at] ?? ''); at++) {
    column += line[at] === '\t' ? TAB - (column % TAB) : line[at] === '\u3000' ? 2 : 1;
  }
  return { column, rest: ' '.repeat(Math.max(0, column - most)) + line.slice(at) };
}

function itemOf(text: string): Bullet | undefined {
  const width = BULLET.exec(text)?.[0].length ?? 0;
  const box = BOX.exec(text.slice(width).trimStart());
  return width || (box && !box[2] && box[0] !== '[]') ? { width: Math.max(width, 2), box } : undefined;
}

/** A list saved from a terminal has colour codes in front of its bullets. */
const withoutColour = (text: string): string => text.replace(COLOUR, '');

export function looksLikeChecklist(text: string): boolean {
  if (!text.includes('[')) return false;
  for (const line of linesOf(withoutColour(text))) if (itemOf(line.trim().replace(QUOTES, '').trim())?.box) return true;
  return false;
}

class Checklist {
  readonly #file: string;
  readonly #plan: SourceBatch;
  readonly #open: OpenItem[] = [];
  readonly #skipped = new Map<keyof typeof say.LEFT_OUT, { count: number; line: number }>();
  #line = 0;
  #heading = '';
  #afterBlank = true;
  /** A line of prose, held back because an underline would make it a heading. */
  #prose: { text: string; line: number } | undefined;
  #verbatim: Verbatim | undefined;

  constructor(file: string, plan: SourceBatch) {
    this.#file = file;
    this.#plan = plan;
  }

  read(text: string): void {
    if (FRONT_MATTER.test(text)) this.#verbatim = { closer: '---', line: 1, quoted: false, hidesItems: false };
    for (const raw of linesOf(withoutColour(text))) {
      this.#line++;
      const line = this.#verbatim && !this.#verbatim.quoted ? raw : raw.replace(QUOTES, '');
      const { column, rest } = outdent(line);
      const trimmed = rest.trimEnd();
      if (!this.#takeVerbatim(line, column, trimmed)) this.#take(line, column, trimmed, line !== raw);
      this.#afterBlank = !trimmed;
    }
    if (this.#verbatim?.hidesItems) {
      throw new T2aError('USAGE', say.neverClosed(this.#verbatim.closer)).at(`${this.#file}:${this.#verbatim.line}`);
    }
    this.#dropProse();
    this.#closeFrom(0);
    for (const [kind, { count, line }] of this.#skipped) {
      if (kind === 'bullets') this.#plan.leftOut += count;
      this.#plan.warnings.push({ where: `${this.#file}:${line}`, message: say.LEFT_OUT[kind](count) });
    }
  }

  #takeVerbatim(line: string, column: number, text: string): boolean {
    const block = this.#verbatim;
    if (!block) return false;
    const isItem = Boolean(itemOf(text)?.box);
    const isComment = block.closer === '-->';
    // A code block inside an item ends with that item.
    if (isItem && !isComment && column <= (this.#open.at(-1)?.indent ?? -1)) {
      this.#verbatim = undefined;
      return false;
    }
    block.hidesItems ||= isItem;
    if (!this.#keep(line) && isItem) this.#skip('hidden');
    const closes = isComment ? text.includes('-->') : text === block.closer || closesFence(text, block.closer);
    if (closes && this.#line > block.line) this.#verbatim = undefined;
    return true;
  }

  #take(line: string, column: number, text: string, quoted: boolean): void {
    const isRule = RULE.test(text);
    if (isRule && this.#prose && /^(?:-+|=+)$/.test(text)) {
      this.#heading = this.#prose.text;
      this.#prose = undefined;
      return;
    }
    this.#dropProse();
    if (!text) {
      this.#keep('');
      return;
    }
    const item = isRule ? undefined : itemOf(text);
    const heading = headingOf(text);
    const closer = text.startsWith('<!--') && !text.includes('-->') ? '-->' : fenceOpenedBy(text);
    // Text directly below an item continues it, however it is indented.
    if (this.#afterBlank || item || heading || closer || isRule || quoted) this.#closeFrom(column);
    const margin = this.#open.at(-1)?.margin;
    const isCode = column >= (margin ?? 0) + CODE_INDENT && (this.#afterBlank || margin === undefined);
    if (item && !isCode) {
      this.#openItem(line, column, text, item);
      return;
    }
    if (closer && !(isCode && margin === undefined))
      this.#verbatim = { closer, line: this.#line, quoted, hidesItems: false };
    if (isCode && item?.box) this.#skip('hidden');
    if (this.#keep(line) || closer || isRule || text.startsWith('<!--') || item?.box) return;
    if (heading && !isCode) this.#heading = heading.text;
    else this.#prose = { text, line: this.#line };
  }

  #openItem(line: string, indent: number, text: string, { width, box }: Bullet): void {
    // One stray space does not make an item the child of the one above.
    this.#closeFrom(indent - 1);
    if (this.#open.length >= LIMITS.nesting) throw this.#tooLarge(say.tooDeep(LIMITS.nesting));
    const margin = indent + width;
    const above = this.#open.at(-1)?.owner;
    if (!box) {
      if (!this.#keep(line)) this.#skip('bullets');
      this.#open.push({ indent, margin, owner: above, isTask: false });
      return;
    }
    if (this.#plan.tasks.length >= LIMITS.batchTasks) throw this.#tooLarge(tooManyTasks(LIMITS.batchTasks));
    const [whole, tick, mark] = box;
    const task: SourceTask = {
      where: `${this.#file}:${this.#line}`,
      title: text.slice(text.indexOf('[') + whole.length).trim(),
      content: '',
      status: tick ? 'done' : (OTHER_MARKS[mark ?? ''] ?? 'todo'),
      priority: 'normal',
      labels: this.#heading ? [this.#heading] : [],
      notes: [],
      extras: [],
      dependsOn: [],
      parent: above?.task,
    };
    if (mark && !OTHER_MARKS[mark]) {
      task.extras.push(['status', whole]);
      this.#plan.warnings.push({ where: task.where, message: say.unknownMark(mark) });
    }
    this.#plan.tasks.push(task);
    this.#open.push({ indent, margin, owner: { task, margin, lines: [] }, isTask: true });
  }

  /** Ends the items whose bullets stand at `column` or to its right. */
  #closeFrom(column: number): void {
    for (let item = this.#open.at(-1); item && item.indent >= column; item = this.#open.at(-1)) {
      if (item.isTask && item.owner) item.owner.task.content = joined(item.owner.lines);
      this.#open.pop();
    }
  }

  /** Adds a line to the content of the task that it stands under, if there is one. */
  #keep(line: string): boolean {
    const owner = this.#open.at(-1)?.owner;
    // The blank line before text that follows a child went to that child.
    if (this.#afterBlank && owner?.lines.at(-1)) owner.lines.push('');
    owner?.lines.push(outdent(line, owner.margin).rest);
    return owner !== undefined;
  }

  #dropProse(): void {
    if (this.#prose) this.#skip('prose', this.#prose.line);
    this.#prose = undefined;
  }

  #skip(kind: keyof typeof say.LEFT_OUT, line = this.#line): void {
    const seen = this.#skipped.get(kind) ?? { count: 0, line };
    seen.count++;
    this.#skipped.set(kind, seen);
  }

  #tooLarge(why: Wording): T2aError {
    return new T2aError('TOO_LARGE', why).at(`${this.#file}:${this.#line}`);
  }
}

export const markdown: Reader = {
  ids: 'store',
  read(files: readonly SourceFile[]): SourceBatch {
    const plan: SourceBatch = { tasks: [], leftOut: 0, warnings: [] };
    for (const { name, text } of files) new Checklist(name, plan).read(text);
    return plan;
  },
};
