import { hint, step } from '../../base/text/hint.ts';
import { idList, type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

/** The invariants of a board, each worded as the fault that breaks it. */
export const FAULTS = {
  file: phrase('SQLite finds the file damaged', 'SQLite 发现文件已损坏'),
  references: phrase('rows refer to a task or project that is gone', '有记录指向不存在的任务或项目'),
  holder: phrase('a holder and its claim disagree', '持有者与认领记录不一致'),
  claims: phrase('a claim is running on a task that it does not hold', '有认领仍在生效，但并未持有其任务'),
  waiting: phrase('the count of unfinished prerequisites is wrong', '未完成前置任务的计数有误'),
  deferral: phrase(
    "a task's deferral disagrees with its own date and its parent's",
    '任务的推迟时间与其自身及父任务的日期不一致',
  ),
  children: phrase('the counts that parents and children keep of each other are wrong', '父子任务之间的计数有误'),
  parent: phrase("a task's parent is gone, or is in another project", '有任务的父任务不存在，或在其他项目中'),
  nesting: phrase('tasks are nested too deep', '任务嵌套过深'),
  epic: phrase("an epic's status disagrees with its children", '史诗的状态与其子任务不一致'),
  counts: phrase("a project's tallies are wrong", '项目的任务计数有误'),
  landing: phrase("a task's landing state and its commits disagree", '任务的合入状态与其提交不一致'),
  pending: phrase('work counts as both handed in and sent back', '有改动同时被记为已交付和已退回'),
  held: phrase('a landing is held for a task that does not wait to land', '并未等待合入的任务被记为暂缓合入'),
  cycle: phrase('tasks wait on each other in a cycle', '任务之间存在循环依赖'),
};

export const confirmRestore = (path: string, file: string): Wording =>
  wording(
    `This replaces every project in ${path} with the contents of ${file}, and needs --yes.`,
    `此操作会用 ${file} 的内容替换 ${path} 中的所有项目，需要加上 --yes。`,
    hint('Check the backup first: {0}', '请先检查该备份：{0}', step('doctor', [], { db: file })),
  );

export const restoreFromItself = (file: string): Wording =>
  wording(
    `${file} is the database itself.`,
    `${file} 就是当前数据库本身。`,
    phrase('Name a backup instead.', '请指定一个备份文件。'),
  );

export const unsoundSource = (file: string, fault: Phrase): Wording =>
  wording(
    `Cannot restore ${file}: ${fault.en}. Nothing was changed.`,
    `无法恢复 ${file}：${fault.zh}。未做任何更改。`,
    phrase('Choose another backup.', '请换一个备份。'),
  );

// Where the board and git disagree.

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
    'Keep what you need, then use `git worktree remove <folder>` and `git branch -D <branch>`.',
    '请先保留所需内容，再使用 `git worktree remove <文件夹>` 和 `git branch -D <分支>`。',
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
