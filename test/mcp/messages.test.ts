import { expect, test } from 'vitest';
import { listEvents, listLog, MINUTE_MS } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { serveBoard } from '../support/mcp.ts';

const id = 1;
const SHOWN = 'Message from lead about #1:\n  Use Redis';

async function told(content = 'Use Redis') {
  const board = testBoard();
  const [ann, lead] = await Promise.all([serveBoard(board, 'ann'), serveBoard(board, 'lead')]);
  await lead.data('task_add', { title: 'One' });
  await ann.data('task_next');
  await lead.data('task_tell', { id, content });
  return { board, ann, lead };
}

test("neither a renewal nor another's look delivers; the holder's call does", async () => {
  const { board, ann, lead } = await told();
  board.advance(11 * MINUTE_MS);
  await expect.poll(() => listEvents(board.as('bob'), { kind: 'task.heartbeat' }).items).toHaveLength(1);
  expect((await lead.call('task_show', { id })).note).toBeUndefined();
  expect(listLog(board.as('bob'), { id }).items[0].delivered_at).toBeNull();
  expect((await ann.call('task_log', { id, content: 'halfway' })).note).toBe(SHOWN);
  await lead.data('task_update', { id, content: 'More' });
  expect((await ann.call('task_done', { id })).note).toBe('lead has edited the content of #1. Read the task again.');
});

test('a finish is refused once, and a later claim is led by the message', async () => {
  const { ann, lead } = await told();
  expect(await ann.call('task_submit', { id })).toMatchObject({ error: { code: 'UNREAD' }, note: SHOWN });
  expect((await ann.data('task_submit', { id })).status).toBe('review');
  expect((await lead.call('task_claim', { id })).note).toBe(SHOWN);
});

test('a long message is cut, and says how to read the rest', async () => {
  const { ann } = await told('word '.repeat(50_000));
  const { note, bytes } = await ann.call('task_heartbeat', { id });
  expect(bytes).toBeLessThan(16_000);
  expect(note).toContain('"field":"log:1"');
});
