import { expect, test } from 'vitest';
import * as exported from '../../src/core/index.ts';
import { refusal, START, testBoard } from '../support/board.ts';

const core = { ...exported };
const id = 1;
const texts = (lines) => lines.map(({ content }) => content);

/** Ann holds #1, and the lead has told her something. */
function told() {
  const board = testBoard();
  const [ann, bob, lead] = ['ann', 'bob', 'lead'].map(board.as);
  core.addTask(lead, { title: 'One' });
  const { claim_id } = core.claimTask(ann, { id });
  const sent = core.tellTask(lead, { id, content: 'Use Redis' });
  const log = () => core.listLog(lead, { id }).items;
  return { board, ann, bob, lead, claim_id, sent, log };
}

/** What a face would carry with this call. */
function carried(session, call = () => {}, claim = undefined) {
  const deliver = core.expectMessages(session, { id, claim });
  call();
  return texts(deliver());
}

test('only the holder is handed a message, and only once', () => {
  const { ann, bob, sent, log } = told();
  expect(sent.message).toMatchObject({ kind: 'message', actor: 'lead', delivered_at: null, holder: 'ann' });
  expect(carried(bob)).toEqual([]);
  expect(carried(ann, undefined, 'another-claim')).toEqual([]);
  expect(log()[0].delivered_at).toBeNull();
  expect([carried(ann), carried(ann)]).toEqual([['Use Redis'], []]);
  expect(log()[0].delivered_at).toBe(START);
});

test("a claim's id decides before a name, and a late holder still counts", () => {
  const { board, bob, claim_id } = told();
  board.advance(core.HOUR_MS);
  expect(core.showTask(bob, { id }).status).toBe('todo');
  expect(carried(bob, undefined, claim_id)).toEqual(['Use Redis']);
});

test.each(['failTask', 'releaseTask'])('%s carries a message, and the next holder gets it too', (verb) => {
  const { board, ann, bob, lead } = told();
  expect(carried(ann, () => core[verb](ann, { id }))).toEqual(['Use Redis']);
  core.tellTask(lead, { id, content: 'Version 7' });
  expect(carried(ann)).toEqual([]);
  board.advance(5);
  const messages = core.nextTask(bob, {}).tracks.filter(core.isMessage);
  expect(messages.map(({ delivered_at }) => delivered_at)).toEqual([START + 5, START + 5]);
  expect(core.doneTask(bob, { id }).status).toBe('done');
});

test('a holder that got no brief is handed the earlier messages', () => {
  const { ann, bob, lead } = told();
  carried(ann);
  core.assignTask(ann, { id, to: 'bob' });
  expect(carried(bob)).toEqual(['Use Redis']);
  core.releaseTask(bob, { id });
  expect(carried(lead, () => core.moveTask(lead, { id, status: 'doing' }))).toEqual(['Use Redis']);
});

test.each([
  ['doneTask', { result: 'my work' }, 'done'],
  ['submitTask', { result: 'my work' }, 'review'],
  ['moveTask', { status: 'done', reason: 'my work' }, 'done'],
  ['moveTask', { status: 'review', reason: 'my work' }, 'review'],
  ['updateTask', { status: 'done', result: 'my work' }, 'done'],
])('%s %j is refused once, and its result kept', (verb, input, status) => {
  const { ann, log } = told();
  const finish = () => core[verb](ann, { id, ...input });
  expect(refusal(finish)).toMatchObject({
    code: 'UNREAD',
    details: { messages: [{ content: 'Use Redis', delivered_at: START }] },
  });
  expect(log().at(-1)).toMatchObject({ kind: 'refused', content: expect.stringContaining('my work') });
  expect(finish().status).toBe(status);
});

test("forcing another's task delivers nothing, and an unheld task stops all but the sender", () => {
  const forced = told();
  expect(core.doneTask(forced.bob, { id, force: true }).status).toBe('done');
  expect(forced.log()[0].delivered_at).toBeNull();
  const [other, own] = [told(), told()];
  for (const { ann } of [other, own]) core.releaseTask(ann, { id });
  expect(refusal(() => core.doneTask(other.bob, { id })).code).toBe('UNREAD');
  expect(core.doneTask(own.lead, { id }).status).toBe('done');
});

test("the holder hears of another's edit of the text, and is not refused", () => {
  const { ann, bob, lead, claim_id } = told();
  carried(ann);
  core.updateTask(ann, { id, title: 'Mine' });
  core.updateTask(bob, { id, title: 'Mine too', claim: claim_id });
  core.updateTask(lead, { id, priority: 'high' });
  expect(carried(ann)).toEqual([]);
  core.updateTask(lead, { id, title: 'New', content: 'More' });
  expect(carried(ann, () => core.doneTask(ann, { id }))).toEqual(['Edited: title, content']);
});

test('the sender is told when the message will arrive, or that it never would', () => {
  const { ann, lead, log } = told();
  const tell = (restart = false) => core.tellTask(lead, { id, content: 'More', restart });
  const outlook = (restart = false) => core.showHint(tell(restart).outlook, 'en', core.asCommand);
  expect(outlook(true)).toMatch(/nothing was restarted.*ann gets it/s);
  core.blockTask(ann, { id, reason: 'Which?' });
  expect(outlook()).toContain('task unblock 1');
  core.unblockTask(lead, { id });
  expect(outlook()).toContain('Nobody holds #1');
  expect(refusal(() => core.tellTask(lead, { id, content: ' ' })).code).toBe('USAGE');
  core.doneTask(lead, { id });
  const lines = log().length;
  expect(refusal(tell)).toMatchObject({ code: 'INVALID_STATUS', details: { status: 'done' } });
  expect(log()).toHaveLength(lines);
});
