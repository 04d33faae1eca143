/** Why a file that people edit, such as the config or one in a repository, was left alone. */
import { type Phrase, phrase, type Wording, wording } from '../text/phrase.ts';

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
