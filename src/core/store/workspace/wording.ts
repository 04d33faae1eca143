/** Why a file that people edit, such as the config or one in a repository, was left alone. */
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { plainJson } from '../../base/text/plain.ts';

export const brokenSettings = (path: string, cause: Phrase): Wording =>
  wording(
    `Cannot use ${path}: ${cause.en}`,
    `无法使用 ${path}：${cause.zh}`,
    phrase('Correct the file in an editor; t2a has left it alone.', '请在编辑器中修正该文件；t2a 未改动它。'),
  );

export const NOT_AN_OBJECT = phrase('it must hold one JSON object.', '文件内容必须是一个 JSON 对象。');

export const mustBeText = (key: string): Phrase => phrase(`"${key}" must be text.`, `"${key}" 必须是文本。`);

export const mustMapNames = (key: string): Phrase =>
  phrase(`"${key}" must map names to names.`, `"${key}" 必须是名称到名称的映射。`);

export const OUTSIDE_CHECKOUT = phrase(
  '"db" must be a relative path that stays inside the checkout.',
  '"db" 必须是位于检出目录之内的相对路径。',
);

export const LINK_LEAVES = phrase(
  'its path must lead to a file inside the repository, and not through a broken link or one that leaves it.',
  '其路径必须指向仓库内的文件，不能经过失效的或指向仓库之外的链接。',
);
export const NOT_UTF8 = phrase('it must be saved as UTF-8.', '文件必须以 UTF-8 编码保存。');

export const RUN_MUST_BE_OBJECT = phrase(
  '"run" must be an object, such as {"check": "npm test"}.',
  '"run" 必须是对象，例如 {"check": "npm test"}。',
);

export function unknownRunSetting(key: string, near: string | undefined, names: string[]): Phrase {
  const shown = plainJson(key.slice(0, 100));
  return phrase(
    `"run" has no setting ${shown}. ${near ? `Did you mean "${near}"?` : `It may hold ${names.join(', ')}.`}`,
    `"run" 没有 ${shown} 这项设置。${near ? `是想写 "${near}" 吗？` : `可用的设置：${names.join('、')}。`}`,
  );
}

export function wrongRunSetting(name: string, kind: 'text' | 'count' | 'switch' | 'list'): Phrase {
  const { en, zh } = {
    text: phrase('text, in double quotes', '带双引号的文本'),
    count: phrase('a number', '数字'),
    switch: phrase('true or false, without quotes', '不带引号的 true 或 false'),
    list: phrase('a list of words, such as ["one", "two"]', '文本列表，例如 ["one", "two"]'),
  }[kind];
  return phrase(`"run.${name}" must be ${en}.`, `"run.${name}" 必须是${zh}。`);
}

/** Each value is shown whole and as JSON, so that no part of a line can hide. */
export const runSettingLines = (run: Record<string, unknown>): string =>
  Object.entries(run)
    .map(([name, value]) => `  ${name}: ${plainJson(value)}`)
    .join('\n');

export const notAccepted = (path: string, run: Record<string, unknown>): Wording =>
  wording(
    `${path} holds settings that you have not accepted. Their commands would run as you:\n${runSettingLines(run)}`,
    `${path} 中有你尚未接受的设置，其中的命令将以你的身份运行：\n${runSettingLines(run)}`,
    phrase(
      'If you trust them, repeat the command with --yes. You are asked again only when they change.',
      '如果信任这些设置，请加上 --yes 重新运行。只有设置变化时才会再次询问。',
    ),
  );
