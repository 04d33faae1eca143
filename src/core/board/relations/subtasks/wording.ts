import { statusWord } from '../../../base/input/wording.ts';
import type { Status, Task } from '../../../base/model.ts';
import { type Hint, hint, step, YOUR_TEXT } from '../../../base/text/hint.ts';
import { idList, type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';

// Why a task cannot have a parent, and what an epic cannot do.

const seeChildren = (id: number): Hint =>
  hint('See its children with {0}.', '可用 {0} 查看其子任务。', step('task show', [id]));

export const tooDeep = (limit: number): Wording =>
  wording(
    `Tasks nest at most ${limit} deep.`,
    `任务最多嵌套 ${limit} 层。`,
    phrase('Choose a parent nearer the top.', '请选择更靠上层的父任务。'),
  );

export const otherProject = (parent: number, child: number | undefined): Wording =>
  wording(
    `A child must be in the project of its parent, #${parent}.`,
    `子任务必须与其父任务 #${parent} 在同一项目中。`,
    child === undefined
      ? hint('See which project that is with {0}.', '可用 {0} 查看是哪个项目。', step('task show', [parent]))
      : hint(
          'Move the parent, which takes its children along, or give this task none: {0}.',
          '请移动父任务（子任务会随之移动），或先清除其父任务：{0}。',
          step('task update', [child], { parent: 'none' }),
        ),
  );

export const hasWorkToLand = (id: number, pr: boolean): Wording =>
  wording(
    `Task #${id} has work that has not landed, and an epic has no work of its own.`,
    `任务 #${id} 还有尚未合入的成果，而史诗没有自己的成果。`,
    hint('Land it first, with {0}.', '请先用 {0} 合入。', step('land', [id], pr ? { pr } : {})),
  );

export const notForEpic = (status: Status): Wording =>
  wording(
    `An epic cannot be in ${status}: nobody works on it.`,
    `史诗不能处于“${statusWord(status).zh}”：没有人直接处理它。`,
    phrase('Put the task in todo first.', '请先把任务放到待办。'),
  );

export const onlyGroups = ({ id }: Task): Wording =>
  wording(
    `#${id} is an epic: the work is in its children.`,
    `#${id} 是史诗：要做的工作在它的子任务里。`,
    seeChildren(id),
  );

export const epicState = ({ id, progress }: Task): Phrase =>
  progress
    ? phrase(
        `#${id} is an epic, and is done when its children are: ${progress.done}/${progress.total} so far.`,
        `#${id} 是史诗，子任务全部完成后会自动完成：目前 ${progress.done}/${progress.total}。`,
      )
    : phrase(
        `#${id} is an epic with no children: add some, or finish it yourself.`,
        `#${id} 是没有子任务的史诗：请添加子任务，或手动完成它。`,
      );

export const closesByItself = (task: Task): Wording => ({ message: epicState(task), hint: seeChildren(task.id) });

export const reopensByItself = (id: number): Wording =>
  wording(
    `#${id} is an epic whose children are all finished.`,
    `#${id} 是史诗，其子任务已全部完成。`,
    hint(
      'It reopens when a child does, or when you add one: {0}.',
      '重新打开或添加一个子任务，它就会重新打开：{0}。',
      step('task add', [YOUR_TEXT], { parent: id }),
    ),
  );

// What became of a task's children.

export const childrenLifted = (ids: readonly number[], to: number | null): Phrase =>
  to === null
    ? phrase(`Its children stay, with no parent: ${idList(ids)}.`, `其子任务保留，不再有父任务：${idList(ids)}。`)
    : phrase(`Its children are now under #${to}: ${idList(ids)}.`, `其子任务现归入 #${to}：${idList(ids)}。`);

export const childrenStayOpen = (ids: readonly number[]): Phrase =>
  phrase(
    `These subtasks stay open: ${idList(ids)}. Archive them too if they are not wanted.`,
    `以下子任务仍未结束：${idList(ids)}。如不再需要，请一并存档。`,
  );

export const childrenMoved = (id: number): Phrase =>
  phrase(`Every task below #${id} is in that project too.`, `#${id} 之下的所有任务也都在该项目中。`);

export const madeReady = (ids: readonly number[], dryRun = false): Phrase =>
  dryRun
    ? phrase(`It would make ${idList(ids)} ready.`, `${idList(ids)} 将变为可领取。`)
    : phrase(`Now ready: ${idList(ids)}.`, `现在可领取：${idList(ids)}。`);
