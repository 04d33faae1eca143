/** Why a file in a repository was left alone. */
import { phrase } from './phrase.ts';

export const LINK_LEAVES = phrase(
  'its path must lead to a file inside the repository, and not through a broken link or one that leaves it.',
  '其路径必须指向仓库内的文件，不能经过失效的或指向仓库之外的链接。',
);
export const NOT_UTF8 = phrase('it must be saved as UTF-8.', '文件必须以 UTF-8 编码保存。');
