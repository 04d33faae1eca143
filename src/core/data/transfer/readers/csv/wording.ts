import { quoted } from '../../../../base/input/wording.ts';
import { counted, type Phrase, phrase, type Wording, wording } from '../../../../base/text/phrase.ts';

const MOST_NAMES_SHOWN = 20;

/** Only a name that is safe in a shell is put into the flag. */
function titleFlag(name = ''): string {
  if (!/^[\p{L}\p{N}_ -]{1,60}$/u.test(name)) return '--column title=NAME';
  return name.includes(' ') ? `--column "title=${name}"` : `--column title=${name}`;
}

export const noHeader = (likely: string | undefined): Wording =>
  wording(
    'No header row with a title column was found.',
    '找不到含有标题列的表头。',
    phrase(
      `Say which column holds the titles, as in ${titleFlag(likely)}, or put a row of names at the top: title,status,priority`,
      `请指明哪一列是标题，例如 ${titleFlag(likely)}；或在最上面加一行列名：标题,状态,优先级`,
    ),
  );

const FIELDS = 'title, content, status, priority, labels, id, parent, depends_on, due, defer, project, assignee';

export const badChoice = (choice: string): Wording =>
  wording(
    `${quoted(choice)} does not name a field and a column, as title=Summary does.`,
    `${quoted(choice)} 没有像 title=Summary 那样给出字段和列名。`,
    phrase(`The usual fields are ${FIELDS}.`, `常用字段有 ${FIELDS}。`),
  );

export const chosenTwice = (name: string): Wording =>
  wording(`The column ${quoted(name)} can fill only one field.`, `${quoted(name)} 列只能对应一个字段。`);

export function noSuchColumn(name: string, names: readonly string[]): Wording {
  const shown = names.slice(0, MOST_NAMES_SHOWN).map(quoted);
  return wording(
    `There is no column ${quoted(name)}.`,
    `没有 ${quoted(name)} 列。`,
    phrase(`The columns are ${shown.join(', ')}.`, `现有的列是 ${shown.join('、')}。`),
  );
}

export const COLUMNS_NEED_CSV = wording('--column is only for CSV and TSV.', '--column 只适用于 CSV 和 TSV。');

export const UNCLOSED_QUOTE = wording(
  'A quote opens in this row and is not closed.',
  '这一行有引号没有闭合。',
  phrase('Close it, and write a quote inside a quoted cell as "".', '请补上引号；带引号的单元格内部的引号要写成 ""。'),
);

export const rowTooBig = (megabytes: number): Wording =>
  wording(
    `This row is longer than ${megabytes} MiB.`,
    `这一行超过了 ${megabytes} MiB。`,
    phrase('Shorten it, or look for a quote that is not closed.', '请缩短它，或检查是否有未闭合的引号。'),
  );

export const extraCells = (found: number, expected: number): Wording =>
  wording(
    `This row has ${found} cells, and the header has ${expected}.`,
    `这一行有 ${found} 格，而表头只有 ${expected} 格。`,
    phrase(
      'Put quotes around a cell that contains the separator, or give the column a name.',
      '请给含有分隔符的单元格加上引号，或给多出的列起个名字。',
    ),
  );

const YEAR_FIRST = phrase(
  'Write dates as YYYY-MM-DD, or rename the column to keep them as text.',
  '请把日期写成 YYYY-MM-DD，或给该列改名以按文本保留。',
);

export const ambiguousDate = (value: string): Wording =>
  wording(
    `${quoted(value)} could have the day or the month first, and no other date settles it.`,
    `无法判断 ${quoted(value)} 是日在前还是月在前，其他日期也看不出来。`,
    YEAR_FIRST,
  );

export const unclearDay = (value: string): Phrase =>
  phrase(
    `${quoted(value)} could have the day or the month first, so it sets no date. Write it as YYYY-MM-DD.`,
    `无法判断 ${quoted(value)} 是日在前还是月在前，因此未设置日期。请写成 YYYY-MM-DD。`,
  );

export const mixedDates = (dayFirst: string, monthFirst: string): Wording =>
  wording(
    `${quoted(dayFirst)} has the day first, and ${quoted(monthFirst)} the month.`,
    `${quoted(dayFirst)} 是日在前，而 ${quoted(monthFirst)} 是月在前。`,
    YEAR_FIRST,
  );

export const ambiguousName = (name: string): Wording =>
  wording(
    `${quoted(name)} could mean more than one task.`,
    `${quoted(name)} 对应不止一个任务。`,
    phrase(
      'Refer to it by a value in an id column, or make the titles differ.',
      '请用 id 列的值来引用，或把标题改得不同。',
    ),
  );

export const aboveHeader = (lines: number): Phrase =>
  phrase(`Skipped ${counted(lines, 'line')} above the header.`, `已跳过表头上方的 ${lines} 行。`);

export const REPEATED_HEADER = phrase('Left out a repeat of the header.', '已略过重复的表头。');

export const TOTALS_ROW = phrase('Left out a row of totals.', '已略过合计行。');

export const SHORT_ROW = phrase(
  'This row has fewer cells than the header; the missing ones count as empty.',
  '这一行的单元格比表头少，缺少的按空白处理。',
);

export const SHORT_YEAR = phrase(
  'Dates with a two-digit year were read with the year last.',
  '年份只有两位的日期按年份在最后读取。',
);

export const repeatedColumn = (name: string): Phrase =>
  phrase(
    `There is more than one column ${quoted(name)}; the first is used, and the others are kept in the content.`,
    `${quoted(name)} 列不止一个；已采用第一个，其余保留在内容中。`,
  );

export const unknownValue = (column: string, value: string): Phrase =>
  phrase(
    `${quoted(value)} in column ${quoted(column)} is not understood, and is kept in the content.`,
    `无法识别 ${quoted(column)} 列中的 ${quoted(value)}，已保留在内容中。`,
  );

export const andMore = (message: Phrase, more: number): Phrase =>
  phrase(`${message.en} Likewise in ${counted(more, 'more row')}.`, `${message.zh}另有 ${more} 行同样如此。`);
