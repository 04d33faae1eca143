import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { testCli } from '../support/cli.ts';

/** Each of these adds milliseconds to a start. One static import anywhere in the core can bring one in. */
const COSTLY = /^NativeModule (child_process|crypto|net|stream|tty|readline)$/;

/** The costly modules that a command loads, beyond those that Node had loaded already. */
async function costlyModules(cli, args) {
  const [probe, list] = ['probe.cjs', 'modules.txt'].map((name) => path.join(cli.home, name));
  writeFileSync(
    probe,
    `const before = process.moduleLoadList.length;
    process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(list)}, process.moduleLoadList.slice(before).join('\\n')));`,
  );
  const { exit } = await cli.text(args, { env: { NODE_OPTIONS: `--require ${probe}` }, stdin: '{}' });
  expect(exit).toBe(0);
  return readFileSync(list, 'utf8')
    .split('\n')
    .filter((name) => COSTLY.test(name));
}

test("an agent's commands load none of Node's costly modules", async () => {
  const cli = testCli();
  for (const line of ['add Plan', 'ready', 'next', 'heartbeat 1', 'show 1', 'done 1']) {
    expect(await costlyModules(cli, ['task', ...line.split(' '), '--json']), line).toEqual([]);
  }
  expect(await costlyModules(cli, ['export', '--out', 'board.jsonl'])).toEqual([]);
  expect(await costlyModules(cli, ['import', 'board.jsonl', '--dry-run'])).toContain('NativeModule crypto');
});
