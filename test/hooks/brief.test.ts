import { expect, test } from 'vitest';
import { hookedBoard } from './windows.ts';

test('with no task, the brief says how to get one', async () => {
  const { stdout, stderr } = await hookedBoard().cli.text(['brief', '--agent', 'ann']);
  expect(stdout).toBe('You are ann on the t2a board, and hold no task.\n');
  expect(stderr).toContain('task next');
});

test.for(['en', 'zh'])(
  'in %s it stays within 2 KB, and a message that does not fit stays undelivered',
  async (lang) => {
    const { held, tell, cli } = hookedBoard();
    for (let count = 0; count < 5; count++) held('ann', '修'.repeat(150));
    const [short, long] = ['用分计价', '长'.repeat(700)];
    for (const text of [short, long]) tell(text);
    const options = { env: { T2A_AGENT: 'ann', T2A_LANG: lang } };

    const { stdout, stderr } = await cli.text(['brief'], options);
    expect(Buffer.byteLength(stdout + stderr)).toBeLessThanOrEqual(2000);
    expect(stdout).toContain(short);
    expect(stderr).toContain('t2a task show 1');

    const again = await cli.text(['brief', '--json'], options);
    expect(Buffer.byteLength(again.stdout)).toBeLessThanOrEqual(2000);
    expect(JSON.parse(again.stdout).data).toMatchObject({ held: 5, messages: [], unread: [1] });

    expect((await cli.text(['task', 'show', '1'], options)).stdout).toContain('长长长');
    expect((await cli.json(['brief'], options)).data.unread).toEqual([]);
  },
);
