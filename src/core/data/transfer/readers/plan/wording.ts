/** How a plan was read, and what in it was not understood. */
import { quoted } from '../../../../base/input/wording.ts';
import { counted, type Phrase, phrase, type Wording, wording } from '../../../../base/text/phrase.ts';

export const NO_TASKS = wording(
  'No tasks were found outside code blocks and comments.',
  '在代码块和注释之外没有找到任务。',
  phrase(
    'Give each task a heading such as "## Task 1: …", or a "- [ ]" line.',
    '请为每个任务写一个 "## 任务 1：…" 这样的标题，或一行 "- [ ]"。',
  ),
);

export const NO_STORIES = wording('There are no stories in "userStories".', '"userStories" 中没有任何故事。');

export const PASSES_IS_NOT_BOOLEAN = wording('"passes" must be true or false.', '"passes" 必须是 true 或 false。');

export const notARank = (value: string): Phrase =>
  phrase(
    `The priority ${quoted(value)} is not a number, so this story comes after those that have one.`,
    `优先级 ${quoted(value)} 不是数字，因此该故事排在有数字的故事之后。`,
  );

export const READ_AS = {
  sections: phrase(
    'Read as a plan: each section is a task, with its checkboxes as its checklist. For a task per checkbox, use --format markdown.',
    '已按计划读取：每一节是一个任务，其中的复选框是它的清单。若要每个复选框一个任务，请用 --format markdown。',
  ),
  items: phrase(
    'Read as a plan: its items are tasks, in order. For a plain checklist with no order, use --format markdown.',
    '已按计划读取：各条目是按顺序执行的任务。若要没有顺序的普通清单，请用 --format markdown。',
  ),
};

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

export const keptAsText = (titles: string[]): Phrase =>
  phrase(
    `Kept as the epic's text, being about the plan: ${titles.map(quoted).join(', ')}. To make one a task, title it with what to do.`,
    `以下各节是对计划的说明，已保留为史诗的文字：${titles.map(quoted).join('、')}。若要使其成为任务，请把标题改成要做的事。`,
  );

export const HEADING_IN_CODE = phrase(
  'This heading is in a code block or a comment, so it is not a task. If it should be, close the block above it.',
  '此标题位于代码块或注释中，因此不是任务。若它应是任务，请先结束上面的块。',
);

export const tooManyEdges = (limit: number): Wording =>
  wording(`The plan states more than ${limit} dependencies.`, `计划写明的依赖超过了 ${limit} 条。`);
