/** Reads the document that a plan is made from, and finds its checkboxes and table rows. */
import { statSync } from 'node:fs';
import { T2aError } from '../../../base/errors.ts';
import { tooBig } from '../../../base/input/wording.ts';
import { LIMITS } from '../../../base/model.ts';
import { closesFence, fenceOpenedBy } from '../../../base/text/fences.ts';
import { plainText } from '../../../base/text/plain.ts';
import { explainingFaults } from '../../../store/database/faults.ts';
import { itemOf, unquoted } from '../readers/markdown/lines.ts';
import { parseEncoding } from '../sources/encoding.ts';
import { readAtMost, sourceFile } from '../stores/files.ts';
import * as say from './wording.ts';

export interface PlannedDocument {
  name: string;
  lines: string[];
}

/** Each line that is outside a fenced block, with its index. */
export function* unfencedLines(lines: readonly string[]): Generator<[number, string]> {
  let fence: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (fence) {
      if (closesFence(line.trim(), fence)) fence = undefined;
      continue;
    }
    fence = fenceOpenedBy(line.trim());
    if (!fence) yield [index, line];
  }
}

/** How a PDF starts, and a zip archive such as a Word file. */
const NOT_TEXT = ['%PDF-', 'PK\x03\x04'];

/** `from` is an absolute path, or the bytes themselves. */
export function readPlannedDocument(
  name: string,
  from: string | Buffer,
  encoding: string | undefined,
): PlannedDocument {
  const bytes =
    typeof from !== 'string'
      ? from
      : explainingFaults(from, () => {
          if (statSync(from).isDirectory()) throw new T2aError('USAGE', say.isFolder(name));
          return readAtMost(from, LIMITS.batchBytes);
        });
  if (bytes.length > LIMITS.textBytes) throw new T2aError('TOO_LARGE', tooBig(name, LIMITS.textBytes));
  if (NOT_TEXT.some((mark) => bytes.toString('latin1', 0, 8).startsWith(mark)))
    throw new T2aError('USAGE', say.notText(name));
  const { text } = sourceFile(name, bytes, encoding === undefined ? undefined : parseEncoding(encoding));
  if (text.includes('\0')) throw new T2aError('USAGE', say.notText(name));
  if (!text.trim()) throw new T2aError('USAGE', say.isEmpty(name));
  return { name, lines: text.trimEnd().split('\n').map(plainText) };
}

export interface ListedLine {
  /** Counted from 1. */
  line: number;
  text: string;
  isFinished: boolean;
}

const isTableRule = (line = ''): boolean => line.includes('|') && /^[\s|:-]+$/.test(line) && line.includes('-');

/** The checkboxes of a document, and the rows of its tables. Each line of a spreadsheet is a row. */
export function listedLines({ name, lines }: PlannedDocument): ListedLine[] {
  const isSpreadsheet = /\.[ct]sv$/i.test(name);
  const listed: ListedLine[] = [];
  let inTable = false;
  for (const [index, line] of unfencedLines(lines)) {
    const text = unquoted(line.trim()).trim();
    const item = itemOf(text);
    const isRow: boolean = isSpreadsheet ? index > 0 && /[^\s,;"]/.test(text) : inTable && text.includes('|');
    if (item?.mark) listed.push({ line: index + 1, text: item.text, isFinished: item.mark === 'x' });
    else if (isRow) listed.push({ line: index + 1, text, isFinished: false });
    inTable = isRow || isTableRule(text);
  }
  return listed;
}
