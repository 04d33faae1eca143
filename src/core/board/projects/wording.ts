/** What goes wrong in choosing, naming or removing a project. */

import { didYouMean, quoted } from '../../base/input/wording.ts';
import { hint, step } from '../../base/text/hint.ts';
import { counted, phrase, type Wording, wording } from '../../base/text/phrase.ts';
import { plainLine } from '../../base/text/plain.ts';

export const noSuchProject = (name: string, guess?: string): Wording =>
  wording(
    `There is no project ${quoted(name)}.`,
    `没有项目 ${quoted(name)}。`,
    guess ? didYouMean(guess) : hint('List the projects with {0}.', '可用 {0} 列出项目。', step('project list')),
  );

const NAME = phrase('<name>', '<名称>');

export const WHICH_PROJECT = wording(
  'There are several projects, and none is the default.',
  '存在多个项目，但没有默认项目。',
  hint(
    'Give {0}, or choose a default with {1}.',
    '请提供 {0}，或用 {1} 设置默认项目。',
    step('', [], { project: NAME }),
    step('project use', [NAME]),
  ),
);

export const projectExists = (name: string): Wording =>
  wording(
    `There is already a project ${quoted(name)}.`,
    `项目 ${quoted(name)} 已存在。`,
    hint(
      'Work in it with {0}, or choose another name.',
      '可用 {0} 切换过去，或换一个名称。',
      step('project use', [name]),
    ),
  );

export const confirmProject = (name: string, tasks: number): Wording =>
  wording(
    `Removing the project ${quoted(name)} and its ${counted(tasks, 'task')} needs --yes.`,
    `删除项目 ${quoted(name)} 及其 ${tasks} 个任务需要加上 --yes。`,
    hint('See what it holds with {0}.', '可用 {0} 查看其中的任务。', step('task list', [], { project: name })),
  );

export function belongsElsewhere(name: string, places: { host: string; path: string }[]): Wording {
  const list = places.map(({ host, path }) => plainLine(`${host}:${path.replace(/[/\\]\.git$/, '')}`)).join(', ');
  return wording(
    `The project ${quoted(name)} belongs to another repository: ${list}.`,
    `项目 ${quoted(name)} 属于另一个仓库：${list}。`,
    hint(
      'Run this there or, if it belongs here too, run {0} first.',
      '请在该仓库中运行；如果它也属于本仓库，请先运行 {0}。',
      step('init', [name]),
    ),
  );
}
