import {
  counted,
  type Hint,
  hint,
  type Phrase,
  phrase,
  plainLine,
  step,
  type Wording,
  wording,
} from '../../core/index.ts';

const EXAMPLES = hint(
  'Run {0}, or {1}.',
  '请运行 {0} 或 {1}。',
  step('plan', [phrase('"what you want"', '"你的目标"')]),
  step('plan', [phrase('<document>', '<文档>')]),
);

export const NO_GOAL = wording('There is nothing to plan from.', '没有可供规划的目标或文档。', EXAMPLES);

export const NEEDS_QUOTES = wording(
  'A plan is made from one goal, in quotes, or from one document.',
  '计划只能来自一个目标（请加引号）或一个文档。',
  EXAMPLES,
);

export const TWO_GOALS = wording(
  'With --goal, the argument must be a document, and there is no such file.',
  '使用 --goal 时，参数必须是文档，但找不到这个文件。',
  EXAMPLES,
);

export const noAgent = (example: string): Wording =>
  wording(
    'No agent is named or saved.',
    '没有指定智能体，也没有已保存的智能体。',
    hint(
      'Add {0}, or save one with {1}.',
      '请加上 {0}，或用 {1} 保存一个。',
      step('', [], { with: example }),
      step('init'),
    ),
  );

export const ASK_GOAL = phrase(
  'What do you want done?\nType a goal, or the path of a document.',
  '你想完成什么？\n请输入目标，或文档的路径。',
);

export const askAgent = (names: string[]): Phrase =>
  phrase(
    `Which agent is to plan it?\n${names.join(', ')} (Enter for ${names[0]})`,
    `由哪个智能体来规划？\n${names.join('、')}（回车选择 ${names[0]}）`,
  );

export const ASK_TO_ACCEPT = phrase(
  'Add these tasks to the board?\ny adds them · e opens the plan in your editor · n leaves it · or type what to change',
  '把这些任务加入看板吗？\ny 加入 · e 在编辑器中打开计划 · n 暂不加入 · 或直接输入要修改的内容',
);

export const ASK_TO_MEND = phrase(
  'The plan cannot be added as it is.\ne opens it in your editor · n leaves it · or type what to change',
  '计划目前无法加入看板。\ne 在编辑器中打开 · n 暂不加入 · 或直接输入要修改的内容',
);

export function planning(agent: string, ms: number, activity: string): Phrase {
  const seconds = Math.floor(ms / 1000);
  const rest = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}  ${activity}`;
  return phrase(`${agent} is planning  ${rest}`, `${agent} 正在规划  ${rest}`);
}

export const PLAN_STANDS = phrase('The plan is as it was.', '计划保持不变。');
export const NOT_ADDED = phrase('Nothing was added.', '未添加任何任务。');
export const NEEDS_AGREEMENT = phrase(
  'Nothing is on the board until you agree.',
  '在你同意之前，不会向看板添加任何任务。',
);

export const added = (count: number): Phrase =>
  count === 0
    ? phrase('These tasks are already on the board.', '这些任务已在看板上。')
    : phrase(`Added ${counted(count, 'task')} to the board.`, `已向看板添加 ${count} 个任务。`);

export function runNext(hasSavedAgent: boolean, project: string | undefined): Hint {
  const run = step('run', [], project === undefined ? {} : { project });
  return hasSavedAgent
    ? hint('Start the agents with {0}.', '用 {0} 让智能体开始工作。', run)
    : hint(
        'Choose the agents with {0}, and start them with {1}.',
        '先用 {0} 选择智能体，再用 {1} 让它们开始工作。',
        step('init'),
        run,
      );
}

export const importLater = (file: string, project: string | undefined): Hint =>
  hint(
    'To add the saved plan, run {0}.',
    '要加入已保存的计划，请运行 {0}。',
    step('import', [file], project === undefined ? {} : { project }),
  );

export const thenImport = (first: Hint | undefined, later: Hint): Hint =>
  first ? hint('{0}\n{1}', '{0}\n{1}', first, later) : later;

export const FIRST = phrase('first', '首先');
export const THEN = phrase('then', '然后');

export const after = (numbers: number[]): Phrase =>
  phrase(`after ${numbers.join(', ')}`, `在 ${numbers.join('、')} 之后`);

export const criteria = (count: number): Phrase => phrase(counted(count, 'criterion', 'criteria'), `${count} 条标准`);

export function lines(ranges: [number, number][]): Phrase {
  const list = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
  return phrase(`${/\D/.test(list) ? 'lines' : 'line'} ${list}`, `第 ${list} 行`);
}

export const says = (agent: string): Phrase => phrase(`${agent} says:`, `${agent} 的说明：`);

export const uncovered = (count: number, document: string): Phrase =>
  phrase(
    `No task covers ${counted(count, 'checkbox or table row', 'checkboxes or table rows')} of ${plainLine(document)}:`,
    `${plainLine(document)} 中有 ${count} 个复选框或表格行未被任何任务覆盖：`,
  );

export const alsoLines = (numbers: number[]): Phrase =>
  phrase(`… and lines ${numbers.join(', ')}`, `… 以及第 ${numbers.join('、')} 行`);

export function summary(count: number, atOnce: number): Phrase {
  if (count === 1) return phrase('1 task.', '共 1 个任务。');
  return atOnce === 1
    ? phrase(
        `${count} tasks. Only one can run at a time, since each waits on another.`,
        `共 ${count} 个任务。它们依次等待，一次只能运行一个。`,
      )
    : phrase(`${count} tasks. Up to ${atOnce} can run at once.`, `共 ${count} 个任务，最多可同时运行 ${atOnce} 个。`);
}

export const savedIn = (file: string): Phrase => phrase(`Saved in ${plainLine(file)}`, `已保存到 ${plainLine(file)}`);
