/** Importing a plan that the board has seen, or one that only looks like it. */
import { expect, test } from 'vitest';
import { planning, text } from './planning.ts';

const plan = (title: string, ...names: string[]) =>
  text(
    `# ${title}`,
    ...names.flatMap((name, index) => [`## Task ${index + 1}: ${name}`, `Make the ${name}.`, '- [ ] Commit']),
  );
const LAMP = plan('Lamp', 'base', 'shade', 'cord');

test.each([
  ['unchanged', LAMP, 'plan.md', /^$/],
  ['ticked', LAMP.replaceAll('[ ]', '[x]'), 'plan.md', /^$/],
  ['moved', LAMP, 'other.md', /^$/],
  ['with a new title', LAMP.replace('Lamp', 'Light'), 'plan.md', /as #1, under another title/],
  ['with a task reworded', LAMP.replaceAll('shade', 'hood'), 'plan.md', /as #3, under another title/],
  ['with new text', `${LAMP}Use copper.\n`, 'plan.md', /plan.md:8 It has text that #4/],
  ['with a task removed', plan('Lamp', 'shade', 'cord'), 'plan.md', /still on the board: #2\./],
])('the same plan %s adds no task', (_, content, name, warning) => {
  const board = planning();
  board.bring(LAMP);
  expect(board.bring(content, { name })).toMatchObject({
    inserted: 0,
    dependencies: 0,
    said: expect.stringMatching(warning),
  });
});

test('a task put in the middle takes its place in the order, though the rest were renumbered', () => {
  const board = planning();
  board.bring(LAMP);
  const edited = plan('Lamp', 'base', 'stem', 'shade', 'cord');
  expect(board.bring(edited).inserted).toBe(1);
  expect(board.outline().slice(2)).toEqual(['3 Task 2: shade ^1 <2,5', '4 Task 3: cord ^1 <3', '5 Task 2: stem ^1 <2']);
  expect(board.bring(edited).inserted).toBe(0);
});

test.each([
  ['the same file and title', plan('Lamp', 'seat', 'legs', 'cord'), 'plan.md'],
  ['the same tasks', plan('Torch', 'base', 'shade', 'cord'), 'torch.md'],
])('another plan with %s is kept apart', (_, content, name) => {
  const board = planning();
  board.bring(LAMP);
  expect(board.bring(content, { name }).inserted).toBe(4);
  expect([board.bring(LAMP).inserted, board.bring(content, { name }).inserted]).toEqual([0, 0]);
});

test('a card that moved to another lane is the same card', () => {
  const board = planning();
  board.bring(text('## To do', '- [ ] Base', '- [ ] Shade', '## Done'));
  expect(board.bring(text('## To do', '- [ ] Shade #silk', '- [ ] Cord', '## Done', '- [x] Base')).inserted).toBe(1);
});

test('a plan that came in as a checklist stays one, even when edited, and another with the same steps is a plan', () => {
  const board = planning();
  board.bring(LAMP, { format: 'markdown' });
  expect(board.bring(LAMP)).toMatchObject({
    format: 'markdown',
    inserted: 0,
    reading: expect.stringContaining('--format plan'),
  });
  expect(board.bring(`${LAMP}  With a message.\n- [ ] Push\n`).inserted).toBe(1);
  expect(board.bring(plan('Stool', 'seat', 'legs'))).toMatchObject({ format: 'plan', inserted: 3 });
});
