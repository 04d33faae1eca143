/** How a plan was read, and what in it was not understood. */
import { quoted } from '../../../../base/input/wording.ts';
import { counted, type Phrase, phrase, type Wording, wording } from '../../../../base/text/phrase.ts';
import type { Unit } from './shapes.ts';

export const NO_TASKS = wording(
  'No tasks were found outside code blocks and comments.',
  '在代码块和注释之外没有找到任务。',
  phrase(
    'Give each task a heading such as "## Task 1: …" or a "- [ ]" line, or have your agent read the file with t2a plan.',
    '请为每个任务写一个 "## 任务 1：…" 这样的标题或一行 "- [ ]"，或用 t2a plan 让你的智能体来读这份文件。',
  ),
);

const UNIT_NAMES: Record<Unit, [one: string, many: string, zh: string]> = {
  checkboxes: ['checkbox', 'checkboxes', '复选框'],
  headings: ['heading', 'headings', '标题'],
  table: ['table row', 'table rows', '表格行'],
  list: ['numbered item', 'numbered items', '编号条目'],
  bullets: ['bullet', 'bullets', '无序列表项'],
};

export function notCertain(file: string, readings: { unit: Unit; count: number; first: string }[]): Wording {
  const choices = readings.map(({ unit, count, first }) => {
    const [one, many, zh] = UNIT_NAMES[unit];
    return phrase(
      `--tasks ${unit} takes ${counted(count, one, many)}, starting with ${quoted(first)}.`,
      `--tasks ${unit} 取 ${count} 个${zh}，第一个是 ${quoted(first)}。`,
    );
  });
  if (readings.some(({ unit }) => unit === 'checkboxes')) {
    choices.push(
      phrase('--format markdown takes every checkbox, in no order.', '--format markdown 取所有复选框，不排顺序。'),
    );
  }
  return wording(
    `It is not certain which parts of ${file} are its tasks, so nothing was imported. ${choices.map(({ en }) => en).join(' ')}`,
    `无法确定 ${file} 的哪些部分是任务，因此没有导入任何内容。${choices.map(({ zh }) => zh).join('')}`,
    phrase(
      'Try one of these with --dry-run, or have your agent read the file with t2a plan.',
      '可加上 --dry-run 试用其中一种，或用 t2a plan 让你的智能体来读这份文件。',
    ),
  );
}

export const TASKS_NEED_MARKDOWN = wording(
  '--tasks reads a Markdown plan, so it does not go with --column or another --format.',
  '--tasks 用于读取 Markdown 计划，不能与 --column 或其他 --format 同用。',
);

export const NO_STORIES = wording('There are no stories in "userStories".', '"userStories" 中没有任何故事。');

export const PASSES_IS_NOT_BOOLEAN = wording('"passes" must be true or false.', '"passes" 必须是 true 或 false。');

export const notARank = (value: string): Phrase =>
  phrase(
    `The priority ${quoted(value)} is not a number, so this story comes after those that have one.`,
    `优先级 ${quoted(value)} 不是数字，因此该故事排在有数字的故事之后。`,
  );

export const READ_AS: Record<Unit, Phrase> = {
  headings: phrase(
    'Read as a plan: each section is a task, with its checkboxes as its checklist. For a task per checkbox, use --format markdown.',
    '已按计划读取：每一节是一个任务，其中的复选框是它的清单。若要每个复选框一个任务，请用 --format markdown。',
  ),
  checkboxes: phrase(
    'Read as a plan: its items are tasks, in order. For a plain checklist with no order, use --format markdown.',
    '已按计划读取：各条目是按顺序执行的任务。若要没有顺序的普通清单，请用 --format markdown。',
  ),
  table: phrase('Read as a plan: each row of its tables is a task.', '已按计划读取：表格的每一行是一个任务。'),
  list: phrase(
    'Read as a plan: each numbered item is a task, in order.',
    '已按计划读取：各编号条目是按顺序执行的任务。',
  ),
  bullets: phrase(
    'Read as a to-do list: each top-level bullet is a task, in no order.',
    '已按待办清单读取：每个顶层列表项是一个任务，不排顺序。',
  ),
};

export const ownNumbers = (title: string, id: number): Phrase =>
  phrase(
    `The file's numbers are not ids: ${quoted(title)} is #${id} on the board.`,
    `文件中的编号不是任务 id：${quoted(title)} 在看板上是 #${id}。`,
  );

export const readAsKanban = (lanes: string[]): Phrase =>
  phrase(
    `Read as a kanban${lanes.length ? `: ${lanes.join(', ')}` : ''}. For headings as labels, use --format markdown.`,
    `已按看板读取${lanes.length ? `：${lanes.join('，')}` : ''}。若要把标题当作标签，请用 --format markdown。`,
  );

export const READ_AS_CHECKLIST = phrase(
  'Read as a plain checklist, with no order. To have each task wait on the one before, use --format plan.',
  '已按没有顺序的普通清单读取。若要每个任务等待前一个，请用 --format plan。',
);

export const stillAChecklist = (format: string): Phrase =>
  phrase(
    `It was imported as a checklist before, so it was read as one again. For the ${format}, import it with --format ${format}.`,
    `它先前已按清单导入，因此仍按清单读取。若要按 ${format} 读取，请用 --format ${format} 导入。`,
  );

export const unstatedOrder = (count: number, areFree: boolean): Phrase =>
  areFree
    ? phrase(
        `The plan states its dependencies, so no order was added for ${counted(count, 'task')} stating none. Write "Depends on: …" to give one.`,
        `计划已写明依赖，因此没有为 ${count} 个未写依赖的任务添加顺序。可写 "依赖：…" 来指定。`,
      )
    : phrase(
        `Few tasks state their dependencies, so the other ${count} each wait on all that comes before. Write "Depends on: none" to free one.`,
        `只有少数任务写明了依赖，其余 ${count} 个各自等待其前面的所有任务。可写 "依赖：无" 来取消等待。`,
      );

export const notInPlan = (name: string): Phrase =>
  phrase(
    `${quoted(name)} is not a task of this plan, so it is kept as text and is not a dependency.`,
    `${quoted(name)} 不是本计划中的任务，只保留为文字，不会成为依赖。`,
  );

export const unreadValue = (value: string): Phrase =>
  phrase(
    `${quoted(value)} is not a clear value for this field, so it is kept as text only.`,
    `${quoted(value)} 不是此字段的明确取值，只保留为文字。`,
  );

export const headingLeftOut = (heading: string): Phrase =>
  phrase(`The heading ${quoted(heading)} is in no task.`, `标题 ${quoted(heading)} 不属于任何任务。`);

export const settingsLeftOut = (first: number, last: number): Phrase =>
  phrase(`Left out Obsidian's settings, lines ${first}-${last}.`, `略过了 Obsidian 的设置（第 ${first}-${last} 行）。`);

export const boxesInEpic = (count: number): Phrase =>
  phrase(
    `Kept ${counted(count, 'checkbox', 'checkboxes')} outside the tasks as text of an epic. Number one as the tasks are to make it a task.`,
    `任务之外的 ${count} 个复选框已保留为史诗的文字。像其他任务那样编号，即可使其成为任务。`,
  );

export const headingsInCode = (headings: string[]): Wording =>
  wording(
    `A code block inside another hides ${headings.slice(0, 5).map(quoted).join(', ')}. Give the outer block a longer fence, such as four backticks.`,
    `代码块中嵌套了代码块，遮住了 ${headings.slice(0, 5).map(quoted).join('、')}。请给外层代码块使用更长的围栏，例如四个反引号。`,
  );

export const tooManyEdges = (limit: number): Wording =>
  wording(`The plan states more than ${limit} dependencies.`, `计划写明的依赖超过了 ${limit} 条。`);
