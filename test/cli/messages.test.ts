import { expect, test } from 'vitest';
import { claimTask, tellTask } from '../../src/core/index.ts';
import { running } from '../run/running.ts';

function held() {
  const { session, cli } = running('One');
  claimTask(session, { id: 1 });
  const as = (agent, line) => ['--agent', agent, 'task', ...line.split(' ')];
  return {
    tell: (content) => tellTask({ ...session, caller: 'lead' }, { id: 1, content }),
    json: (agent, line) => cli.json(as(agent, line)),
    text: (agent, line) => cli.text(as(agent, line)),
  };
}

test('the envelope carries messages to the holder, on errors too', async () => {
  const { json, tell } = held();
  expect(await json('ann', 'tell 1 Use Redis')).toMatchObject({ data: { content: 'Use Redis', delivered_at: null } });
  expect((await json('bob', 'show 1')).messages).toBeUndefined();
  expect(await json('ann', 'check 1 9')).toMatchObject({ exit: 1, messages: [{ content: 'Use Redis' }] });
  tell('Version 7');
  const messages = [{ content: 'Version 7', actor: 'lead' }];
  expect(await json('ann', 'done 1')).toMatchObject({
    exit: 1,
    error: { code: 'UNREAD', details: { messages } },
    messages,
  });
  expect(await json('ann', 'done 1')).toMatchObject({ exit: 0, data: { status: 'done' } });
});

test('text shows a message above the answer, and the log says whether it arrived', async () => {
  const { text, tell } = held();
  const shown = 'Message from lead about #1:\n  Use Redis\n';
  tell('Use Redis');
  expect((await text('bob', 'show 1')).stdout).toContain('Message (not delivered): Use Redis');
  const { stdout } = await text('ann', 'logs 1');
  expect(stdout).toMatch(new RegExp(`^${shown}.*Message \\(delivered\\): Use Redis`, 's'));
  await text('ann', 'release 1');
  expect((await text('bob', 'next')).stdout).toMatch(new RegExp(`^${shown}\nClaimed`));
  tell('Use Redis');
  expect(await text('bob', 'submit 1')).toMatchObject({ exit: 1, stderr: expect.stringContaining(shown) });
});
