import { expect, test } from 'vitest';
import { testCli } from '../support/cli.ts';

const request = (fields: object) => JSON.stringify({ jsonrpc: '2.0', ...fields });

/** Sends the lines to a real server, and then a ping with no newline, which must still be answered. */
async function send(lines: string[], env = {}) {
  const stdin = [...lines, request({ id: 'last', method: 'ping' })].join('\n');
  const { stdout, stderr, exit } = await testCli().text(['mcp'], { stdin, env });
  const replies = stdout.trim().split('\n').map(JSON.parse);
  expect([exit, replies]).toEqual([0, expect.arrayContaining([{ jsonrpc: '2.0', id: 'last', result: {} }])]);
  const errors = replies.filter(({ id }) => id !== 'last').map(({ id, error }) => [id, error?.code]);
  return { errors, log: stderr.split('\n').filter(Boolean) };
}

test('a request with bad params gets an error under its id, and a reason on stderr', async () => {
  const bad = [null, 'text', 7, [], { name: 'task_list', _meta: 1 }, { _meta: { progressToken: {} } }];
  const { errors, log } = await send(bad.map((params, id) => request({ id, method: 'tools/call', params })));
  expect(errors).toEqual(bad.map((_, id) => [id, -32602]));
  expect(log).toEqual(bad.map(() => expect.stringMatching(/^t2a mcp: .*\(params/)));
});

test('every method answers params that it cannot use', async () => {
  const methods = ['initialize', 'prompts/get', 'prompts/list', 'tools/list'];
  const { errors } = await send(methods.map((method) => request({ id: method, method, params: { cursor: 1 } })));
  expect(Object.fromEntries(errors)).toEqual(Object.fromEntries(methods.map((id) => [id, expect.any(Number)])));
});

test('whatever is not a request is refused or ignored as JSON-RPC says, and logged', async () => {
  const refused = ['{"id": 1,', 'null', `[${request({ id: 2, method: 'ping' })}]`, '{"id":3,"method":"ping"}'];
  const ignored = [request({ method: 'notifications/cancelled', params: 1 }), request({ id: 5, result: 1 })];
  const { errors, log } = await send([...refused, request({ id: 4 }), ...ignored, '', '\r'], { T2A_LANG: 'zh' });
  expect(errors).toEqual([
    [undefined, -32700],
    [undefined, -32600],
    [undefined, -32600],
    [3, -32600],
    [4, -32600],
  ]);
  expect(log.map((line) => line.match(/拒绝|忽略/)?.[0]).join()).toBe('拒绝,拒绝,拒绝,拒绝,拒绝,忽略,忽略');
});

test("a 40 MB message is refused under its own id, never a task's", async () => {
  const call = { method: 'tools/call', params: { name: 'task_log', arguments: { content: 'x'.repeat(40e6), id: 9 } } };
  const { errors, log } = await send([request({ id: 1, ...call }), request({ ...call, id: 'b' }), request(call)]);
  expect(errors).toEqual([1, 'b', undefined].map((id) => [id, -32600]));
  expect(log).toEqual(errors.map(() => expect.stringContaining('over 32 MiB')));
});
