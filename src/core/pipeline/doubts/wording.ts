import { counted, type Phrase, phrase } from '../../base/text/phrase.ts';
import { fileList, plainLine } from '../../base/text/plain.ts';

const LOSSES = {
  cases: (count: number): Phrase => phrase(counted(count, 'fewer test case'), `测试用例少了 ${count} 个`),
  assertions: (count: number): Phrase => phrase(counted(count, 'fewer assertion'), `断言少了 ${count} 个`),
  skips: (count: number): Phrase =>
    phrase(
      `${counted(count, 'new place')} where tests are skipped or cut short`,
      `新增 ${count} 处跳过或提前结束测试的写法`,
    ),
};

export function fewerTests(losses: [keyof typeof LOSSES, number][]): Phrase {
  const parts = losses.map(([what, count]) => LOSSES[what](count));
  return phrase(
    `The work has ${new Intl.ListFormat('en').format(parts.map(({ en }) => en))}.`,
    `改动后${parts.map(({ zh }) => zh).join('，')}。`,
  );
}

export const CHECK_CHANGED = phrase(
  'The work changes how it is checked: a script that the check runs, or the settings of the tests, CI, hooks or t2a.',
  '改动修改了检查本身：检查所运行的脚本，或测试、CI、钩子、t2a 的设置。',
);

export const ASKS_IF_TESTED = phrase(
  'The code now asks whether a test is running, so the check may not see what users get.',
  '代码现在会判断是否正在运行测试，检查看到的行为可能与用户得到的不同。',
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
