/** What importing again left alone, and why. */
import { quoted } from '../../../base/input/wording.ts';
import { type Phrase, phrase } from '../../../base/text/phrase.ts';

const MOST_IDS = 20;

const listed = (ids: number[]): string => `#${ids.slice(0, MOST_IDS).join(', #')}${ids.length > MOST_IDS ? ' …' : ''}`;

export const leftAlone = (id: number, title: string): Phrase =>
  phrase(
    `#${id} ${quoted(title)} was started or edited on the board, so it does not follow this change in the file.`,
    `#${id} ${quoted(title)} 已在看板上开始或编辑过，因此不跟随文件中的这处更改。`,
  );

export const notThisFiles = (id: number, title: string): Phrase =>
  phrase(
    `#${id} ${quoted(title)} may belong to another file, so it is unchanged. To take it from this one, remove it and import again.`,
    `#${id} ${quoted(title)} 可能属于另一个文件，因此未作更改。若要以此文件为准，请删除它后重新导入。`,
  );

export const takenFor = (title: string, id: number): Phrase =>
  phrase(
    `${quoted(title)} was taken for a rewording of #${id}. If it is other work, add it as a task.`,
    `已将 ${quoted(title)} 视为 #${id} 的改写。若它是另一项工作，请另行添加为任务。`,
  );

export const goneButKept = (id: number, title: string): Phrase =>
  phrase(
    `#${id} ${quoted(title)} is no longer in the file. It stays, because it or a task below it was started or edited on the board.`,
    `#${id} ${quoted(title)} 已不在文件中。它或其下的任务已在看板上开始或编辑过，因此予以保留。`,
  );

export const missingFromStream = (ids: number[]): Phrase =>
  phrase(
    `Not in this input, and still on the board: ${listed(ids)}. To archive them, import the file by its path.`,
    `不在此输入中、但仍在看板上：${listed(ids)}。若要归档它们，请按路径导入该文件。`,
  );

export const stillAwaited = (id: number, waiting: number[]): Phrase =>
  phrase(
    `#${id} is archived unfinished, and holds up ${listed(waiting)} until you remove that dependency.`,
    `#${id} 未完成即已归档，在你移除该依赖之前，${listed(waiting)} 会一直等待它。`,
  );

export const sharesTasks = (id: number): Phrase =>
  phrase(
    `It shares tasks with the file that #${id} came from. Those stay that file's, and only the others were added.`,
    `它与 #${id} 所属的文件有相同的任务。那些任务仍跟随原文件，这里只添加了其余的。`,
  );

export const anotherPlan = (ids: number[]): Phrase =>
  phrase(
    `Little is left of what this file held before, so it was taken for a new plan. Still open from the old one: ${listed(ids)}.`,
    `此文件与先前的内容几乎不同，已视为一份新计划。旧计划中仍未完成的有：${listed(ids)}。`,
  );

export const resembles = (id: number): Phrase =>
  phrase(
    `It was added as a new task, but resembles #${id}. If they are the same work, remove that one.`,
    `已将它添加为新任务，但它与 #${id} 相似。若两者是同一项工作，请删除后者。`,
  );
