import { quoted } from '../input/wording.ts';
import { type Phrase, phrase, type Wording, wording } from '../text/phrase.ts';
import { plainLine } from '../text/plain.ts';

// Why bytes are not text, or text is not JSON.

export const line = (number: number): Phrase => phrase(`Line ${number}`, `第 ${number} 行`);

export const badEncoding = (encoding: string): Wording =>
  wording(
    `The text is damaged, or is not ${encoding.toUpperCase()}.`,
    `文本已损坏，或编码不是 ${encoding.toUpperCase()}。`,
    phrase('Save it as UTF-8.', '请另存为 UTF-8。'),
  );

const badJson = (en: string, zh: string, hint?: Phrase): Wording =>
  wording(`This is not valid JSON: ${en}.`, `不是有效的 JSON：${zh}。`, hint);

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
    `The field ${quoted(name)} is given twice in one object.`,
    `字段 ${quoted(name)} 在同一个对象中出现了两次。`,
    phrase('Keep the one that is meant.', '请只保留需要的那一个。'),
  );

export const tooDeep = (limit: number): Wording =>
  wording(`The data is nested more than ${limit} deep.`, `数据嵌套超过了 ${limit} 层。`);

export const editorFailed = (editor: string, how: string): Phrase =>
  phrase(
    `The editor "${editor}" failed (${how}). Check $VISUAL and $EDITOR.`,
    `编辑器“${editor}”运行失败（${how}），请检查 $VISUAL 和 $EDITOR。`,
  );
