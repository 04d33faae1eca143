/**
 * The structure of a Markdown document, for the readers to build on. markdown-it finds the blocks, with inline parsing
 * off. Its list rule is replaced, because people nest checklists by any indentation, which CommonMark does not allow.
 */
import MarkdownIt, { type StateBlock } from 'markdown-it';
import { T2aError } from '../../../../base/errors.ts';
import { LIMITS } from '../../../../base/model.ts';
import { closesFence } from '../../../../base/text/fences.ts';
import type { SourceFile } from '../../batch.ts';
import * as say from '../wording.ts';
import { type Item, itemOf, linesOf, outdented, unquoted } from './lines.ts';

/** A block covers the lines from `start` up to but not including `end`, counted from 0. */
export type Block = { start: number; end: number } & (
  | { kind: 'heading'; level: number; text: string }
  /** Its `children` are all that is written under its first line. `margin` is the column at which its text starts. */
  | ({ kind: 'item'; margin: number; children: Block[] } & Item)
  /** `missingCloser` is the line that would end it, when it has none. Front matter counts as a comment. */
  | { kind: 'fence' | 'comment'; missingCloser: string | undefined }
  | { kind: 'text' | 'code' | 'rule' }
);

/** The parser keeps several numbers for every line, even a blank one. */
const MOST_LINES = 2_000_000;
const CODE_INDENT = 4;
const FRONT_MATTER = /^---[ \t]*\n[\w-]+:/;
const LEAVES: Record<string, 'text' | 'code' | 'rule'> = { paragraph_open: 'text', code_block: 'code', hr: 'rule' };

const textAt = (state: StateBlock, line: number): string =>
  state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
const indentAt = (state: StateBlock, line: number): number => state.sCount[line] ?? 0;

/** Lets one of our own parser rules pass on its finished block, inside a markdown-it token. */
function emit(state: StateBlock, block: Block, nesting: 0 | 1 = 0): void {
  state.push('block', '', nesting).meta = { block };
}

function commentRule(state: StateBlock, start: number, last: number, silent: boolean): boolean {
  const isFrontMatter = start === 0 && FRONT_MATTER.test(state.src);
  if (!isFrontMatter && !textAt(state, start).startsWith('<!--')) return false;
  const closes = (line: number): boolean =>
    isFrontMatter ? line > start && textAt(state, line) === '---' : textAt(state, line).includes('-->');
  // A comment of one line may stand in the middle of a paragraph.
  if (silent) return !closes(start);
  let line = start;
  while (line < last && !closes(line)) line++;
  state.line = Math.min(line + 1, last);
  const missingCloser = line < last ? undefined : isFrontMatter ? '---' : '-->';
  emit(state, { kind: 'comment', start, end: state.line, missingCloser });
  return true;
}

/** Whether a line carries on the text of the item above it, as it does at any indentation unless it starts a block. */
function continuesItem(state: StateBlock, line: number, last: number, indent: number): boolean {
  if (line >= last || state.isEmpty(line) || state.isEmpty(line - 1)) return false;
  const { lines } = state.env as { lines: string[] };
  if (indentAt(state, line) <= indent && lines[line]?.startsWith('>')) return false;
  return !state.md.block.ruler.getRules('paragraph').some((starts) => starts(state, line, last, true));
}

/** Reads what is written under an item whose bullet is at `indent`. */
function readChildren(state: StateBlock, indent: number, last: number): void {
  for (let start = -1; state.line > start; ) {
    start = state.line;
    // One stray space does not make an item the child of the one above.
    state.blkIndent = indent + 2;
    while (continuesItem(state, state.line, last, indent)) state.line++;
    if (state.line > start) emit(state, { kind: 'text', start, end: state.line });
    state.md.block.tokenize(state, state.line, last);
    const { line } = state;
    if (line >= last || indentAt(state, line) !== indent + 1 || itemOf(textAt(state, line))) continue;
    // For any other block, one space is enough.
    state.blkIndent = indent + 1;
    state.md.block.ruler.getRules('').some((rule) => rule(state, line, last, false));
  }
}

function itemRule(state: StateBlock, start: number, last: number, silent: boolean): boolean {
  const text = textAt(state, start);
  const item = /^(?:-[- ]{2,}|\*[* ]{2,})$/.test(text) ? undefined : itemOf(text);
  if (!item || silent) return Boolean(item);
  const env = state.env as { name: string; margin?: number | undefined };
  const [indent, outerIndent, outerMargin] = [indentAt(state, start), state.blkIndent, env.margin];
  if (indent >= (outerMargin ?? 0) + CODE_INDENT && (!outerMargin || state.isEmpty(start - 1))) return false;
  if (state.level >= LIMITS.nesting) {
    throw new T2aError('TOO_LARGE', say.tooDeep(LIMITS.nesting)).at(`${env.name}:${start + 1}`);
  }
  const block: Block = { kind: 'item', start, end: last, margin: indent + item.width, children: [], ...item };
  emit(state, block, 1);
  [env.margin, state.line] = [block.margin, start + 1];
  readChildren(state, indent, last);
  [state.blkIndent, env.margin, block.end] = [outerIndent, outerMargin, state.line];
  state.push('item_close', '', -1);
  return true;
}

const parser = new MarkdownIt('zero', { maxNesting: LIMITS.nesting + 1 });
parser.enable(['code', 'fence', 'hr', 'heading', 'lheading']).disable(['inline', 'text_join']);
parser.block.ruler.before('code', 'item', itemRule, { alt: ['paragraph'] });
parser.block.ruler.after('code', 'comment', commentRule, { alt: ['paragraph'] });

/**
 * Text in a block quote is read as if it were not quoted. `mended` may rewrite a line for the parser, but the returned
 * `lines` stay as they were written.
 */
export function parseMarkdown(
  { name, text }: SourceFile,
  mended = (line: string, _written: string): string => line,
): { lines: string[]; blocks: Block[] } {
  const lines: string[] = [];
  for (const line of linesOf(text)) {
    if (lines.push(line) > MOST_LINES) throw new T2aError('TOO_LARGE', say.tooManyLines(MOST_LINES)).at(name);
  }
  const tokens = parser.parse(lines.map((line) => `${mended(outdented(unquoted(line)), line)}\n`).join(''), {
    name,
    lines,
  });
  const blocks: Block[] = [];
  const open = [blocks];
  for (const [index, { type, map, meta, markup, tag }] of tokens.entries()) {
    const [start, end] = map ?? [0, 0];
    const [siblings = blocks, leaf] = [open.at(-1), LEAVES[type]];
    if (leaf) siblings.push({ kind: leaf, start, end });
    else if (type === 'item_close') open.pop();
    else if (type === 'heading_open') {
      siblings.push({ kind: 'heading', start, end, level: Number(tag[1]), text: tokens[index + 1]?.content ?? '' });
    } else if (type === 'fence') {
      const closed = end > start + 1 && closesFence(unquoted(lines[end - 1] ?? '').trim(), markup);
      siblings.push({ kind: 'fence', start, end, missingCloser: closed ? undefined : markup });
    } else if (type === 'block') {
      const { block } = meta as { block: Block };
      siblings.push(block);
      if (block.kind === 'item') open.push(block.children);
    }
  }
  return { lines, blocks };
}
