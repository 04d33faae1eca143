import { hint, step, YOUR_TEXT } from '../../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';

export const isFolder = (name: string): Wording =>
  wording(
    `${plainLine(name)} is a folder.`,
    `${plainLine(name)} 是文件夹。`,
    hint(
      'Name one document, or say what you want: {0}.',
      '请指定一个文档，或直接说出目标：{0}。',
      step('plan', [YOUR_TEXT]),
    ),
  );

export const notText = (name: string): Wording =>
  wording(
    `${plainLine(name)} is not text.`,
    `${plainLine(name)} 不是文本文件。`,
    phrase('Save it as plain text, Markdown or CSV first.', '请先另存为纯文本、Markdown 或 CSV。'),
  );

export const isEmpty = (name: string): Wording =>
  wording(`${plainLine(name)} is empty.`, `${plainLine(name)} 是空的。`);

// A planner is sent the faults below, so each says how to mend it.

export const NO_TASKS = phrase(
  'The plan has no task. Each task needs a heading of the form "## Task 1: title", outside any code block.',
  '计划中没有任务。每个任务都需要形如 "## Task 1: 标题" 的标题行，且不能放在代码块里。',
);

export const NO_TITLE = phrase('The plan needs a first line of the form "# title".', '计划的第一行应形如 "# 标题"。');

export const NUMBER_TWICE = phrase(
  'Two tasks have the same number. Give each its own.',
  '有两个任务的编号相同，请给每个任务单独的编号。',
);

export const FENCE_LEFT_OPEN = phrase('A code block is never closed.', '有一个代码块没有闭合。');

export const BOXES_IN_OPENING = phrase(
  'There are checkboxes above the first task, where nobody would do them. Move them into a task.',
  '第一个任务之前有复选框，没有人会去完成它们。请移到任务中。',
);

export const strayHeading = (line: string): Phrase =>
  phrase(
    `"${plainLine(line, 80)}" is not of the form "## Task N: title". Make it a task, or move its text above the first task.`,
    `"${plainLine(line, 80)}" 不符合 "## Task N: 标题" 的形式。请改成任务，或把它的内容移到第一个任务之前。`,
  );

export const badSource = (number: number | undefined, line: string, count: number): Phrase =>
  phrase(
    `${number === undefined ? 'The opening' : `Task ${number}`} has "${plainLine(line, 80)}", but the document has lines 1-${count}. Give only ranges of those, as in "Source: 12-40, 55".`,
    `${number === undefined ? '开头' : `Task ${number} `}写着 "${plainLine(line, 80)}"，但文档只有第 1-${count} 行。请只写其中的行范围，如 "Source: 12-40, 55"。`,
  );

export const noSource = (number: number): Phrase =>
  phrase(
    `Task ${number} needs a line such as "Source: 12-40", or "Source: none" if the document does not mention it.`,
    `Task ${number} 需要一行 "Source: 12-40"；如果文档没有提到它，则写 "Source: none"。`,
  );

export const badDependsOn = (number: number): Phrase =>
  phrase(
    `Task ${number} needs one line that is "Depends on: none", or only lists tasks, as in "Depends on: Task 1, Task 3".`,
    `Task ${number} 需要一行 "Depends on: none"，或只列出任务，如 "Depends on: Task 1, Task 3"。`,
  );

export const noSuchTask = (number: number, named: number): Phrase =>
  phrase(
    `Task ${number} depends on Task ${named}, which the plan does not have.`,
    `Task ${number} 依赖 Task ${named}，但计划中没有这个任务。`,
  );

export const cycle = (numbers: number[]): Phrase => {
  const trail = numbers.map((number) => `Task ${number}`).join(' → ');
  return phrase(
    `These tasks wait on each other in a cycle, so none could start: ${trail}.`,
    `这些任务循环等待，因此都无法开始：${trail}。`,
  );
};

export const noCriteria = (number: number): Phrase =>
  phrase(
    `Task ${number} has no criteria. Give it at least one line of the form "- [ ] …".`,
    `Task ${number} 没有验收标准。请至少写一行 "- [ ] …"。`,
  );

export const tickedCriteria = (number: number): Phrase =>
  phrase(
    `Task ${number} has a ticked criterion. Leave out what is already done.`,
    `Task ${number} 有已勾选的标准。已完成的内容请不要写入计划。`,
  );

export const reopens = (number: number, item: string): Phrase =>
  phrase(
    `Task ${number} would reopen "${plainLine(item, 80)}", which is ticked in the document. Drop the task, or keep its Source and its criteria to what is still open.`,
    `Task ${number} 会重新打开文档中已勾选的 "${plainLine(item, 80)}"。请删掉该任务，或让它的 Source 和验收标准只包含未完成的内容。`,
  );

export const tooLong = (number: number): Phrase =>
  phrase(`Task ${number} is too long for one task. Split it.`, `Task ${number} 过长，请拆分。`);

export const otherTasks = (sections: number, read: number): Phrase =>
  phrase(
    `The plan has ${sections} "## Task" sections, but would be imported as ${read} tasks. Use no other headings, and do not start a criterion with "Task" or a number.`,
    `计划有 ${sections} 个 "## Task" 小节，导入后却是 ${read} 个任务。请不要使用其他标题，验收标准也不要以 "Task" 或编号开头。`,
  );

export const otherStatus = (number: number, status: string): Phrase =>
  phrase(
    `Task ${number} would be imported as "${status}". Take whatever reads as a status out of its title and its text.`,
    `Task ${number} 导入后的状态会是 "${status}"。请去掉标题和正文中会被当作状态的内容。`,
  );

export const otherOrder = (number: number): Phrase =>
  phrase(
    `Task ${number} names prerequisites outside its "Depends on:" line. Name them only there.`,
    `Task ${number} 在 "Depends on:" 行之外还写了前置任务。请只写在该行。`,
  );
