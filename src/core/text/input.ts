/** What is wrong with a value that a caller gave. Fields go by the names that the caller typed. */
import { type Phrase, phrase, type Wording, wording } from './phrase.ts';
import { plainLine } from './plain.ts';

/** A caller's value, safe and short enough to repeat in a message. */
export const quoted = (value: string): string => `"${plainLine(value, 60)}"`;

export const didYouMean = (word: string): Phrase => phrase(`Did you mean \`${word}\`?`, `你是想输入 \`${word}\` 吗？`);

export const badTaskRef = (text: string): Wording =>
  wording(
    phrase(
      `${quoted(text)} does not name a task. Give its id (12 or #12) or its code (T-7K2M9Q).`,
      `${quoted(text)} 不是有效的任务标识。请提供编号（12 或 #12）或代码（T-7K2M9Q）。`,
    ),
    phrase('Find it with `t2a task search <words>`.', '可用 `t2a task search <关键词>` 查找。'),
  );

export const badChoice = (field: string, value: string, choices: readonly string[], guess?: string): Wording =>
  wording(
    phrase(
      `${quoted(value)} is not a valid ${field}. Choose from: ${choices.join(', ')}.`,
      `${quoted(value)} 不是有效的 ${field}。可选值：${choices.join('、')}。`,
    ),
    guess ? didYouMean(guess) : undefined,
  );

/** The fields that a person types into. Any other is a flag or a JSON key, and keeps its name. */
const FIELDS_ZH: Record<string, string> = {
  title: '标题',
  content: '内容',
  label: '标签',
  assignee: '负责人',
  reason: '原因',
  answer: '答复',
  'log line': '日志内容',
  'search text': '搜索词',
};
const fieldZh = (field: string): string => FIELDS_ZH[field] ?? `${field} `;

export const empty = (field: string): Wording =>
  wording(phrase(`The ${field} is missing or empty.`, `${fieldZh(field)}缺失或为空。`));

export const notOneLine = (field: string): Wording =>
  wording(
    phrase(`The ${field} must be one line.`, `${fieldZh(field)}只能有一行。`),
    field === 'title' ? phrase('Put the rest in the content.', '请将其余文字放入内容（content）中。') : undefined,
  );

export const tooLong = (field: string, limit: number): Wording =>
  wording(
    phrase(`The ${field} is longer than ${limit} characters.`, `${fieldZh(field)}超过了 ${limit} 个字符。`),
    phrase('Shorten it.', '请将其缩短。'),
  );

export const tooBig = (field: string, bytes: number): Wording =>
  wording(
    phrase(`The ${field} is larger than ${bytes / 2 ** 20} MiB.`, `${fieldZh(field)}超过了 ${bytes / 2 ** 20} MiB。`),
    phrase('Split it, or keep it in a file and give the path.', '请拆分，或将其存入文件并给出路径。'),
  );

export const badWhole = (field: string, text: string, least: number): Wording =>
  wording(
    phrase(
      `The ${field} must be a whole number from ${least} up, not ${quoted(text)}.`,
      `${field} 必须是不小于 ${least} 的整数，而不是 ${quoted(text)}。`,
    ),
  );

export const badDuration = (field: string, text: string): Wording =>
  wording(
    phrase(
      `${quoted(text)} is not a valid ${field}. Give a length with its unit, such as 90s, 30m, 1h30m or 2d.`,
      `${quoted(text)} 不是有效的 ${field}。请给出带单位的时长，例如 90s、30m、1h30m 或 2d。`,
    ),
    /^\d{1,3}$/.test(text) ? didYouMean(`${text}m`) : undefined,
  );

export const LEASE_RANGE = wording(
  phrase('A lease lasts from 1 ms to 365 days.', '租约时长须在 1 毫秒到 365 天之间。'),
  phrase('For a claim that never lapses, give the lease `none`.', '如需永不过期的认领，请将租约设为 `none`。'),
);

export const NOTHING_TO_UPDATE = wording(
  phrase('Nothing to change: no field was given.', '没有要修改的内容：未提供任何字段。'),
  phrase('See `t2a help task update` for the fields.', '可用字段见 `t2a help task update`。'),
);

export const NOTHING_TO_SET = wording(
  phrase('Nothing to change: give --desc or --review.', '没有要修改的内容：请提供 --desc 或 --review。'),
);

export const NOWHERE_TO_MOVE = wording(
  phrase(
    'Say where it goes: a status, or one of --top, --before and --after.',
    '请指明目标：一个状态，或 --top、--before、--after 之一。',
  ),
);

export const notTogether = (names: readonly string[]): Wording =>
  wording(phrase(`Give only one of ${names.join(', ')}.`, `${names.join('、')} 只能提供其中一个。`));

export const otherProject = (id: number, other: number): Wording =>
  wording(
    phrase(
      `#${id} cannot be placed beside ${id === other ? 'itself' : `#${other}, which is in another project`}.`,
      `#${id} 不能排在${id === other ? '它自己' : `另一个项目的 #${other} `}旁边。`,
    ),
  );

export const notClaimable = (status: string): Wording =>
  wording(
    phrase(
      `Tasks in ${status} cannot be claimed. Choose from: idea, todo, doing, blocked, review.`,
      `状态为 ${status} 的任务不能认领。可选值：idea、todo、doing、blocked、review。`,
    ),
  );

export const badFileName = (name: string): Wording =>
  wording(
    phrase(`${quoted(name)} is a path, not a file name.`, `${quoted(name)} 是路径，而不是文件名。`),
    phrase('Give the folder with --out.', '请用 --out 指定文件夹。'),
  );

export const line = (number: number): Phrase => phrase(`Line ${number}`, `第 ${number} 行`);

export const item = (number: number, name: unknown): Phrase => {
  const named = typeof name === 'string' && name ? ` (${quoted(name)})` : '';
  return phrase(`Item ${number}${named}`, `第 ${number} 项${named}`);
};

const badJson = (en: string, zh: string, hint?: Phrase): Wording =>
  wording(phrase(`This is not valid JSON: ${en}.`, `不是有效的 JSON：${zh}。`), hint);

export const unexpectedInJson = (text: string): Wording =>
  badJson(
    `\`${plainLine(text, 24)}\` is out of place`,
    `此处不应出现 \`${plainLine(text, 24)}\``,
    phrase(
      'Look for a missing or extra comma, a comment, or quotes other than ".',
      '请检查是否缺少或多出逗号、含有注释，或使用了 " 以外的引号。',
    ),
  );

export const JSON_CUT_SHORT = badJson('it stops before its closing quote or bracket', '缺少结尾的引号或括号');

export const JSON_OPEN_STRING = badJson(
  'a string has a line break or control character in it',
  '字符串中含有换行或控制字符',
  phrase('Close the quote, or write the character as \\n or \\t.', '请补上引号，或将该字符写作 \\n、\\t。'),
);

export const JSON_BAD_ESCAPE = badJson(
  'a backslash starts no known escape',
  '反斜杠后不是有效的转义',
  phrase('Write a backslash as \\\\.', '反斜杠请写作 \\\\。'),
);

export const MERGE_CONFLICT = badJson(
  'a merge conflict is marked here',
  '此处有合并冲突标记',
  phrase('Resolve the conflict first.', '请先解决冲突。'),
);

export const repeatedField = (name: string): Wording =>
  wording(
    phrase(
      `The field ${quoted(name)} is given twice in one object.`,
      `字段 ${quoted(name)} 在同一个对象中出现了两次。`,
    ),
    phrase('Keep the one that is meant.', '请只保留需要的那一个。'),
  );

export const BAD_ENCODING = wording(
  phrase('The text is damaged, or is not UTF-8, UTF-16 or GB18030.', '文本已损坏，或编码不是 UTF-8、UTF-16、GB18030。'),
  phrase('Save it as UTF-8.', '请另存为 UTF-8。'),
);

export const tooDeep = (limit: number): Wording =>
  wording(phrase(`The data is nested more than ${limit} deep.`, `数据嵌套超过了 ${limit} 层。`));

export const tooManyTasks = (limit: number): Wording =>
  wording(
    phrase(`There are more than ${limit} tasks in it.`, `其中的任务超过了 ${limit} 个。`),
    phrase('Split it into parts.', '请分批处理。'),
  );

export const EMPTY_BATCH = wording(
  phrase('The batch is empty: nothing came on stdin.', '批量输入为空：标准输入中没有内容。'),
  phrase(
    `Try: echo '[{"title":"First"}]' | t2a task add --batch`,
    `示例：echo '[{"title":"第一项"}]' | t2a task add --batch`,
  ),
);

export const NOT_AN_ITEM = wording(
  phrase('Each task must be an object, such as {"title": "…"}.', '每个任务都必须是对象，例如 {"title": "…"}。'),
);

export const unknownField = (name: string, known: readonly string[], guess?: string): Wording =>
  wording(
    phrase(
      `There is no field ${quoted(name)}. The fields are: ${known.join(', ')}.`,
      `没有字段 ${quoted(name)}。可用字段：${known.join('、')}。`,
    ),
    guess ? didYouMean(guess) : undefined,
  );

export const notText = (field: string): Wording =>
  wording(phrase(`"${field}" must be a string.`, `"${field}" 必须是字符串。`));

export const notAList = (field: string): Wording =>
  wording(phrase(`"${field}" must be a list of strings.`, `"${field}" 必须是字符串列表。`));

export const repeatedRef = (ref: string): Wording =>
  wording(phrase(`${quoted(ref)} already names another item.`, `${quoted(ref)} 已用于标识另一项。`));

export const unknownRef = (ref: string, guess?: string): Wording =>
  wording(
    phrase(
      `It depends on ${quoted(ref)}, which is no item's ref or key. An existing task is written "#12".`,
      `它依赖 ${quoted(ref)}，但没有任何一项的 ref 或 key 与之相符。已有任务请写作 "#12"。`,
    ),
    guess ? didYouMean(guess) : undefined,
  );
