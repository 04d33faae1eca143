/** What goes wrong in choosing, naming or removing a project. */
import { didYouMean, quoted } from '../input/wording.ts';
import { counted, phrase, type Wording, wording } from '../text/phrase.ts';
import { shellWord } from '../text/plain.ts';

export const noSuchProject = (name: string, guess?: string): Wording =>
  wording(
    phrase(`There is no project ${quoted(name)}.`, `没有项目 ${quoted(name)}。`),
    guess
      ? didYouMean(guess)
      : phrase('List the projects with `t2a project list`.', '可用 `t2a project list` 列出项目。'),
  );

export const WHICH_PROJECT = wording(
  phrase('There are several projects, and none is the default.', '存在多个项目，但没有默认项目。'),
  phrase(
    'Give --project <name>, or choose a default with `t2a project use <name>`.',
    '请提供 --project <名称>，或用 `t2a project use <名称>` 设置默认项目。',
  ),
);

export const projectExists = (name: string): Wording =>
  wording(
    phrase(`There is already a project ${quoted(name)}.`, `项目 ${quoted(name)} 已存在。`),
    phrase(
      `Work in it with \`t2a project use ${shellWord(name)}\`, or choose another name.`,
      `可用 \`t2a project use ${shellWord(name)}\` 切换过去，或换一个名称。`,
    ),
  );

export const confirmProject = (name: string, tasks: number): Wording =>
  wording(
    phrase(
      `Removing the project ${quoted(name)} and its ${counted(tasks, 'task')} needs --yes.`,
      `删除项目 ${quoted(name)} 及其 ${tasks} 个任务需要加上 --yes。`,
    ),
    phrase(
      `See what it holds with \`t2a task list --project ${shellWord(name)}\`.`,
      `可用 \`t2a task list --project ${shellWord(name)}\` 查看其中的任务。`,
    ),
  );
