/** Markdown as a flat list of blocks whose heights are known, so that only those in sight need be rendered. */
import type { MarkedToken, Token, Tokens } from 'marked';
import { breakLines } from '../../../text/break-lines.ts';
import { cells } from '../../../text/cells.ts';
import { safeText } from '../../../text/safe-text.ts';
import { plainOf } from './inline.tsx';

/** What stands to the left of a block. Only the first block of a list item has its `mark`. */
export interface Indent {
  width: number;
  mark?: 'quote' | 'bullet' | 'tick' | 'pending' | number | undefined;
}

type TextType = 'text' | 'heading' | 'code';

type Content =
  | { type: TextType; tokens: Token[] }
  | { type: 'rule' | 'blank' }
  /** A row of a table. `padding` follows each cell, to align the columns. */
  | { type: 'row'; header: boolean; columns: { tokens: Token[]; padding: string }[] };

export type Block = Content & { indents: Indent[]; width: number; height: number };

/** Lists and quotes stop indenting when the text would get less than this. */
const NARROWEST = 8;
/** A longer line gives up its styles, so that it can be rendered in parts. */
const LONGEST_STYLED = 3000;
const COLUMN_GAP = ' | ';
/** Everything but one line of plain words. */
const MAY_BE_MARKUP = /[\n\\`*_~[<&@]|^[\s\d#>+-]|\s$|:\/\/|www\./i;

const literal = (text: string): Token[] => [{ type: 'text', raw: text, text }];

/** Line breaks are kept, as people type them in tasks. */
export function parseMarkdown(source: string, width: number): Block[] {
  if (!source) return [];
  const safe = safeText(source);
  if (!MAY_BE_MARKUP.test(safe)) return paragraph('text', literal(safe), width);
  // Loaded on first use, since starting it takes a tenth of the time to the first frame.
  const { Lexer } = require('marked') as typeof import('marked');
  try {
    return blocksOf(Lexer.lex(safe, { gfm: true }), width);
  } catch {
    // Nesting deep enough to overflow the stack is still somebody's text.
    return linesOf('text', safe, width);
  }
}

/** Text that has no markup. */
export function linesOf(type: TextType, text: string, width: number): Block[] {
  return breakLines(text, Math.max(2, width)).map((line) => ({
    ...(line ? { type, tokens: literal(line) } : { type: 'blank' }),
    indents: [],
    width,
    height: 1,
  }));
}

/** A block for each line as it was typed. */
function paragraph(type: TextType, tokens: Token[], width: number): Block[] {
  const lines: Token[][] = [[]];
  for (const token of tokens) {
    const [first = [], ...rest] = token.type === 'text' ? plainOf([token]).split('\n').map(literal) : [[token]];
    lines.at(-1)?.push(...first);
    lines.push(...rest);
  }
  return lines.flatMap((line) => {
    const words = plainOf(line);
    return words.length > LONGEST_STYLED ? linesOf(type, words, width) : block({ type, tokens: line }, width);
  });
}

function block(content: Content, width: number): Block {
  let words = 'tokens' in content ? plainOf(content.tokens) : '';
  if (content.type === 'row')
    words = content.columns.map(({ tokens, padding }) => plainOf(tokens) + padding).join(COLUMN_GAP);
  return { ...content, indents: [], width, height: breakLines(words, Math.max(2, width)).length };
}

function indented(blocks: Block[], first: Indent, rest = first): Block[] {
  return blocks.map((each, index) => ({ ...each, indents: [index ? rest : first, ...each.indents] }));
}

function blocksOf(tokens: Token[], width: number, tight = false): Block[] {
  return (tokens as MarkedToken[])
    .map((token) => flatten(token, width))
    .filter((blocks) => blocks.length)
    .flatMap((blocks, index) => (index && !tight ? [block({ type: 'blank' }, width), ...blocks] : blocks));
}

function flatten(token: MarkedToken, width: number): Block[] {
  switch (token.type) {
    case 'space':
    case 'checkbox':
      return [];
    case 'heading':
      return paragraph('heading', token.tokens, width);
    case 'paragraph':
    case 'text':
      return paragraph('text', token.tokens ?? [token], width);
    case 'code':
      return indented(linesOf('code', token.text, width - 2), { width: 2 });
    case 'hr':
      return [block({ type: 'rule' }, width)];
    case 'blockquote':
      if (width < NARROWEST) break;
      return indented(blocksOf(token.tokens, width - 2), { width: 2, mark: 'quote' });
    case 'list':
      if (width < NARROWEST) break;
      return token.items.flatMap((item, index) =>
        listItem(item, token.ordered ? Number(token.start) + index : 'bullet', width),
      );
    case 'table':
      return table(token, width);
  }
  return linesOf('text', token.raw.trimEnd(), width);
}

function listItem({ task, checked, tokens }: Tokens.ListItem, marker: number | 'bullet', width: number): Block[] {
  const box = checked ? 'tick' : 'pending';
  const mark = task ? box : marker;
  const indent = typeof mark === 'number' ? `${mark}. `.length : 2;
  const blocks = blocksOf(tokens, width - indent, true);
  return indented(
    blocks.length ? blocks : [block({ type: 'blank' }, width)],
    { width: indent, mark },
    { width: indent },
  );
}

/** Aligned if that fits, and otherwise each row as wrapped text, so that no cell is lost. */
function table({ header, rows }: Tokens.Table, width: number): Block[] {
  const grid = [header, ...rows].map((row) => row.map(({ tokens }) => ({ tokens, size: cells(plainOf(tokens)) })));
  const widths = header.map((_, x) => Math.max(...grid.map((row) => row[x]?.size ?? 0)));
  const aligned = widths.reduce((sum, each) => sum + COLUMN_GAP.length + each) <= width;
  return grid.map((row, y) => {
    const columns = row.map(({ tokens, size }, x) => ({
      tokens,
      padding: aligned ? ' '.repeat((widths[x] ?? size) - size) : '',
    }));
    return block({ type: 'row', header: y === 0, columns }, width);
  });
}
