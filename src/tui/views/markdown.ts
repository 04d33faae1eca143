import type { MarkedToken, Token, Tokens } from 'marked';
import { fit, gap, hang, join, type Line, type Span, type Style, spaced, styled, text, widthOf } from '../draw/line.ts';
import { paragraph } from '../draw/wrap.ts';
import type { Symbols } from '../symbols.ts';
import { safeText } from '../text/safe-text.ts';

/** Lists and quotes stop indenting when the text would get less than this. */
const NARROWEST = 8;

/** Markdown as readable lines no wider than `width`. Line breaks are kept, as people type them in tasks. */
export function markdown(source: string, width: number, symbols: Symbols): Line[] {
  if (!source) return [];
  // Loaded on first use, since the board's first frame shows no Markdown.
  const { Lexer } = require('marked') as typeof import('marked');
  const safe = safeText(source);
  try {
    return blocks(Lexer.lex(safe, { gfm: true }), width, symbols);
  } catch {
    // Nesting deep enough to overflow the stack is still somebody's text.
    return paragraph([text(safe)], width);
  }
}

function blocks(tokens: Token[], width: number, symbols: Symbols, tight = false): Line[] {
  const drawn = (tokens as MarkedToken[]).map((token) => block(token, width, symbols));
  return tight ? drawn.flat() : spaced(drawn);
}

function block(token: MarkedToken, width: number, symbols: Symbols): Line[] {
  switch (token.type) {
    case 'space':
    case 'checkbox':
      return [];
    case 'heading':
      return paragraph(inline(token.tokens, { bold: true, role: 'accent' }), width);
    case 'paragraph':
    case 'text':
      return paragraph(inline(token.tokens ?? [token], {}), width);
    case 'code':
      return hang([gap(2)], paragraph([text(token.text, 'code')], width - 2));
    case 'hr':
      return [[text(symbols.rule.repeat(width), 'border')]];
    case 'blockquote':
      if (width < NARROWEST) break;
      return blocks(token.tokens, width - 2, symbols).map((line) => [
        text(`${symbols.upright} `, 'border'),
        ...styled(line, { role: 'muted' }),
      ]);
    case 'list':
      if (width < NARROWEST) break;
      return token.items.flatMap((item, index) => {
        const mark = [itemMark(item, token.ordered ? Number(token.start) + index : undefined, symbols)];
        const lines = blocks(item.tokens, Math.max(2, width - widthOf(mark)), symbols, true);
        return hang(mark, lines.length ? lines : [[]]);
      });
    case 'table':
      return table(token, width, symbols);
  }
  return paragraph([text(token.raw.trimEnd())], width);
}

function itemMark(item: Tokens.ListItem, number: number | undefined, symbols: Symbols): Span {
  if (item.task) return item.checked ? text(`${symbols.tick} `, 'success') : text(`${symbols.pending} `, 'muted');
  return text(number === undefined ? `${symbols.bullet} ` : `${number}. `, 'muted');
}

/** Aligned if that fits, and otherwise each row as wrapped text, so that no cell is lost. */
function table({ header, rows }: Tokens.Table, width: number, symbols: Symbols): Line[] {
  const grid = [header, ...rows].map((row, y) => row.map((cell) => inline(cell.tokens, { bold: y === 0 })));
  const widths = header.map((_, x) => Math.max(...grid.map((row) => widthOf(row[x] ?? []))));
  const aligned = widths.reduce((sum, each) => sum + each + 3, -3) <= width;
  return grid.flatMap((row) => {
    const padded = aligned ? row.map((cell, x) => fit(cell, widths[x] ?? 0)) : row;
    return paragraph(join(padded, text(` ${symbols.upright} `, 'border')), width);
  });
}

function inline(tokens: Token[], style: Style): Span[] {
  return (tokens as MarkedToken[]).flatMap((token): Span[] => {
    switch (token.type) {
      case 'checkbox':
        return [];
      case 'strong':
        return inline(token.tokens, { ...style, bold: true });
      case 'em':
        return inline(token.tokens, { ...style, italic: true });
      case 'del':
        return inline(token.tokens, { ...style, strike: true });
      case 'codespan':
        return [text(token.text, { ...style, role: 'code' })];
      case 'br':
        return [text('\n')];
      case 'link':
      case 'image': {
        const address = token.text === token.href ? [] : [text(` (${safeText(token.href)})`, 'muted')];
        return [...inline(token.tokens, { ...style, underline: true }), ...address];
      }
      case 'text':
      case 'escape':
        // Cleaned again, since the lexer may have turned an entity into a control character.
        return [text(safeText(token.text), style)];
      default:
        return [text(token.raw, style)];
    }
  });
}
