import { describe, expect, test } from 'vitest';
import { refusal } from '../support/board.ts';
import { planning, text } from './planning.ts';

function imported(...files: unknown[]) {
  const board = planning();
  const results = files.map((file, index) =>
    board.bring(typeof file === 'string' ? file : JSON.stringify(file), { name: `export-${index}` }),
  );
  return { ...board, said: results.at(-1).said };
}

test.for([
  text('Work item ID,Summary,Parent', '10,Garden,', '11,Dig,10', '12,Sow,10'),
  text('Summary,Epic Name,Epic Link', 'Garden,Outdoors,', 'Dig,,Outdoors', 'Sow,Outdoors,Outdoors'),
  text(
    'Issue key,Issue id,Summary,Parent id,Custom field (Epic Link)',
    'GA-1,7,Garden,,',
    'GA-2,8,Dig,,GA-1',
    'GA-3,9,Sow,7,',
  ),
])("Jira's children go under their epic: %s", (sheet) => {
  expect(imported(sheet).outline()).toEqual(['1 Garden', '2 Dig ^1', '3 Sow ^1']);
});

test('a list of titles and bodies is work, with the body as content', () => {
  const board = imported([
    { title: 'Dig', body: 'Two spades deep.', labels: ['soil'] },
    { title: 'Sow', body: null },
  ]);
  expect(board.all()).toMatchObject([
    { content: 'Two spades deep.', labels: ['soil'], status: 'todo' },
    { content: '' },
  ]);
});

describe('an open GitHub issue is an idea', () => {
  const url = 'https://github.com/acme/garden/issues/4';
  const api = 'https://api.github.com/repos/acme/garden';

  test.for([
    [[{ number: 4, state: 'OPEN', title: 'Dig', url }]],
    [[{ title: 'Dig', url }]],
    [[{ title: 'Dig', state: 'open', url: `${api}/issues/4` }]],
    [[{ title: 'Dig', number: 4, repository_url: api }]],
    [text('Title\tURL\tStatus', `Dig\t${url}\tTodo`)],
  ])('and keeps its address: %j', ([file]) => {
    const board = imported(file);
    expect(board.all()).toMatchObject([{ status: 'idea', external_key: `github:${url}` }]);
    expect(board.said).toContain('arrive as ideas');
  });

  test.for([
    [[{ number: 4, title: 'Dig' }]],
    [[{ body: 'Deep', title: 'Dig' }]],
    [[{ author: { login: 'someone' }, title: 'Dig' }]],
    [[{ labels: [{ name: 'bug' }], title: 'Dig' }]],
    [text('number,title,state', '4,Dig,OPEN')],
  ])('even with no address: %j', ([file]) => {
    expect(imported(file).outline()).toEqual(['1 Dig =idea']);
  });
});

describe('a second piece of an export', () => {
  test('is linked to the first, for Beads', () => {
    const dependencies = [
      { depends_on_id: 'ga-2', type: 'blocks' },
      { depends_on_id: 'ga-1', type: 'parent-child' },
    ];
    const bead = (id, title, more = {}) => ({ id, title, status: 'open', ...more });
    const board = imported([bead('ga-1', 'Garden'), bead('ga-2', 'Dig')], [bead('ga-3', 'Sow', { dependencies })]);
    expect([board.outline(), board.said]).toEqual([['1 Garden', '2 Dig', '3 Sow ^1 <2'], '']);
  });

  test('does not wait on what the first had cancelled', () => {
    const header = 'Issue key,Summary,Status,Blocked by';
    const board = imported(text(header, 'GA-1,Dig,Cancelled,'), text(header, 'GA-2,Sow,Open,GA-1'));
    expect(board.task('Sow').deps).toEqual([]);
  });

  test("is linked by Jira's keys, but not by a bare number", () => {
    const header = 'id,title,depends on';
    const board = imported(text(header, 'GA-1,Dig,', '7,Rake,'), text(header, 'GA-2,Sow,GA-1', '8,Mow,7'));
    expect(board.outline()).toEqual(['1 Dig', '2 Rake', '3 Sow <1', '4 Mow']);
  });
});

test.for([
  ['[]', 'no task'],
  ['title,status\n', 'no task'],
  ['{"tasks":[]}', 'no task'],
  ['[{"number":1,"title":"Dig","pull_request":{}}]', 'pull request'],
])('%j has no task, and is refused', ([file, why]) => {
  expect(refusal(() => imported(file)).message).toContain(why);
});
