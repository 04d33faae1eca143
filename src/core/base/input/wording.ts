import type { Priority, Status } from '../model.ts';
import { hint, step } from '../text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../text/phrase.ts';
import { plainLine } from '../text/plain.ts';

export const STATUS_NAMES: Record<Status, Phrase> = {
  idea: phrase('Ideas', '灵感区'),
  todo: phrase('To do', '待办'),
  doing: phrase('Doing', '进行中'),
  blocked: phrase('Blocked', '阻塞'),
  review: phrase('Review', '待验收'),
  done: phrase('Done', '已完成'),
  archive: phrase('Archive', '存档'),
};

export const PRIORITY_NAMES: Record<Priority, Phrase> = {
  high: phrase('high', '高'),
  normal: phrase('normal', '普通'),
  low: phrase('low', '低'),
};

/** The word that commands take for a status, for use inside a sentence. */
export function statusWord(status: Status): Phrase {
  return phrase(status, STATUS_NAMES[status].zh);
}

// What is wrong with a value that a caller gave. Fields go by the names that the caller typed.

/** A caller's value, safe and short enough to repeat in a message. */
export const quoted = (value: string): string => `"${plainLine(value, 60)}"`;

export const didYouMean = (word: string): Phrase => phrase(`Did you mean \`${word}\`?`, `你是想输入 \`${word}\` 吗？`);

export const badTaskRef = (text: string): Wording =>
  wording(
    `${quoted(text)} does not name a task. Give its id (12 or #12) or its code (T-7K2M9Q).`,
    `${quoted(text)} 不是有效的任务标识。请提供编号（12 或 #12）或代码（T-7K2M9Q）。`,
    hint('Find it with {0}.', '可用 {0} 查找。', step('task search', [phrase('<words>', '<关键词>')])),
  );

export const severalTasks = (text: string): Wording =>
  wording(
    `${quoted(text)} names several tasks, but this takes one task.`,
    `${quoted(text)} 指的是多个任务，但这里只接受一个任务。`,
    phrase('Give one id at a time.', '请每次只给一个编号。'),
  );

export const badChoice = (field: string, value: string, choices: readonly string[], guess?: string): Wording =>
  wording(
    `${quoted(value)} is not a valid ${field}. Choose from: ${choices.join(', ')}.`,
    `${quoted(value)} 不是有效的${lastFieldZh(field)}。可选值：${choices.join('、')}。`,
    guess ? didYouMean(guess) : undefined,
  );

/**
 * The Chinese names of the fields that a person types into or that messages mention. Any other field is a flag or a
 * JSON key, and keeps its English name.
 */
const FIELDS_ZH: Record<string, string> = {
  title: '标题',
  content: '内容',
  label: '标签',
  assignee: '负责人',
  reason: '原因',
  answer: '答复',
  'log line': '日志内容',
  'search text': '搜索词',
  status: '状态',
  priority: '优先级',
  language: '语言',
  host: '宿主',
  setting: '设置项',
  'project name': '项目名',
  'event id': '事件编号',
  'set of tools': '工具集',
  'field to clear': '待清除字段',
  'value for is': '筛选值',
};
const fieldZh = (field: string): string => FIELDS_ZH[field] ?? `${field} `;
/** The field's Chinese name, for use at the end of a clause. */
const lastFieldZh = (field: string): string => FIELDS_ZH[field] ?? ` ${field}`;

export const empty = (field: string): Wording =>
  wording(`The ${field} is missing or empty.`, `${fieldZh(field)}缺失或为空。`);

export const notOneLine = (field: string): Wording =>
  wording(
    `The ${field} must be one line.`,
    `${fieldZh(field)}只能有一行。`,
    field === 'title' ? phrase('Put the rest in the content.', '请将其余文字放入内容（content）中。') : undefined,
  );

export const tooLong = (field: string, limit: number): Wording =>
  wording(
    `The ${field} is longer than ${limit} characters.`,
    `${fieldZh(field)}超过了 ${limit} 个字符。`,
    phrase('Shorten it.', '请将其缩短。'),
  );

export const tooBig = (field: string, bytes: number): Wording =>
  wording(
    `The ${field} is larger than ${bytes / 2 ** 20} MiB.`,
    `${fieldZh(field)}超过了 ${bytes / 2 ** 20} MiB。`,
    phrase('Split it, or keep it in a file and give the path.', '请拆分，或将其存入文件并给出路径。'),
  );

export const badWhole = (field: string, text: string, least: number): Wording =>
  wording(
    `The ${field} must be a whole number from ${least} up, not ${quoted(text)}.`,
    `${fieldZh(field)}必须是不小于 ${least} 的整数，而不是 ${quoted(text)}。`,
  );

export const badDuration = (field: string, text: string): Wording =>
  wording(
    `${quoted(text)} is not a valid ${field}. Give a length with its unit, such as 90s, 30m, 1h30m or 2d.`,
    `${quoted(text)} 不是有效的${lastFieldZh(field)}。请给出带单位的时长，例如 90s、30m、1h30m 或 2d。`,
    /^\d{1,3}$/.test(text) ? didYouMean(`${text}m`) : undefined,
  );

export const LEASE_RANGE = wording(
  'A lease lasts from 1 ms to 365 days.',
  '租约时长须在 1 毫秒到 365 天之间。',
  phrase('For a claim that never lapses, give the lease `none`.', '如需永不过期的认领，请将租约设为 `none`。'),
);

export const NOTHING_TO_UPDATE = wording(
  'Nothing to change: no field was given.',
  '没有要修改的内容：未提供任何字段。',
  hint('See {0} for the fields.', '可用字段见 {0}。', step('help', ['task', 'update'])),
);

export const NOTHING_TO_SET = wording(
  'Nothing to change: give --desc or --review.',
  '没有要修改的内容：请提供 --desc 或 --review。',
);

export const NOWHERE_TO_MOVE = wording(
  'Say where it goes: a status, or one of --top, --before and --after.',
  '请指明目标：一个状态，或 --top、--before、--after 之一。',
);

export const notTogether = (names: readonly string[]): Wording =>
  wording(`Give only one of ${names.join(', ')}.`, `${names.join('、')} 只能提供其中一个。`);

export const otherProject = (id: number, other: number): Wording =>
  wording(
    `#${id} cannot be placed beside ${id === other ? 'itself' : `#${other}, which is in another project`}.`,
    `#${id} 不能排在${id === other ? '它自己' : `另一个项目的 #${other} `}旁边。`,
  );

export const notClaimable = (status: string): Wording =>
  wording(
    `Tasks in ${status} cannot be claimed. Choose from: idea, todo, doing, blocked, review.`,
    `状态为 ${status} 的任务不能认领。可选值：idea、todo、doing、blocked、review。`,
  );

export const badFileName = (name: string): Wording =>
  wording(
    `${quoted(name)} is a path, not a file name.`,
    `${quoted(name)} 是路径，而不是文件名。`,
    phrase('Give the folder with --out.', '请用 --out 指定文件夹。'),
  );

export const tooManyTasks = (limit: number): Wording =>
  wording(
    `There are more than ${limit} tasks in it.`,
    `其中的任务超过了 ${limit} 个。`,
    phrase('Split it into parts.', '请分批处理。'),
  );

export const notText = (field: string): Wording => wording(`"${field}" must be a string.`, `"${field}" 必须是字符串。`);

export const notAList = (field: string): Wording =>
  wording(`"${field}" must be a list of strings.`, `"${field}" 必须是字符串列表。`);
