import { counted, type Phrase, phrase, type Wording, wording } from '../../../../base/text/phrase.ts';

const MEND = phrase('Correct the file and import again.', '请修正该文件后重新导入。');

export const brokenYaml = (cause: string): Wording =>
  wording(
    `This is not valid YAML: ${cause}`,
    `这不是有效的 YAML：${cause}`,
    phrase(
      'Check the indentation, and put quotes around a value that holds ": " or starts with a symbol.',
      '请检查缩进；含有“: ”或以符号开头的值要加引号。',
    ),
  );

export const NOT_FIELDS = wording('Expected lines of the form `name: value`.', '这里应为 `名称: 值` 形式的行。', MEND);

export const repeatedField = (name: string): Wording =>
  wording(`The field "${name}" is given twice.`, `字段“${name}”出现了两次。`, MEND);

export const unknownAlias = (name: string): Wording =>
  wording(`The YAML alias *${name} refers to nothing.`, `YAML 别名 *${name} 没有对应的锚点。`, MEND);

export const ALIAS_BOMB = wording(
  'Its YAML aliases expand to far more text than the file holds.',
  '其中的 YAML 别名展开后远大于文件本身。',
  phrase('Write the values out in place of the aliases.', '请直接写出各个值，不要使用别名。'),
);

export const yamlTooLong = (limit: number): Wording =>
  wording(
    `Its YAML is longer than ${limit} characters.`,
    `其中的 YAML 超过了 ${limit} 个字符。`,
    phrase('Move long text below the front matter.', '请把长文本移到文件头之后。'),
  );

export const OPEN_FRONT_MATTER = wording(
  'The front matter is never closed.',
  '文件头没有结束。',
  phrase('Add a line that reads --- after its last field.', '请在最后一个字段之后加一行 ---。'),
);

export const unknownStatus = (value: string, status: string): Phrase =>
  phrase(
    `The status "${value}" is not known, so the task is ${status}.`,
    `无法识别状态“${value}”，该任务按 ${status} 导入。`,
  );

export const unknownPriority = (value: string): Phrase =>
  phrase(`The priority "${value}" is not known, so it is normal.`, `无法识别优先级“${value}”，按 normal 导入。`);

export const unreadable = (field: string, value: string): Phrase =>
  phrase(
    `Could not read "${value}" as ${field}, so it is kept as text.`,
    `无法把“${value}”读作 ${field}，已按文字保留。`,
  );

export const ambiguousReference = (reference: string, chosen: string): Phrase =>
  phrase(
    `Several tasks have the id ${reference}; it was taken to mean ${chosen}.`,
    `有多个任务的 ID 是 ${reference}，这里按 ${chosen} 处理。`,
  );

export const noFrontMatter = (count: number): Phrase =>
  phrase(
    `Left out ${counted(count, 'file')} with no front matter to name a task.`,
    `略过了 ${count} 个没有任务文件头的文件。`,
  );

export const outsideTaskFolders = (count: number): Phrase =>
  phrase(
    `Left out ${counted(count, 'file')} outside the task folders, such as documents and decisions.`,
    `略过了任务目录之外的 ${count} 个文件（如文档、决策记录）。`,
  );
