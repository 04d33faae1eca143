import { expect, test } from 'vitest';
import { CHINESE } from '../../src/commands/help/chinese/index.ts';
import { commandHelp, groupHelp, overviewHelp } from '../../src/commands/help/pages.ts';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { sentencesOf } from '../../src/commands/help/translate.ts';
import { COMMANDS } from '../../src/commands/registry.ts';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { displayWidth, LANGUAGES } from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';

const commands = await Promise.all(COMMANDS.map(describeCommand));
const sentences = commands
  .flatMap(({ description, details, flags, examples }) => [
    description,
    details,
    ...flags.map((flag) => flag.description),
    ...examples.map(({ what }) => what),
  ])
  .filter(Boolean)
  .flatMap(sentencesOf);

test('every sentence of help has its Chinese in src/commands/help/chinese', () => {
  expect(sentences.filter((english) => !/\p{sc=Han}/u.test(CHINESE[english] ?? ''))).toEqual([]);
});

test('no Chinese is kept for a sentence that help no longer has', () => {
  expect(Object.keys(CHINESE).filter((english) => !sentences.includes(english))).toEqual([]);
});

test('the Chinese names the same flags and commands as the English', () => {
  const literals = (text: string): string[] => [...(text.match(/--[a-z-]+|`[^`]+`/g) ?? [])].sort();
  for (const [english, chinese] of Object.entries(CHINESE))
    expect(literals(chinese), english).toEqual(literals(english));
});

test.for(LANGUAGES.flatMap((language) => [40, 80].map((width) => ({ language, width }))))(
  'every page in $language fits $width columns, and no line starts with punctuation',
  ({ language, width }) => {
    const screen = screenFor(width, { NO_COLOR: '1' }, language);
    const pages = [
      overviewHelp(screen),
      groupHelp(screen, commands),
      ...commands.map((one) => commandHelp(screen, one)),
    ];
    const copyable = commands.flatMap(({ examples }) => examples.flatMap(({ command }) => `  ${command}`.split('\n')));
    const lines = pages.flatMap((page) => page.split('\n')).filter((line) => !copyable.includes(line));
    expect(lines.filter((line) => displayWidth(line) > width || /^ *[，。、；：？）]|（$/.test(line))).toEqual([]);
  },
);

const ZH = { env: { T2A_LANG: 'zh' } };

test('each way to help follows T2A_LANG, except JSON', async () => {
  const cli = testCli();
  const shown = async (line: string): Promise<string> => (await cli.text(line.split(' '), ZH)).stdout;
  expect(await shown('help')).toMatch(/接入智能体 +init/);
  expect(await shown('project --help')).toMatch(/project list +列出项目/);
  const page = await shown('task claim --help');
  expect(page).toMatch(
    /^认领指定的任务\n\n用法\n.*退出码 3.*\n选项\n +--lease <duration> +没有心跳.*\n示例\n +# 认领一小时/s,
  );
  expect(await shown('help task claim')).toBe(page);
  expect(await cli.json(['help'], ZH)).toEqual(await cli.json(['help']));
});

test("completion's descriptions follow T2A_LANG", async () => {
  const cli = testCli();
  await cli.json(['task', 'add', '建表']);
  const offered = async (...words: string[]): Promise<string> =>
    (await cli.text(['completion', 'zsh', '--', ...words], ZH)).stdout;
  expect(await offered('res')).toBe('resume\t结束暂停\n');
  expect(await offered('task', 'move', '1', '--top')).toBe('--top\t排到最前\n');
  expect(await offered('task', 'show', '')).toBe('1\t建表 (待办)\n');
});
