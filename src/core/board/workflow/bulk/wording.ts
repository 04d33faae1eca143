import { didYouMean, quoted } from '../../../base/input/wording.ts';
import { hint, step } from '../../../base/text/hint.ts';
import { counted, idList, type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';

export const WHICH_TASKS = wording(
  'Say which tasks: either ids, such as 3,5,8-12, or a filter, but not both.',
  '请指明任务：给出编号（如 3,5,8-12）或筛选条件，二者只能选一。',
);

export const backwards = (range: string, from: string, to: string): Wording =>
  wording(
    `The range ${quoted(range)} runs backwards.`,
    `范围 ${quoted(range)} 的起止颠倒了。`,
    didYouMean(`${to}-${from}`),
  );

export const acrossProjects = (range: string): Wording =>
  wording(
    `The range ${quoted(range)} starts in one project and ends in another.`,
    `范围 ${quoted(range)} 的两端不在同一个项目中。`,
    phrase('Give a range for each project, with commas between them.', '请为每个项目各给一个范围，并用逗号分隔。'),
  );

export const emptyRange = (range: string): Wording =>
  wording(`Every task in ${quoted(range)} has been removed.`, `范围 ${quoted(range)} 内的任务都已删除。`);

export const mistypedKey = (word: string, key: string): Wording =>
  wording(
    `${quoted(word)} is only a word, so leaving it out would select nearly every task.`,
    `${quoted(word)} 只是普通文字，对它取反会选中几乎所有任务。`,
    phrase(
      `Did you mean \`${key}:\`? If you meant the word, put it in quotation marks.`,
      `你是想输入 \`${key}:\` 吗？如果确实指这段文字，请给它加上引号。`,
    ),
  );

export const becauseOf = (id: number): Phrase =>
  phrase(`Nothing was changed, because #${id} was refused`, `#${id} 被拒绝，因此未做任何更改`);

export const confirm = (ids: readonly number[]): Wording => {
  const named = ids.length > 0 ? ` (${idList(ids)})` : '';
  return wording(
    `This selects ${counted(ids.length, 'task')}${named}, and needs --yes.`,
    `此操作选中了 ${ids.length} 个任务${named}，需要加上 --yes。`,
    hint('To see what would change, add {0}.', '如需查看将发生的更改，请加上 {0}。', step('', [], { 'dry-run': true })),
  );
};

export const NONE_SELECTED = phrase('No task matches, so nothing was changed.', '没有符合条件的任务，未做任何更改。');

export function changed(count: number, { dryRun, removes }: { dryRun: boolean; removes: boolean }): Phrase {
  const tasks = counted(count, 'task');
  const [verb, past, zh] = removes ? ['remove', 'Removed', '删除'] : ['change', 'Changed', '更改'];
  return dryRun
    ? phrase(`Dry run: this would ${verb} ${tasks}.`, `试运行：将${zh} ${count} 个任务。`)
    : phrase(`${past} ${tasks}.`, `已${zh} ${count} 个任务。`);
}

export const alreadySo = (ids: readonly number[]): Phrase =>
  phrase(`Already as asked: ${idList(ids)}.`, `无需更改：${idList(ids)}。`);

export const alsoChanged = (ids: readonly number[], dryRun: boolean): Phrase =>
  phrase(`It ${dryRun ? 'would also change' : 'also changed'} ${idList(ids)}.`, `连带更改：${idList(ids)}。`);
