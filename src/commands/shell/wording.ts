import {
  type ErrorCode,
  type Hint,
  hint,
  inputWording,
  type Phrase,
  phrase,
  plainLine,
  step,
  type Wording,
  wording,
} from '../../core/index.ts';

// Mistakes on the command line.

const { didYouMean, quoted } = inputWording;

const seeHelp = (path: string): Hint => hint('See {0}.', '参见 {0}。', step('help', path ? path.split(' ') : []));

export const unknownCommand = (group: string, word: string, choices: string[], meant: string | undefined): Wording =>
  wording(
    `${quoted(word)} is not a ${group || 't2a'} command. Choose from: ${choices.join(', ')}.`,
    `${quoted(word)} 不是 ${group || 't2a'} 的命令。可用命令：${choices.join('、')}。`,
    meant ? hint('Did you mean {0}?', '你是想输入 {0} 吗？', step(meant)) : seeHelp(group),
  );

export const needsAction = (group: string, choices: string[]): Wording =>
  wording(
    `\`t2a ${group}\` needs one of: ${choices.join(', ')}.`,
    `\`t2a ${group}\` 后需要跟以下之一：${choices.join('、')}。`,
    seeHelp(group),
  );

export const flagBeforeCommand = (flag: string, group: string): Wording =>
  wording(`Name the command before ${quoted(flag)}.`, `请先写出命令，再写 ${quoted(flag)}。`, seeHelp(group));

export const unknownFlag = (flag: string, path: string, flags: string[], guess: string | undefined): Wording =>
  wording(
    `\`t2a ${path}\` has no flag ${plainLine(flag, 60)}. It takes: ${flags.join(', ')}.`,
    `\`t2a ${path}\` 没有 ${plainLine(flag, 60)} 选项。可用选项：${flags.join('、')}。`,
    guess ? didYouMean(guess) : seeHelp(path),
  );

export const needsValue = (flag: string): Wording =>
  wording(
    `${flag} needs a value.`,
    `${flag} 需要一个值。`,
    phrase(
      `Write ${flag} <value>, or ${flag}=<value> if it looks like a flag.`,
      `请写作 ${flag} <值>；若值形似选项，请写作 ${flag}=<值>。`,
    ),
  );

export const takesNoValue = (flag: string): Wording =>
  wording(`${flag} takes no value: give it alone, or leave it out.`, `${flag} 不接受值：请单独使用，或将其省略。`);

export const missingArgument = (name: string, synopsis: string, path: string): Wording =>
  wording(`The ${name} is missing. Usage: ${synopsis}`, `缺少 ${name}。用法：${synopsis}`, seeHelp(path));

export const surplusArgument = (word: string, synopsis: string, path: string): Wording =>
  wording(
    `${quoted(word)} is one argument too many. Usage: ${synopsis}`,
    `多余的参数 ${quoted(word)}。用法：${synopsis}`,
    hint('Quote text that has spaces. {0}', '含空格的文本请加引号。{0}', seeHelp(path)),
  );

export const unparsable = (cause: string, path: string): Wording =>
  wording(`Cannot read the arguments: ${plainLine(cause)}`, `无法解析参数：${plainLine(cause)}`, seeHelp(path));

export const BATCH_TAKES_STDIN = wording(
  'With --batch, every field comes from stdin: give no title and no other field.',
  '使用 --batch 时，所有字段都来自标准输入：请勿再提供标题或其他字段。',
  seeHelp('task add'),
);

export const ONE_PREREQUISITE = wording(
  'Give exactly one prerequisite, as --on <id>.',
  '请用 --on <编号> 指定一个（且仅一个）前置任务。',
  seeHelp('task dep rm'),
);

export const NO_PREREQUISITE = wording(
  'Say what it waits on, as --on 3 or --on 3,5,8-12.',
  '请用 --on 3 或 --on 3,5,8-12 指定前置任务。',
  seeHelp('task dep add'),
);

export const ONE_FILTER = wording(
  'Give --where once, with all of its terms in one pair of quotes.',
  '--where 只能给一次，请把所有条件写在同一对引号中。',
);

export const ASSIGN_FORMS = wording(
  'Give task ids, or --where, or both --from and --to.',
  '请提供任务编号，或 --where，或同时提供 --from 和 --to。',
  seeHelp('task assign'),
);

// What each exit code and error code means, as `t2a agent --json` gives it.

export const EXIT_MEANINGS: Record<number, string> = {
  0: 'Success.',
  1: 'The command could not be carried out: read error.code.',
  2: 'Nothing to claim, or a wait timed out.',
  3: 'The task is not yours: stop work on it.',
  4: 'The command is wrong: correct it.',
  5: 'A destructive command needs --yes.',
};

export const ERROR_MEANINGS: Record<ErrorCode, string> = {
  NOT_FOUND: 'The task, project, dependency, checklist item or file does not exist.',
  INVALID_STATUS: "The verb does not apply in the task's status; details.status gives it.",
  DEP_NOT_READY: 'A prerequisite is unfinished; details.pending lists them.',
  INVALID_DEP: 'The dependency would close a cycle; details.cycle lists it.',
  EXISTS: 'The project or dependency exists, or the output file must not be replaced.',
  UNREAD: 'The task has a message that you had not seen; details.messages has it. Act on it, then repeat the call.',
  NOT_ALLOWED: "A runner's agent may act on its own task only; details.own_task names it.",
  BUSY: 'The database stayed locked. Nothing was written: repeat the command.',
  STORAGE: 'The database or a config file cannot be used; details.path names it.',
  UNHEALTHY: '`doctor` found a fault; details.checks lists every check.',
  REMOTE: 'ssh failed. The message says whether the command may have run.',
  LAND_FAILED: 'Some work was returned or held instead of landing; details has which, and why',
  RUN_FAILED: '`run` left tasks blocked by failures, or gave up; details.failed lists them.',
  ERROR: 'Something unforeseen. T2A_DEBUG=1 adds the stack on stderr.',
  NO_TASK: 'Nothing to claim, or a wait timed out. After `next`, details.finished says whether any work is left.',
  CONFLICT: 'Another holds the task, your claim was lost, the revision is stale, or the work to approve is your own.',
  USAGE: 'A flag or a value is wrong.',
  UNKNOWN_RESOURCE: 'The first word is not a command.',
  UNKNOWN_ACTION: 'The second word is not a command.',
  TOO_LARGE: 'A value is past its limit; details.limit gives it.',
  CONFIRM_REQUIRED: 'A destructive command was given without --yes.',
};

export const stdinReadAs = (encoding: string): Phrase =>
  phrase(`The input was read as ${encoding}.`, `输入已按 ${encoding} 读取。`);

export const answerLost = (cause: string): Wording => ({
  message: phrase(`The answer could not be written to stdout (${cause}).`, `无法将回复写入标准输出（${cause}）。`),
  hint: hint(
    'Whatever the command changed is saved. Look at {0} before you repeat it.',
    '该命令所做的更改均已保存。重试之前请先查看 {0}。',
    step('events'),
  ),
});
