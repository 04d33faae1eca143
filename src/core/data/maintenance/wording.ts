import { hint, step } from '../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../base/text/phrase.ts';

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
