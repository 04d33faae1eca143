import { expect, test } from 'vitest';
import { wrapIndented } from '../../src/commands/shell/output/indent.ts';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { testCli } from '../support/cli.ts';
import { soundBoard } from '../support/scenes.ts';

const ZH = { env: { T2A_LANG: 'zh', T2A_AGENT: '甲' } };

function chineseBoard() {
  const board = soundBoard({ start: Date.now() });
  board.add({ title: '建表', content: '- [ ] 迁移' });
  board.add({ title: '接口', dependsOn: [1] });
  return testCli(board.home);
}

/** What is left of a reply without the commands that it quotes, names of things, and flags. */
const englishIn = (text) =>
  text.replace(/`[^`]*`|T-\w{6}|--[\w-]+|认领 c\w+，位于 \S+|default|person|t2a/g, '').match(/[a-z]{3,}/gi) ?? [];

test('results, errors and hints are Chinese', async () => {
  const cli = chineseBoard();
  const lines = `task list; task ready; task claim 2; task why 2; task next; task next; task heartbeat 1; task log 1 记;
    task show 1; status; task block 1 --reason 问; task unblock 1 --answer 答; task fail 1 --error 错; task submit 1;
    task approve 1; task done 1; task logs 1; events; graph; stats; task rm 2; task rm 2 --yes; task show 2;
    task restore 2; task search 无; project list; project use 无; report --no-logs --deliverables`;
  for (const line of lines.split(';')) {
    const { stdout, stderr } = await cli.text(line.trim().split(' '), ZH);
    expect(stdout + stderr, line).toMatch(/\p{Script=Han}/u);
    expect(englishIn(stdout + stderr), line).toEqual([]);
  }
});

test('codes and JSON fields do not change, and the locale alone changes nothing', async () => {
  const cli = chineseBoard();
  const [zh, en] = [
    await cli.json(['task', 'claim', '2'], ZH),
    await cli.json(['task', 'claim', '2'], { env: { LANG: 'zh_CN.UTF-8' } }),
  ];
  expect([zh.error.message, en.error.message]).toEqual(['#2 正在等待 #1。', '#2 waits on #1.']);
  expect([zh.exit, zh.error.code, zh.error.details]).toEqual([en.exit, en.error.code, en.error.details]);
  expect((await cli.json(['events'], ZH)).data).toEqual((await cli.json(['events'])).data);
});

test("doctor's marks and the names of its checks are Chinese", async () => {
  expect((await chineseBoard().text(['doctor'], ZH)).stdout).toMatch(/^正常 {2}数据库 {4}\S.*^正常 {2}完整性 {4}\S/ms);
});

test('a bad value is named in Chinese, unless the name is a flag', async () => {
  const cli = chineseBoard();
  const errorOf = async (line: string): Promise<string> => (await cli.text(line.split(' '), ZH)).stderr;
  expect(await errorOf('task move 1 x')).toContain('"x" 不是有效的状态。');
  expect(await errorOf('mcp --tools x')).toContain('"x" 不是有效的工具集。');
  expect(await errorOf('export --format x')).toContain('"x" 不是有效的 format。');
});

test('a long error breaks between Chinese characters, and keeps a path whole', () => {
  const file = '/a/path/that/is/longer/than/the/line';
  expect(wrapIndented(screenFor(20, {}, 'zh'), '', `用 t2a 打开这个文件时，出现了错误：${file}。`).split('\n')).toEqual(
    ['用 t2a 打开这个文件', '时，出现了错误：', `${file}。`],
  );
});
