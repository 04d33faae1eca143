/** Finds the header row, and with it the separator. */
import { parse } from 'csv-parse/sync';
import { type Chosen, fieldNamed } from './columns.ts';

/** A tab comes first, so that a file of one column keeps the commas in its titles. */
const SEPARATORS = ['\t', ',', ';', '|', '，'];
const HEAD_CHARS = 256 * 1024;
const MOST_LINES_ABOVE = 30;

/** A quote in the middle of a cell is text, and a space before a quoted cell is not. */
export const DIALECT = { record_delimiter: '\n', relax_quotes: true, relax_column_count: true, ltrim: true };

export interface Header {
  cells: string[];
  delimiter: string;
  /** How many known fields the row names. */
  fields: number;
  line: number;
  /** Where it starts in the text. */
  offset: number;
  /** Lines with text above it, such as a title. */
  linesAbove: number;
}

function firstRow(text: string, delimiter: string): string[] {
  try {
    return parse(text, { ...DIALECT, delimiter, to: 1 })[0] ?? [];
  } catch {
    // A line with a stray quote is not the header.
    return [];
  }
}

/** The first row that names a title and another field or, failing that, the widest one that names a title. */
export function findHeader(text: string, chosen?: Chosen): Header | undefined {
  const head = text.slice(0, HEAD_CHARS);
  let separators = SEPARATORS;
  let best: Header | undefined;
  // Under a header that has no title column, a cell such as "To Do" or "Task" must not make its row the header.
  const rivals = new Map<string, { fields: number; filled: number }>();
  let [line, offset, linesAbove] = [1, 0, 0];
  for (const content of head.split('\n')) {
    const declared = /^"?sep=(.)"?[\s,;]*$/i.exec(content)?.[1];
    if (declared) separators = [declared];
    else if (/[^\s,;|"]/.test(content) && !content.startsWith('```')) {
      for (const delimiter of separators) {
        const cells = firstRow(head.slice(offset), delimiter);
        const named = new Set(cells.map((cell) => fieldNamed(cell, chosen)).filter(Boolean));
        const filled = cells.filter((cell) => cell.trim()).length;
        const rival = rivals.get(delimiter);
        if (!named.has('title')) {
          if (filled > 1 && named.size >= (rival?.fields ?? 0)) rivals.set(delimiter, { fields: named.size, filled });
          continue;
        }
        if (rival && (named.size <= rival.fields || (named.size === 1 && filled <= rival.filled))) continue;
        const wider = best?.cells.length === 1 && cells.length > 1;
        if (!best || named.size > best.fields || wider) {
          best = { cells, delimiter, fields: named.size, line, offset, linesAbove };
        }
      }
      if ((best && best.fields > 1) || ++linesAbove > MOST_LINES_ABOVE) break;
    }
    line++;
    offset += content.length + 1;
  }
  return best;
}

/**
 * Guesses the column names of a table that has no title column. They are the first row with several cells, split by the
 * separator that gives the most cells.
 */
export function likelyNames(text: string): string[] {
  const rows = text
    .slice(0, HEAD_CHARS)
    .split('\n', MOST_LINES_ABOVE)
    .map((line) =>
      SEPARATORS.map((delimiter) =>
        firstRow(line, delimiter)
          .map((cell) => cell.trim())
          .filter(Boolean),
      ),
    )
    .map((splits) => splits.reduce((most, cells) => (cells.length > most.length ? cells : most)));
  return rows.find((cells) => cells.length > 1) ?? rows.find((cells) => cells.length) ?? [];
}

/** Whether the text is a table of tasks, and not JSON or a checklist that happens to hold a column's name. */
export function looksLikeCsv(text: string): boolean {
  const head = text.slice(0, HEAD_CHARS);
  if (/^\s*(?:\{|\[\s*[{["\]])/.test(head)) return false;
  const header = findHeader(head);
  if (!header) return false;
  if (header.fields > 1 && header.delimiter !== '|') return true;
  if (/^[ \t]*(?:[-*+]|\d{1,9}[.)]) \[.\]/m.test(head)) return false;
  return header.cells.length > 1 || (header.linesAbove === 0 && !head.startsWith('#', header.offset));
}
