/** The invariants of a board, each worded as the fault that breaks it. */
import { phrase } from '../text/phrase.ts';

export const FAULTS = {
  file: phrase('SQLite finds the file damaged', 'SQLite 发现文件已损坏'),
  references: phrase('rows refer to a task or project that is gone', '有记录指向不存在的任务或项目'),
  holder: phrase('a holder and its claim disagree', '持有者与认领记录不一致'),
  claims: phrase('a claim is running on a task that it does not hold', '有认领仍在生效，但并未持有其任务'),
  waiting: phrase('the count of unfinished prerequisites is wrong', '未完成前置任务的计数有误'),
  counts: phrase("a project's tallies are wrong", '项目的任务计数有误'),
  cycle: phrase('tasks wait on each other in a cycle', '任务之间存在循环依赖'),
};
