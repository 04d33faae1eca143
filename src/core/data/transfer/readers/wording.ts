import { quoted } from '../../../base/input/wording.ts';
import { counted, type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';

// What the readers of JSON formats have to say.

const CHECK_FORMAT = phrase(
  'Check the file, or name its format with --format.',
  '请检查文件，或用 --format 指定格式。',
);

export const missingField = (field: string): Wording =>
  wording(`This record has no "${field}".`, `这条记录缺少 "${field}"。`, CHECK_FORMAT);

export const notRecords = (field: string): Wording =>
  wording(`"${field}" must be a list of objects.`, `"${field}" 必须是对象列表。`, CHECK_FORMAT);

export const NO_TASK_LIST = wording(
  'There is no "tasks" list, at the top or under a tag.',
  '顶层和各标签下都没有 "tasks" 列表。',
  CHECK_FORMAT,
);

export const unknownValue = (field: string, value: string, used: string): Phrase =>
  phrase(
    `The ${field} ${quoted(value)} is not known. It became ${used}, and is kept in the footer.`,
    `无法识别 ${field} 的值 ${quoted(value)}，已按 ${used} 处理，原值保留在页脚中。`,
  );

export const notATime = (field: string, value: string): Phrase =>
  phrase(
    `The ${field} ${quoted(value)} is not a clear date. It is kept in the footer.`,
    `${field} 的值 ${quoted(value)} 不是明确的日期，已保留在页脚中。`,
  );

export const strayEdge = (id: string): Phrase =>
  phrase(
    `A dependency listed here belongs to ${quoted(id)}, which is not among the tasks. It was left out.`,
    `此处列出的一条依赖属于 ${quoted(id)}，但任务中没有它，已略过。`,
  );

export const unknownEdge = (type: string, id: string): Phrase =>
  phrase(
    `Its ${quoted(type)} link to ${quoted(id)} does not make it wait here. It is kept in the footer.`,
    `它与 ${quoted(id)} 的 ${quoted(type)} 关联不会成为依赖，已保留在页脚中。`,
  );

export const GATE = phrase(
  'It is a gate, which waits for something outside the board. It is blocked until you finish it.',
  '这是一个关卡，等待看板之外的条件。在你完成它之前，它保持阻塞。',
);

export const onlyIfFails = (id: string): Phrase =>
  phrase(
    `It is to be done only if ${quoted(id)} fails, so it is an idea until you move it.`,
    `它只在 ${quoted(id)} 失败时才需要做，因此在你移动它之前保持为 idea。`,
  );

export const followedParent = (count: number, status: string): Phrase =>
  phrase(
    `Read ${counted(count, 'open subtask')} as ${status}, to match the parent.`,
    `已将 ${count} 个未完成的子任务视为 ${status}，与其父任务一致。`,
  );

export const firstPageOnly = (count: number): Phrase =>
  phrase(
    `There are exactly ${count} issues, which is where gh stops by default. For the rest, add --state all --limit 100000.`,
    `恰好有 ${count} 个议题，这是 gh 默认的上限。要取得其余的，请加上 --state all --limit 100000。`,
  );

export const issuesAreIdeas = (count: number): Phrase =>
  phrase(
    `Anyone can write an issue, so open ones arrive as ideas (${count} here). Move those that you want done to todo.`,
    `任何人都能提交议题，因此未关闭的议题以想法导入（共 ${count} 个）。请把要做的移到待办。`,
  );

export const issuesWithoutAddress = (count: number): Phrase =>
  phrase(
    `An issue with no "url" cannot be tied to its repository (${count} here). Add url to the fields of gh's --json.`,
    `没有 "url" 的议题无法对应到它的仓库（共 ${count} 个）。请在 gh 的 --json 字段中加上 url。`,
  );

export const FENCED_JSON = wording(
  'The JSON is inside a Markdown code fence.',
  'JSON 被包在 Markdown 代码围栏中。',
  phrase('Delete the two fence lines, and any text outside them.', '请删除两行围栏以及围栏之外的文字。'),
);

export const unknownDocument = (lists: readonly string[]): Wording =>
  wording(
    `This JSON is not of a tool that t2a reads. It is one object, with lists named ${lists.map(quoted).join(', ')}.`,
    `这不是 t2a 能读取的工具所生成的 JSON。它是单个对象，含有名为 ${lists.map(quoted).join('、')} 的列表。`,
    phrase(
      'Export CSV from that tool, or give a JSON list of objects that each have a "title".',
      '请从该工具导出 CSV，或提供一个 JSON 列表，其中每个对象都有 "title"。',
    ),
  );

export const notATag = (name: string): Phrase =>
  phrase(`${quoted(name)} holds no tasks, and was left out.`, `${quoted(name)} 中没有任务，已略过。`);

/** Why records are left out, given how many there were. */
export type Omission = (count: number) => Phrase;

const omission =
  (noun: string, zh: string): Omission =>
  (count) =>
    phrase(`Left out ${counted(count, noun)}.`, `已略过 ${count} 条${zh}。`);

export const DELETED = omission('deleted record', '已删除的记录');
export const NOT_TASKS = omission('non-task record', '非任务记录');
export const TEMPLATES = omission('recurring template', '重复任务模板');
export const PULL_REQUESTS = omission('pull request', '拉取请求');
export const REPEATED_KEYS: Omission = (count) =>
  phrase(
    `Left out ${counted(count, 'item')} with the key of an earlier one.`,
    `已略过 ${count} 个与前面条目 key 相同的条目。`,
  );

export const tooDeep = (limit: number): Wording =>
  wording(
    `It is nested more than ${limit} levels deep.`,
    `嵌套超过了 ${limit} 层。`,
    phrase('Flatten it and import again.', '请减少嵌套层数后重新导入。'),
  );

export const tooManyLines = (limit: number): Wording =>
  wording(`It has more than ${limit} lines, so it must be split.`, `它超过了 ${limit} 行，需要拆分。`);

export const neverClosed = (closer: string): Wording =>
  wording(
    'The block that starts here is never closed, and hides the items below it.',
    '从这里开始的块没有结束，遮住了后面的条目。',
    phrase(`End it with a line that reads ${closer}`, `请用一行 ${closer} 结束它。`),
  );

export const unknownMark = (mark: string): Phrase =>
  phrase(`The mark [${mark}] is not known, so the task is todo.`, `无法识别标记 [${mark}]，该任务按 todo 导入。`);

export const LEFT_OUT = {
  bullets: (count: number): Phrase =>
    phrase(`Left out ${counted(count, 'list item')} with no checkbox.`, `略过了 ${count} 个没有复选框的列表项。`),
  hidden: (count: number): Phrase =>
    phrase(
      `Left out ${counted(count, 'item')} in a comment or a code block.`,
      `略过了注释或代码块中的 ${count} 个条目。`,
    ),
  prose: (count: number): Phrase =>
    phrase(`Left out ${counted(count, 'line')} of text outside any task.`, `略过了 ${count} 行不属于任何任务的文字。`),
};
