/** Parses the text into the rows under its header, and leaves out the rows that are not tasks. */
import { CsvError, parse } from 'csv-parse/sync';
import { tooManyTasks } from '../../../../base/input/wording.ts';
import { LIMITS } from '../../../../base/model.ts';
import type { SourceFile } from '../../batch.ts';
import { unescapeFormula } from '../../csv-cells.ts';
import { noHeader, refuseMissingChoice } from './choices.ts';
import { bareName, type Chosen, type Columns, columnsOf } from './columns.ts';
import { DIALECT, findHeader, type Header } from './header.ts';
import type { FileWarnings } from './remarks.ts';
import * as say from './wording.ts';

const ROW_MIB = 8;
const ROW_BYTES = ROW_MIB * 1024 * 1024;
const NEWLINE = 0x0a;
const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|sum|合计|总计|小计|共计)[:：]?(?: ?\(?\d+ ?(?:tasks?|items?|rows?|[个项条])?\)?)?$/i;
const FIGURE = /^[^\p{L}]*$|^\d+ ?(?:tasks?|items?|rows?|h|[个项条])$/iu;

export interface Row {
  /** Where it starts: a quoted cell may run over many lines. */
  line: number;
  cells: string[];
}

export interface Table {
  columns: Columns;
  rows: Row[];
  leftOut: number;
}

function breaksIn(bytes: Buffer, from: number, to: number): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE, from); at >= 0 && at < to; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/**
 * The parser bounds the text of a row but not its number of cells, so a line of nothing but separators is caught here.
 */
function refuseEndlessLine(text: string, remarks: FileWarnings): void {
  for (let start = 0, line = 1; text.length - start > ROW_BYTES; line++) {
    const end = text.indexOf('\n', start);
    if (end < 0 || end - start > ROW_BYTES) throw remarks.refusal(line, say.rowTooBig(ROW_MIB), 'TOO_LARGE');
    start = end + 1;
  }
}

/** In lenient parsing, an unclosed quote runs on to the next quoted cell and swallows the rows between. */
function swallowsRows(cells: readonly string[], source: () => Buffer, delimiter: string): boolean {
  if (!cells.some((cell) => cell.startsWith('"') && cell.includes('\n'))) return false;
  try {
    parse(source(), { ...DIALECT, delimiter, relax_quotes: false });
    return false;
  } catch {
    return true;
  }
}

/** Visits the header and each row after it. */
function forEachRow(text: string, header: Header, remarks: FileWarnings, visit: (row: Row) => void): void {
  const { delimiter } = header;
  const bytes = Buffer.from(text.slice(header.offset));
  let [start, line] = [0, header.line];
  const passEmptyLines = (): void => {
    for (; bytes[start] === NEWLINE; start++) line++;
  };
  try {
    parse(bytes, {
      ...DIALECT,
      delimiter,
      skip_empty_lines: true,
      max_record_size: ROW_BYTES,
      on_record: (cells, { bytes: end }) => {
        passEmptyLines();
        if (swallowsRows(cells, () => bytes.subarray(start, end), delimiter)) {
          throw remarks.refusal(line, say.UNCLOSED_QUOTE);
        }
        visit({ line, cells });
        line += breaksIn(bytes, start, end);
        start = end;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    passEmptyLines();
    if (error.code === 'CSV_MAX_RECORD_SIZE') throw remarks.refusal(line, say.rowTooBig(ROW_MIB), 'TOO_LARGE');
    throw remarks.refusal(line, say.UNCLOSED_QUOTE);
  }
}

/** Empty cells, a rule of dashes, or the fence of a table copied from a chat. */
const isBlank = (cells: readonly string[]): boolean => cells.every((cell) => /^(?::?-{3,}:?|```)?$/.test(cell.trim()));

function isTotals(cells: readonly string[]): boolean {
  const first = cells.findIndex((cell) => cell.trim());
  return TOTAL.test(cells[first]?.trim() ?? '') && cells.slice(first + 1).every((cell) => FIGURE.test(cell.trim()));
}

export function readTable({ text }: SourceFile, remarks: FileWarnings, chosen: Chosen): Table {
  refuseEndlessLine(text, remarks);
  const header = findHeader(text, chosen);
  if (!header) throw noHeader(text, chosen, remarks);
  refuseMissingChoice(header.cells, chosen, remarks, header.line);
  const table: Table = { columns: columnsOf(header.cells, chosen), rows: [], leftOut: 0 };
  if (header.linesAbove) remarks.warn(1, say.aboveHeader(header.linesAbove));
  for (const name of table.columns.repeated) remarks.warn(header.line, say.repeatedColumn(name));
  const names = header.cells.map(bareName);
  const namedWidth = names.findLastIndex(Boolean) + 1;
  const title = table.columns.of.title?.[0] ?? 0;
  const repeatsHeader = (cells: readonly string[]): boolean =>
    cells[title]?.trim() === header.cells[title]?.trim() &&
    names.every((name, index) => name === bareName(cells[index] ?? ''));

  forEachRow(text, header, remarks, ({ line, cells }) => {
    if (line === header.line || isBlank(cells)) return;
    const notATask = repeatsHeader(cells) ? say.REPEATED_HEADER : isTotals(cells) && say.TOTALS_ROW;
    if (notATask) {
      table.leftOut++;
      remarks.warn(line, notATask);
      return;
    }
    const width = cells.findLastIndex((cell) => cell.trim()) + 1;
    if (width > names.length) throw remarks.refusal(line, say.extraCells(cells.length, names.length));
    if (cells.length < namedWidth) remarks.warn(line, say.SHORT_ROW);
    if (table.rows.push({ line, cells: cells.slice(0, width).map(unescapeFormula) }) > LIMITS.batchTasks) {
      throw remarks.refusal(line, tooManyTasks(LIMITS.batchTasks), 'TOO_LARGE');
    }
  });
  return table;
}
