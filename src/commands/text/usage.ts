/** Mistakes on the command line. */
import { inputWording, type Phrase, phrase, plainLine, type Wording, wording } from '../../core/index.ts';

const { didYouMean, quoted } = inputWording;

const seeHelp = (path: string): Phrase => {
  const command = `t2a help ${path}`.trim();
  return phrase(`See \`${command}\`.`, `参见 \`${command}\`。`);
};

export const unknownCommand = (group: string, word: string, choices: string[], meant: string | undefined): Wording =>
  wording(
    phrase(
      `${quoted(word)} is not a ${group || 't2a'} command. Choose from: ${choices.join(', ')}.`,
      `${quoted(word)} 不是 ${group || 't2a'} 的命令。可用命令：${choices.join('、')}。`,
    ),
    meant ? didYouMean(meant) : seeHelp(group),
  );

export const needsAction = (group: string, choices: string[]): Wording =>
  wording(
    phrase(
      `\`t2a ${group}\` needs one of: ${choices.join(', ')}.`,
      `\`t2a ${group}\` 后需要跟以下之一：${choices.join('、')}。`,
    ),
    seeHelp(group),
  );

export const flagBeforeCommand = (flag: string, group: string): Wording =>
  wording(phrase(`Name the command before ${quoted(flag)}.`, `请先写出命令，再写 ${quoted(flag)}。`), seeHelp(group));

export const unknownFlag = (flag: string, path: string, flags: string[], guess: string | undefined): Wording =>
  wording(
    phrase(
      `\`t2a ${path}\` has no flag ${plainLine(flag, 60)}. It takes: ${flags.join(', ')}.`,
      `\`t2a ${path}\` 没有 ${plainLine(flag, 60)} 选项。可用选项：${flags.join('、')}。`,
    ),
    guess ? didYouMean(guess) : seeHelp(path),
  );

export const needsValue = (flag: string): Wording =>
  wording(
    phrase(`${flag} needs a value.`, `${flag} 需要一个值。`),
    phrase(
      `Write ${flag} <value>, or ${flag}=<value> if it looks like a flag.`,
      `请写作 ${flag} <值>；若值形似选项，请写作 ${flag}=<值>。`,
    ),
  );

export const takesNoValue = (flag: string): Wording =>
  wording(
    phrase(`${flag} takes no value: give it alone, or leave it out.`, `${flag} 不接受值：请单独使用，或将其省略。`),
  );

export const missingArgument = (name: string, synopsis: string, path: string): Wording =>
  wording(phrase(`The ${name} is missing. Usage: ${synopsis}`, `缺少 ${name}。用法：${synopsis}`), seeHelp(path));

export const surplusArgument = (word: string, synopsis: string, path: string): Wording =>
  wording(
    phrase(
      `${quoted(word)} is one argument too many. Usage: ${synopsis}`,
      `多余的参数 ${quoted(word)}。用法：${synopsis}`,
    ),
    phrase(`Quote text that has spaces. ${seeHelp(path).en}`, `含空格的文本请加引号。${seeHelp(path).zh}`),
  );

export const unparsable = (cause: string, path: string): Wording =>
  wording(phrase(`Cannot read the arguments: ${plainLine(cause)}`, `无法解析参数：${plainLine(cause)}`), seeHelp(path));

export const BATCH_TAKES_STDIN = wording(
  phrase(
    'With --batch, every field comes from stdin: give no title and no other field.',
    '使用 --batch 时，所有字段都来自标准输入：请勿再提供标题或其他字段。',
  ),
  seeHelp('task add'),
);

export const ONE_PREREQUISITE = wording(
  phrase('Give exactly one prerequisite, as --on <id>.', '请用 --on <编号> 指定一个（且仅一个）前置任务。'),
  seeHelp('task dep add'),
);

export const ASSIGN_FORMS = wording(
  phrase(
    'Give a task id, or both --from and --to with no id.',
    '请提供任务编号，或在不带编号的情况下同时提供 --from 和 --to。',
  ),
  seeHelp('task assign'),
);
