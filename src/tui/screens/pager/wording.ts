import { type Phrase, phrase } from '../../../core/index.ts';

export const PAGER = {
  title: phrase('Output and diff', '输出与改动'),
  output: phrase('Output', '输出'),
  diff: phrase('Diff', '改动'),
  outputHint: phrase('output', '输出'),
  diffHint: phrase('diff', '改动'),
  outputHelp: phrase("Read its command's output", '查看命令的输出'),
  diffHelp: phrase('Read the changes on its branch', '查看分支上的改动'),
  following: phrase('live', '实时'),
  paused: phrase('paused', '已暂停'),
  noOutput: phrase('No output: `t2a run` has not run this task.', '没有输出：`t2a run` 尚未运行此任务。'),
  noDiff: phrase(
    'No diff: `t2a run --worktree` has not run this task.',
    '没有改动：`t2a run --worktree` 尚未运行此任务。',
  ),
  emptyOutput: phrase('The command has printed nothing.', '命令没有任何输出。'),
  emptyDiff: phrase('Its branch has no changes of its own.', '该分支没有自己的改动。'),
  earlier: (id: number): Phrase => phrase(`Earlier output: t2a task output ${id}`, `更早的输出：t2a task output ${id}`),
};
