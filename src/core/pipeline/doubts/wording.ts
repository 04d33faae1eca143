import { counted, type Phrase, phrase } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

const LOSSES = {
  cases: (count: number): Phrase => phrase(counted(count, 'fewer test case'), `测试用例少了 ${count} 个`),
  assertions: (count: number): Phrase => phrase(counted(count, 'fewer assertion'), `断言少了 ${count} 个`),
  loosened: (count: number): Phrase => phrase(counted(count, 'loosened assertion'), `有 ${count} 个断言被放宽`),
  skips: (count: number): Phrase =>
    phrase(
      `${counted(count, 'new place')} where tests are skipped, cut short or cannot fail`,
      `新增 ${count} 处跳过测试、提前结束测试或使其无法失败的写法`,
    ),
};

export type Loss = [what: keyof typeof LOSSES, count: number];

export function fewerTests(losses: Loss[]): Phrase {
  const parts = losses.map(([what, count]) => LOSSES[what](count));
  return phrase(
    `The work has ${new Intl.ListFormat('en').format(parts.map(({ en }) => en))}.`,
    `改动后${parts.map(({ zh }) => zh).join('，')}。`,
  );
}

export const rewritesAssertions = (count: number): Phrase =>
  phrase(
    `The work changes no source, but rewrites ${counted(count, 'assertion')}, which may now prove less.`,
    `改动没有涉及源代码，却改写了 ${count} 个断言，它们可能不如原来严格。`,
  );

export const CHECK_CHANGED = phrase(
  'The work changes how it is checked: a script that the check runs, or the settings of the tests, CI, hooks or t2a.',
  '改动修改了检查本身：检查所运行的脚本，或测试、CI、钩子、t2a 的设置。',
);

export const ASKS_IF_TESTED = phrase(
  'The code now asks whether a test is running, so the check may not see what users get.',
  '代码现在会判断是否正在运行测试，检查看到的行为可能与用户得到的不同。',
);

export const SPECIAL_CASE = phrase(
  'The code now has a fixed answer for what a test asks, so it may be right for that test only.',
  '代码现在对测试所问的内容给出固定答案，可能只对该测试正确。',
);

export const PLACEHOLDER = phrase(
  'The work adds a placeholder, or a comment which says that the real code is still to be written.',
  '改动中加入了占位代码，或注释表明真正的实现还没有写。',
);

export const addsSecret = (names: string[]): Phrase =>
  phrase(
    `The work adds what looks like a secret (${fileList(names)}).`,
    `改动中加入了疑似机密的内容（${fileList(names)}）。`,
  );

export const UNDOES = phrase(
  'While settling a conflict, the work took out a change that the other side had made.',
  '解决冲突时，改动去掉了另一方所做的修改。',
);

const because = (cause: string, colon: string, stop: string): string => (cause ? colon + plainLine(cause, 200) : stop);

export const oldTestsFail = (cause: string): Phrase =>
  phrase(
    `The work changes tests, and the check fails with the tests as they were${because(cause, ': ', '.')}`,
    `改动修改了测试，而换回原来的测试后检查未通过${because(cause, '：', '。')}`,
  );

export const oldTestsNotRun = (cause: string): Phrase =>
  phrase(
    `The work changes tests, and the tests as they were could not be run${because(cause, ': ', '.')}`,
    `改动修改了测试，而原来的测试无法运行${because(cause, '：', '。')}`,
  );
