/** Tasks that a document writes as records: the rows of a table, Cursor's `todos`, and GSD's `<task>` elements. */

import { isMap, isScalar, isSeq } from 'yaml';
import { wordsOf } from '../../values.ts';
import { parseYaml } from '../backlog/fields.ts';
import { blankPart, type Document, type Part } from './document.ts';
import { fieldNamed } from './fields.ts';
import { labelOf, withoutBold } from './labels.ts';

export interface Records {
  parts: Part[];
  /** Lines that only frame the records, such as a table's header. */
  frame: number[];
}

const TASK_COLUMN =
  /^(?:(?:sub)?tasks?(?:name|title|description)?|todo|workitem|actionitem|(?:子|开发)?任[务務](?:名称?|描述|内容|项)?|工作(?:项|内容)|(?:待办)?事项)$/;
const TEXT_COLUMN = /^(?:title|name|description|summary|标题|名称|描述|内容|说明)$/;
const ID_COLUMN = /^(?:|no|(?:task|任务)?(?:id|编号)|序号|編號)$/;
const DONE_COLUMN = /^(?:done|completed?|finished|完成|是否完成)$/;
const ID = /^(?:task )?[a-z]{0,10}[-#]?\d[\w.-]{0,20}$/i;

const cellsOf = (line: string): string[] =>
  line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => withoutBold(cell.replaceAll('\\|', '|').replaceAll('\u00a0', ' ')));

const isDivider = (line: string): boolean => line.includes('|') && cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));

/** A column headed "Done" holds a tick or a date, which is given here as the status that it means. */
function asField([name, value]: [string, string]): [string, string][] {
  const isTicked = DONE_COLUMN.test(wordsOf(name)) && /^(?:\d{4}\D|(?:y|yes|x|是)$)|[✅✔✓☑]|\[x\]/iu.test(value);
  return isTicked
    ? [
        [name, value],
        ['status', 'done'],
      ]
    : [[name, value]];
}

function rowsOf(header: string[], rows: string[][], first: number, within: Part | undefined): Part[] {
  const column = (pattern: RegExp): number => header.findIndex((name) => pattern.test(wordsOf(name)));
  let [titleAt, idAt] = [column(TASK_COLUMN), column(ID_COLUMN)];
  if (titleAt < 0) return [];
  if (rows.every((row) => ID.test(row[titleAt] ?? ''))) [titleAt, idAt] = [column(TEXT_COLUMN), titleAt];
  return rows.flatMap((row, index) => {
    const [name, id] = [row[titleAt], ID.test(row[idAt] ?? '') ? row[idAt] : undefined];
    if (!name) return [];
    const others = row.map((value, at): [string, string] => [header[at] || 'status', value]);
    const cells = others.filter((_, at) => at !== titleAt && !(id && at === idAt)).flatMap(asField);
    const part = { ...blankPart(first + index, id ? `${id} ${name}` : name, within), cells, id };
    if (id) part.label = { kind: 'code', number: wordsOf(id), ...labelOf(`${id.replace(/^#|\.$/g, '')}.`), rest: name };
    return [part];
  });
}

/** The rows of each table that has a task column. */
export function tableRows({ lines, verbatim, parts }: Document): Records {
  const found: Records = { parts: [], frame: [] };
  const headings = new Map(parts.filter(({ level }) => level).map((part) => [part.start, part]));
  let within: Part | undefined;
  for (let line = 0; line < lines.length; line++) {
    within = headings.get(line) ?? within;
    if (verbatim.has(line) || !lines[line]?.includes('|') || !isDivider(lines[line + 1] ?? '')) continue;
    let end = line + 2;
    while (lines[end]?.includes('|') && !headings.has(end)) end++;
    const rows = rowsOf(cellsOf(lines[line] ?? ''), lines.slice(line + 2, end).map(cellsOf), line + 2, within);
    for (const row of rows) found.parts.push(row);
    if (rows.length) found.frame.push(line, line + 1);
    line = end - 1;
  }
  return found;
}

export const hasColumn = ({ cells = [] }: Part, field: string): boolean =>
  cells.some(([name]) => fieldNamed(name) === field);

export function cursorTodos({ file }: Document): Records {
  const found: Records = { parts: [], frame: [] };
  const end = /^\s*---[ \t]*\n/.test(file.text) ? file.text.search(/(?<=\S\s*\n)---[ \t]*$/m) : -1;
  if (end < 0 || !/^todos:\s+-/m.test(file.text.slice(0, end))) return found;
  const root = parseYaml(file, 0, end);
  const todos = isMap(root) ? root.get('todos') : undefined;
  const lineAt = (offset = 0): number => file.text.slice(0, offset).split('\n').length - 1;
  const textOf = (node: unknown): string =>
    isSeq(node) ? node.items.map(textOf).join(', ') : isScalar(node) ? String(node.value).trim() : '';
  if (!isSeq(todos)) return found;
  for (const todo of todos.items) {
    if (!isMap(todo) && !isScalar(todo)) continue;
    const fields = isMap(todo)
      ? todo.items.map(({ key, value }): [string, string] => [textOf(key), textOf(value)])
      : [];
    const { content = textOf(todo), id } = Object.fromEntries(fields);
    const cells = fields.filter(([name]) => name !== 'content');
    if (content) found.parts.push({ ...blankPart(lineAt(todo.range?.[0]), content, undefined), cells, id });
  }
  const last = lineAt((todos.range?.[1] ?? 1) - 1);
  for (let line = lineAt(file.text.search(/^todos:/m)); line <= last; line++) found.frame.push(line);
  return found;
}

export function gsdTasks({ lines, verbatim }: Document): Records {
  const found: Records = { parts: [], frame: [] };
  for (let start = 0; start < lines.length; start++) {
    const opening = verbatim.has(start) ? '' : (lines[start] ?? '').trim();
    if (/^<\/?tasks>$/.test(opening)) found.frame.push(start);
    if (!/^<task[\s>]/.test(opening)) continue;
    let last = start;
    while (last < lines.length && !lines[last]?.trimEnd().endsWith('</task>')) last++;
    // The options of a decision have names of their own.
    const [text = ''] = lines
      .slice(start, last + 1)
      .join('\n')
      .split(/<options?[\s>]/);
    const name =
      /<(name|n|title)>(.{1,2000}?)<\/\1>/s.exec(text) ?? /<(what-built|decision|action)>\s*([^<\n]+)/.exec(text);
    const title = name?.[2] ?? /\bname="([^"]+)"/.exec(opening)?.[1];
    if (title) {
      const cells: [string, string][] = [['status', /\bstatus="([^"]*)"/.exec(opening)?.[1] ?? '']];
      // GSD stops for a person at a checkpoint, and this label does the same.
      if (opening.includes('"checkpoint')) cells.push(['labels', 'needs-review']);
      const part = blankPart(start, title.replace(/\s+/g, ' '), undefined);
      const isAlone = last > start && lines[last]?.trim() === '</task>';
      found.parts.push({
        ...part,
        cells,
        body: start + Number(/^<[^<>]*>$/.test(opening)),
        end: Math.min(last + 1, lines.length),
      });
      if (isAlone) found.frame.push(last);
    }
    start = last;
  }
  return found;
}
