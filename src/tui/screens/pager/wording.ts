import { type Phrase, phrase } from '../../../core/index.ts';

export const PAGER = {
  title: phrase('Output', '输出'),
  outputHint: phrase('output', '输出'),
  outputHelp: phrase("Read its command's output", '查看命令的输出'),
  following: phrase('live', '实时'),
  paused: phrase('paused', '已暂停'),
  noOutput: phrase('No output: `t2a run` has not run this task.', '没有输出：`t2a run` 尚未运行此任务。'),
  emptyOutput: phrase('The command has printed nothing.', '命令没有任何输出。'),
  earlier: (id: number): Phrase => phrase(`Earlier output: t2a task output ${id}`, `更早的输出：t2a task output ${id}`),
};
