import { hint, step } from '../../base/text/hint.ts';
import type { Phrase, Wording } from '../../base/text/phrase.ts';
import { idList, phrase, wording } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

export const notOnTarget = (ids: number[], target: string): Wording =>
  wording(
    `the board says that ${idList(ids)} landed, but ${plainLine(target)} lacks the commit`,
    `看板记录 ${idList(ids)} 已合入，但 ${plainLine(target)} 上没有该提交`,
    hint(
      'Pull, if it landed from another clone. If the branch was reset, {0} names the commit to merge again.',
      '如果是从其他克隆合入的，请先拉取。如果分支被重置过，可用 {0} 查到需要重新合并的提交。',
      step('task show', ids.slice(0, 1)),
    ),
  );

export const commitMissing = (ids: number[]): Wording =>
  wording(
    `this repository lacks the commit that waits to land for ${idList(ids)}`,
    `本仓库中没有 ${idList(ids)} 等待合入的提交`,
    hint(
      'Land it where it was made, or fetch its branch. If it is lost, have it done again with {0}.',
      '请在生成它的仓库中合入，或拉取它的分支。如果已丢失，可用 {0} 重做。',
      step('task move', [...ids.slice(0, 1), 'todo']),
    ),
  );

export const alreadyOnTarget = (ids: number[], target: string): Wording =>
  wording(
    `${plainLine(target)} already has the work that waits to land for ${idList(ids)}`,
    `${idList(ids)} 仍在等待合入，但其改动已在 ${plainLine(target)} 上`,
    hint('{0} records that, and cleans up.', '运行 {0} 即可记录并清理。', step('land', ids.slice(0, 10))),
  );

const removeByHand = (): Phrase =>
  phrase(
    'Keep what you need, then delete the folder, and use `git branch -D <branch>`.',
    '请先保留所需内容，再删除该文件夹，并使用 `git branch -D <分支>`。',
  );

export const ownerless = (names: string[]): Wording =>
  wording(
    `no task on this board owns ${fileList(names)}`,
    `${fileList(names)} 不属于本看板的任何任务`,
    hint(
      'A removed task, or another board, may have left them. {0}',
      '它们可能来自已删除的任务或其他看板。{0}',
      removeByHand(),
    ),
  );

export const leftOver = (names: string[]): Wording =>
  wording(
    `left over from tasks that have landed: ${fileList(names)}`,
    `已合入的任务遗留了：${fileList(names)}`,
    hint('They may hold changes that did not land. {0}', '其中可能有未合入的改动。{0}', removeByHand()),
  );

export const setAside = (refs: string[]): Wording =>
  wording(
    `work was set aside in ${fileList(refs)}`,
    `有改动被另存在 ${fileList(refs)}`,
    phrase(
      'Read it with `git show <ref>`. t2a never deletes it: `git update-ref -d <ref>` does.',
      '可用 `git show <引用>` 查看。t2a 不会删除它；如需删除，请用 `git update-ref -d <引用>`。',
    ),
  );
