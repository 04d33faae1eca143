/**
 * Dates as spreadsheets and trackers write them. Whether 01/02/2024 is in January is settled by the rest of the file.
 */
import { DAY_MS, SECOND_MS } from '../../../../base/model.ts';
import { timeFromText } from '../../values.ts';
import type { FileWarnings } from './remarks.ts';
import type { Table } from './table.ts';
import * as say from './wording.ts';

const LONGEST_DATE = 100;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const NUMERIC = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?=$|[ ,;T])(.*)/;
const DAY_THEN_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ](?<name>[a-z]{3,9})\.?,?[-/ ](?<year>\d{4}|\d\d)\b(?<rest>.*)/i;
const NAME_THEN_DAY = /^(?<name>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})\b(?<rest>.*)/i;
/** A spreadsheet counts days from 30 December 1899. */
const SERIAL_OF_1970 = 25_569;

export type TimeReader = (text: string, line: number, isOptional?: boolean) => number | undefined;

function timeOf(year: string, month: string | number, day: string, rest: string): number | undefined {
  const century = year.length > 2 ? '' : Number(year) < 70 ? '20' : '19';
  const time = rest
    .replace(/^,?(?: at)? /, ' ')
    .replace(
      / \((?:GMT|UTC)([+-])(\d\d?)(:\d\d)?\)$/,
      (_, sign, hours, minutes = '') => sign + hours.padStart(2, '0') + minutes,
    )
    // JavaScript's own dates end with the name of the zone, after the offset.
    .replace(/(?<=GMT[+-]\d{4}) \(.*\)$/, '');
  return timeFromText(`${century}${year}-${month}-${day}${time}`);
}

function timeWithMonthName(text: string): number | undefined {
  const date = text.replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, '');
  const parts = (DAY_THEN_NAME.exec(date) ?? NAME_THEN_DAY.exec(date))?.groups;
  if (!parts) return undefined;
  const { name = '', year = '', day = '', rest = '' } = parts;
  return timeOf(year, MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1, day, rest);
}

function timeFromNumber(text: string): number | undefined {
  if (/^1\d{12}$/.test(text)) return Number(text);
  if (/^1\d{9}$/.test(text)) return Number(text) * SECOND_MS;
  if (!/^[3-6]\d{4}(?:[.,]\d+)?$/.test(text)) return undefined;
  return Math.round(((Number(text.replace(',', '.')) - SERIAL_OF_1970) * DAY_MS) / SECOND_MS) * SECOND_MS;
}

interface Proof {
  dayFirst?: string;
  monthFirst?: string;
}

/** Finds a date, in any column, that can be read only one way and so shows whether the day or the month comes first. */
function findProof({ rows, columns: { of } }: Table): Proof {
  const prose = new Set([of.title, of.content, of.result, of.labels, of.id, of.parent, of.dependsOn, of.blocks].flat());
  const proof: Proof = {};
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) {
      const parts = prose.has(index) ? null : NUMERIC.exec(cell.slice(0, LONGEST_DATE).trim());
      if (!parts) continue;
      const [, first = '', second = '', year = ''] = parts;
      if (Number(first) > 12 && timeOf(year, second, first, '')) proof.dayFirst ??= cell;
      if (Number(second) > 12 && timeOf(year, first, second, '')) proof.monthFirst ??= cell;
    }
  }
  return proof;
}

/**
 * The returned function gives undefined for text that is not a date. It refuses a date that could mean either of two
 * days, or only warns of it if the date is optional.
 */
export function timeReader(table: Table, remarks: FileWarnings): TimeReader {
  let proof: Proof | undefined;
  return (cell, line, isOptional) => {
    if (cell.length > LONGEST_DATE) return undefined;
    const text = cell.replace(/\s+/g, ' ').trim();
    const parts = NUMERIC.exec(text);
    if (!parts) return timeFromText(text) ?? timeWithMonthName(text) ?? timeFromNumber(text);
    const [, first = '', second = '', year = '', rest = ''] = parts;
    const [ifDayFirst, ifMonthFirst] = [timeOf(year, second, first, rest), timeOf(year, first, second, rest)];
    // 24/12/25 may also be a day in 2024.
    if (year.length === 2 && Number(first) > 12 && ifDayFirst) remarks.warn(line, say.SHORT_YEAR);
    if (!ifDayFirst || !ifMonthFirst || ifDayFirst === ifMonthFirst) return ifDayFirst ?? ifMonthFirst;
    proof ??= findProof(table);
    const { dayFirst, monthFirst } = proof;
    if (isOptional && !dayFirst === !monthFirst) return void remarks.warn(line, say.unclearDay(text), 'unclear day');
    if (dayFirst && monthFirst) throw remarks.refusal(line, say.mixedDates(dayFirst, monthFirst));
    if (!dayFirst && !monthFirst) throw remarks.refusal(line, say.ambiguousDate(text));
    return dayFirst ? ifDayFirst : ifMonthFirst;
  };
}
