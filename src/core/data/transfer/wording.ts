/** What an import refuses, and what it changed or left out. */

import { quoted } from '../../base/input/wording.ts';
import { hint, joinHints, step } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';

export const unknownFormat = (name: string, formats: readonly string[]): Wording =>
  wording(
    `Cannot tell the format of ${name}: it is not JSON, a table with a title column, a plan with "## Task 1" headings, or a "- [ ]" checklist.`,
    `无法识别 ${name} 的格式：它不是 JSON、带标题列的表格、带 "## 任务 1" 标题的计划，也不是 "- [ ]" 清单。`,
    phrase(
      `Name it with --format: ${formats.join(', ')}. For a table, name its title column: --column title=NAME. For any other document, use t2a plan.`,
      `请用 --format 指定：${formats.join('、')}。如果是表格，请指明标题列：--column title=列名。其他文档请用 t2a plan。`,
    ),
  );

export const unknownEncoding = (name: string, known: readonly string[]): Wording =>
  wording(
    `${quoted(name)} is not an encoding. Common ones are ${known.join(', ')}.`,
    `${quoted(name)} 不是编码名称。常见的有 ${known.join('、')}。`,
  );

export function unclearEncoding(readings: readonly { encoding: string; text: string }[]): Wording {
  const choices = readings
    .map(({ encoding, text }) => `\n  --encoding ${encoding.padEnd(12)}  ${quoted(text)}`)
    .join('');
  return wording(
    'The text is not UTF-8, and its encoding cannot be told for certain.',
    '文本不是 UTF-8，且无法确定它的编码。',
    phrase(
      `Correct the line and save the text as UTF-8, or import it with the encoding that reads it correctly:${choices}`,
      `请更正该行并另存为 UTF-8，或在导入时指定能正确读出它的编码：${choices}`,
    ),
  );
}

export const emptySource = (name: string): Wording => wording(`${name} is empty.`, `${name} 是空的。`);

/** The reader's first warning usually says why no task was found. */
export const noTasks = (name: string, format: string, why?: { message: Phrase }): Wording =>
  wording(
    `${name} was read as ${format}, and has no task to import.${why ? ` ${why.message.en}` : ''}`,
    `已按 ${format} 格式读取 ${name}，其中没有可导入的任务。${why?.message.zh ?? ''}`,
    phrase('Check the file, or name its format with --format.', '请检查文件，或用 --format 指定格式。'),
  );

export const noStore = (folder: string): Wording =>
  wording(
    `There is no Beads, Task Master or Backlog.md store in ${folder}.`,
    `${folder} 中没有 Beads、Task Master 或 Backlog.md 的数据。`,
    phrase('Give the path of the file itself.', '请直接给出文件的路径。'),
  );

export const severalStores = (folder: string, formats: readonly string[]): Wording =>
  wording(
    `${folder} holds several stores: ${formats.join(', ')}.`,
    `${folder} 中有多份数据：${formats.join('、')}。`,
    phrase('Choose one with --format.', '请用 --format 选择其一。'),
  );

export const LINK_SKIPPED = phrase(
  'It is a link or a special file, and was not read.',
  '这是链接或特殊文件，未被读取。',
);

export const BLANK_TITLE = phrase(
  'It has no title, and is called "(untitled)".',
  '它没有标题，已命名为 "(untitled)"。',
);

export const TITLE_CUT = phrase(
  'Its title was too long or of several lines. The whole of it starts the content.',
  '其标题过长或有多行，完整标题已放在内容开头。',
);

export const labelCut = (label: string): Phrase =>
  phrase(`The label ${quoted(label)} was shortened.`, `标签 ${quoted(label)} 已被截短。`);

export const repeatedId = (id: string, renamed: string): Phrase =>
  phrase(
    `The id ${quoted(id)} is repeated; this one became ${quoted(renamed)}.`,
    `编号 ${quoted(id)} 重复，此项已改为 ${quoted(renamed)}。`,
  );

export const OTHER_STORE = phrase(
  'Tasks imported earlier have the same ids and other titles. This was taken for a different store, and both are kept.',
  '先前导入的任务编号相同但标题不同。已将此视为另一份数据，两者均予保留。',
);

export const retitled = (id: number, was: string, now: string): Phrase =>
  joinHints(
    phrase(
      `${quoted(now)} was imported earlier as #${id}, under another title: ${quoted(was)}. That task is unchanged.`,
      `${quoted(now)} 先前已以另一个标题 ${quoted(was)} 导入为 #${id}，该任务未作更改。`,
    ),
    hint(
      'If it is a different task, run {0} and import again.',
      '若它是另一个任务，请运行 {0} 后重新导入。',
      step('task remove', [id], { yes: true }),
    ),
  );

export const danglingEdge = (ref: string): Phrase =>
  phrase(
    `It depends on ${quoted(ref)}, which is not there. The dependency is left out.`,
    `它依赖的 ${quoted(ref)} 不存在，已略去此依赖。`,
  );

export const danglingParent = (ref: string): Phrase =>
  phrase(
    `Its parent ${quoted(ref)} is not there, so nothing waits on it.`,
    `其父任务 ${quoted(ref)} 不存在，因此没有任务等待它。`,
  );

export const edgeToCancelled = (name: string): Phrase =>
  phrase(`It does not wait on ${quoted(name)}, which was cancelled.`, `${quoted(name)} 已取消，因此不再等待它。`);

export const cycleEdge = (name: string): Phrase =>
  phrase(
    `Waiting on ${quoted(name)} would close a cycle. The dependency is left out.`,
    `等待 ${quoted(name)} 会形成循环，已略去此依赖。`,
  );

export const cycleParent = (name: string): Phrase =>
  phrase(
    `Being a subtask of ${quoted(name)} would close a cycle, so it has no parent.`,
    `作为 ${quoted(name)} 的子任务会形成循环，因此未设置父任务。`,
  );

export const parentElsewhere = (name: string): Phrase =>
  phrase(
    `Its parent ${quoted(name)} is in another project, so it is not a subtask here.`,
    `其父任务 ${quoted(name)} 在另一个项目中，因此它不会成为子任务。`,
  );

const BD_EXPORT = phrase('Run: bd export | t2a import -', '请运行：bd export | t2a import -');

export const beadsHasNoFile = (folder: string): Wording =>
  wording(
    `Beads keeps the issues of ${folder} in its database, and has written no issues.jsonl.`,
    `Beads 把 ${folder} 的任务存放在它的数据库中，没有写出 issues.jsonl。`,
    BD_EXPORT,
  );

export const beadsIsStale = (file: string): Wording =>
  wording(`${file} is older than the Beads database beside it.`, `${file} 比它旁边的 Beads 数据库旧。`, BD_EXPORT);

export const BEADS_MAY_BE_OLD = phrase(
  `This is a copy of the Beads database, and may be behind it. ${BD_EXPORT.en}`,
  `这只是 Beads 数据库的副本，可能已经过时。${BD_EXPORT.zh}`,
);

export const noBacklogFolder = (name: string): Wording =>
  wording(
    `The store's folder, ${quoted(name)}, is not in this repository.`,
    `此仓库中没有数据文件夹 ${quoted(name)}。`,
    phrase(
      "Correct backlog_directory, or give the folder's own path.",
      '请更正 backlog_directory，或直接给出该文件夹的路径。',
    ),
  );

export const compressed = (name: string): Wording =>
  wording(
    `${name} is compressed with gzip.`,
    `${name} 是 gzip 压缩文件。`,
    phrase('Unpack it with gunzip, and import what comes out.', '请先用 gunzip 解压，再导入解压后的内容。'),
  );

/** `isPlan` says that the order comes from a Markdown file, which is then the place to change it. */
export function atOnce(count: number, isPlan: boolean): Phrase {
  if (count > 1) return phrase(`Up to ${count} tasks can run at once.`, `最多可同时运行 ${count} 个任务。`);
  if (!count) {
    return phrase(
      'None of these tasks can run now: each is finished, or waits for a person.',
      '这些任务目前都无法运行：它们已结束，或在等人处理。',
    );
  }
  return isPlan
    ? hint(
        'Only 1 task can run at a time. For more, write under each task what it really needs, as "Depends on: 1" or "Depends on: none", or have {0} work that out from the file.',
        '同一时间只能运行 1 个任务。若要更多，请在每个任务下写明它真正的依赖，如 "依赖：1" 或 "依赖：无"，或让 {0} 根据文件来分析。',
        step('plan'),
      )
    : hint(
        'Only 1 task can run at a time. For more, add tasks, or drop a needless dependency with {0}.',
        '同一时间只能运行 1 个任务。若要更多，请添加任务，或用 {0} 去掉不必要的依赖。',
        step('task dep rm'),
      );
}
