/** Markdown as a flat list of blocks whose heights are known, so that only those in sight need be rendered. */
import type { MarkdownIt, Token } from 'markdown-it';
import type { TextProps } from '../../../components/text.tsx';
import { breakLines } from '../../../text/break-lines.ts';
import { cells } from '../../../text/cells.ts';
import { safeText } from '../../../text/safe-text.ts';

/** What stands to the left of a block. Only the first block of a list item has its `mark`. */
export interface Indent {
  width: number;
  mark?: 'quote' | 'bullet' | 'tick' | 'pending' | number | undefined;
}

/** A run of text in one style. */
export interface Span {
  text: string;
  style?: TextProps | undefined;
}

type TextType = 'text' | 'heading' | 'code';

type Content =
  | { type: TextType; spans: Span[] }
  | { type: 'rule' | 'blank' }
  /** A row of a table, whose cells are padded to align the columns. */
  | { type: 'row'; header: boolean; columns: Span[][] };

export type Block = Content & { indents: Indent[]; width: number; height: number };

/** Lists and quotes stop indenting when the text would get less than this. */
const NARROWEST = 8;
/** They also stop at this depth, because the parser drops whatever is nested 100 deep. */
const DEEPEST = 50;
/** A longer line gives up its styles, so that it can be rendered in parts. */
const LONGEST_STYLED = 3000;
const COLUMN_GAP = ' | ';
/** Matches any text that might contain Markdown. One line of plain words does not match, and skips the parser. */
const MAY_BE_MARKUP = /[\n\\`*_~[<&@]|^[\s\d#>+-]|\s$|\/\/|mailto:/i;
const CHECKBOX = /^\[([ xX])\] +/;
const STYLES: Record<string, TextProps> = {
  strong: { bold: true },
  em: { italic: true },
  s: { strikethrough: true },
  code: { tone: 'code' },
  a: { underline: true },
  img: { underline: true },
};

let parser: MarkdownIt | undefined;

/** Loaded on first use, since starting it takes a tenth of the time to the first frame. */
function loadParser(): MarkdownIt {
  const Parser = require('markdown-it') as typeof import('markdown-it').default;
  // Addresses are only shown, so they stay as typed. A link definition stays text, where the parser would hide it.
  const asTyped = (address: string): string => address;
  const links = { normalizeLink: asTyped, normalizeLinkText: asTyped, validateLink: () => true };
  return Object.assign(new Parser({ linkify: true }).disable('reference'), links);
}

/** Line breaks are kept, as people type them in tasks. */
export function parseMarkdown(source: string, width: number): Block[] {
  if (!source) return [];
  const safe = safeText(source);
  if (!MAY_BE_MARKUP.test(safe)) return paragraph('text', [{ text: safe }], width);
  parser ??= loadParser();
  try {
    return blocksOf(nested(parser.parse(safe, {})), width, safe.split('\n'));
  } catch {
    // The parser can overflow the stack on very deep nesting. The text is then shown without formatting.
    return linesOf('text', safe, width);
  }
}

/** Text that has no markup. */
export function linesOf(type: TextType, text: string, width: number): Block[] {
  return breakLines(text, Math.max(2, width)).map((line) => ({
    ...(line ? { type, spans: [{ text: line }] } : { type: 'blank' }),
    indents: [],
    width,
    height: 1,
  }));
}

/** Makes the tokens between an opening and a closing token the children of the opening one. */
function nested(tokens: Token[]): Token[] {
  const open: Token[][] = [[]];
  for (const token of tokens) {
    if (token.nesting < 0) open.pop();
    else open.at(-1)?.push(token);
    if (token.children) token.children = nested(token.children);
    if (token.nesting > 0) {
      token.children = [];
      open.push(token.children);
    }
  }
  return open[0] ?? [];
}

const inside = (token: Token | undefined): Token[] => token?.children ?? [];
const plainOf = (spans: Span[]): string => spans.map(({ text }) => text).join('');

function spansOf(token: Token, outer?: TextProps): Span[] {
  if (token.tag === 'br') return [{ text: '\n' }];
  const style = STYLES[token.tag] ? { ...outer, ...STYLES[token.tag] } : outer;
  // Cleaned again, since the parser may have turned an entity into a control character.
  if (!token.children) return token.content ? [{ text: safeText(token.content), style }] : [];
  const spans = token.children.flatMap((child) => spansOf(child, style));
  const address = token.info === 'auto' ? null : (token.attrGet('href') ?? token.attrGet('src'));
  if (!address || address === plainOf(spans)) return spans;
  return [...spans, { text: ` (${safeText(String(address))})`, style: { ...outer, tone: 'muted' } }];
}

/** A block for each line as it was typed. */
function paragraph(type: TextType, spans: Span[], width: number): Block[] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    const [first = [], ...rest] = span.text.split('\n').map((text) => [{ ...span, text }]);
    lines.at(-1)?.push(...first);
    lines.push(...rest);
  }
  return lines.flatMap((line) => {
    const words = plainOf(line);
    return words.length > LONGEST_STYLED ? linesOf(type, words, width) : block({ type, spans: line }, width);
  });
}

function block(content: Content, width: number): Block {
  let words = 'spans' in content ? plainOf(content.spans) : '';
  if (content.type === 'row') words = content.columns.map(plainOf).join(COLUMN_GAP);
  return { ...content, indents: [], width, height: breakLines(words, Math.max(2, width)).length };
}

function indented(blocks: Block[], first: Indent, rest = first): Block[] {
  return blocks.map((each, index) => ({ ...each, indents: [index ? rest : first, ...each.indents] }));
}

function blocksOf(tokens: Token[], width: number, source: string[], tight = false): Block[] {
  return tokens
    .map((token) => flatten(token, width, source))
    .filter((blocks) => blocks.length)
    .flatMap((blocks, index) => (index && !tight ? [block({ type: 'blank' }, width), ...blocks] : blocks));
}

function flatten(token: Token, width: number, source: string[]): Block[] {
  const canIndent = width >= NARROWEST && token.level < DEEPEST;
  switch (token.type) {
    case 'heading_open':
      return paragraph('heading', spansOf(token), width);
    case 'paragraph_open':
      return paragraph('text', spansOf(token), width);
    case 'fence':
    case 'code_block':
      return indented(linesOf('code', token.content.replace(/\n$/, ''), width - 2), { width: 2 });
    case 'hr':
      return [block({ type: 'rule' }, width)];
    case 'blockquote_open':
      if (!canIndent) break;
      return indented(blocksOf(inside(token), width - 2, source), { width: 2, mark: 'quote' });
    case 'bullet_list_open':
    case 'ordered_list_open': {
      if (!canIndent) break;
      const start = Number(token.attrGet('start') ?? 1);
      return inside(token).flatMap((item, n) =>
        listItem(item, token.tag === 'ol' ? start + n : 'bullet', width, source),
      );
    }
    case 'table_open':
      return table(inside(token).flatMap(inside), width);
  }
  return linesOf(
    'text',
    source
      .slice(...(token.map ?? []))
      .join('\n')
      .trimEnd(),
    width,
  );
}

function listItem(item: Token, marker: number | 'bullet', width: number, source: string[]): Block[] {
  const [inline] = inside(inside(item)[0]);
  const [words] = inside(inline);
  const box = inline?.content.match(CHECKBOX)?.[1];
  if (box && words) words.content = words.content.replace(CHECKBOX, '');
  const mark = box ? (box === ' ' ? 'pending' : 'tick') : marker;
  const indent = typeof mark === 'number' ? `${mark}. `.length : 2;
  const blocks = blocksOf(inside(item), width - indent, source, true);
  return indented(
    blocks.length ? blocks : [block({ type: 'blank' }, width)],
    { width: indent, mark },
    { width: indent },
  );
}

/** Aligned if that fits, and otherwise each row as wrapped text, so that no cell is lost. */
function table(rows: Token[], width: number): Block[] {
  const grid = rows.map((row) => inside(row).map((cell) => spansOf(cell)));
  const sizeOf = (spans: Span[] = []): number => cells(plainOf(spans));
  const widths = inside(rows[0]).map((_, x) => Math.max(...grid.map((row) => sizeOf(row[x]))));
  const aligned = widths.reduce((sum, each) => sum + COLUMN_GAP.length + each) <= width;
  const padded = (spans: Span[], x: number): Span[] => [
    ...spans,
    { text: ' '.repeat((widths[x] ?? 0) - sizeOf(spans)) },
  ];
  return grid.map((row, y) => block({ type: 'row', header: y === 0, columns: aligned ? row.map(padded) : row }, width));
}
