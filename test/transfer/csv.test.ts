import { describe, expect, test } from 'vitest';
import { csv, looksLikeCsv } from '../../src/core/data/transfer/readers/csv.ts';
import { refusal } from '../support/board.ts';

const read = (...lines) => csv.read([{ name: 'a.csv', text: lines.join('\n') }]);
const field = (name, ...lines) => read(...lines).tasks.map((task) => task[name]);
const refused = (...lines) => refusal(() => read(...lines)).message;
const warnings = (batch) => batch.warnings.map(({ where, message }) => `${where} ${message.en}`);
const nameOf = (target) => target?.title ?? target;
const edges = (...lines) => field('dependsOn', ...lines).map((targets) => targets.map(nameOf));
const created = (...dates) =>
  field('createdAt', 'title,created', ...dates.map((date) => `a,"${date}"`)).map((ms) => new Date(ms).toISOString());

describe('the table', () => {
  test.each([
    ['commas', 'title,content,status,priority\nPay,,In Progress,High'],
    ['semicolons', 'Name;Description;Status;Priority\nPay;;doing;high\n'],
    ['tabs', 'SUMMARY\tNOTES\tSTATE\tPRIORITY\nPay\t\tin_progress\tHighest\n'],
    ['Chinese', '标题,描述,状态,优先级\nPay,,进行中,高\n'],
    ['a sep= line', 'sep=:\ntitle:status:priority\nPay:doing:high\n'],
    ['spaces around cells', 'title , status , priority\n Pay , "doing", high \n'],
    ['blank rows', '\n,,\ntitle,status,priority\n\n,,\n  \nPay,doing,high\n,,\n'],
    ['empty columns', ',title,status,priority,,\n,Pay,doing,high,,,,\n'],
    ['a title above', 'Task,,\n"Sprint 4\nName:,ann\n\ntitle,status,priority\nPay,doing,high'],
    ['a code fence', '```csv\ntitle,status,priority\nPay,doing,high\n```\n'],
    ['a Markdown table', '| title | status | priority |\n| --- | --- | --- |\n| Pay | doing | high |'],
  ])('%s', (_, text) => {
    expect(looksLikeCsv(text)).toBe(true);
    expect(read(text).tasks).toMatchObject([
      { title: 'Pay', content: '', status: 'doing', priority: 'high', extras: [] },
    ]);
  });

  test.each([
    '{\n"title": "a",\n"status": "b"}',
    '[\n{"title":"a"}]',
    '# Task\n\nwords',
    'Todo\n- [ ] a, b',
    'a,b\n1,2',
    '',
  ])('is not seen in %j', (text) => expect(looksLikeCsv(text)).toBe(false));

  test('of one column keeps its commas', () => {
    expect(field('title', 'title', 'Milk, eggs', '"Tea, green"')).toEqual(['Milk, eggs', 'Tea, green']);
  });

  test('counts lines through blank rows and long cells', () => {
    const lines = ['待办', 'title,content', '', 'a,"一', '', '二"', '', 'b,'];
    expect(field('where', ...lines)).toEqual(['a.csv:4', 'a.csv:8']);
    expect(field('content', ...lines)).toEqual(['一\n\n二', '']);
  });

  test('leaves out totals and repeated headers, and says so', () => {
    const batch = read('Plan', 'title,status,hours', 'a,todo,2', 'title,status,hours', 'Total,todo,1', 'Total,,3');
    expect(batch.tasks.map(nameOf)).toEqual(['a', 'Total']);
    expect(batch.leftOut).toBe(2);
    expect(warnings(batch)).toEqual([
      'a.csv:1 Skipped 1 line above the header.',
      'a.csv:4 Left out a repeat of the header.',
      'a.csv:6 Left out a row of totals.',
    ]);
  });

  test('takes short rows with one warning, and refuses long ones', () => {
    expect(warnings(read('title,status', 'a', 'b'))).toEqual([expect.stringMatching(/^a.csv:2 .*fewer.*1 more row\./)]);
    expect(refused('title,status', 'Milk, eggs,todo')).toBe('a.csv:2: This row has 3 cells, and the header has 2.');
  });

  test('keeps quotes that are only text', () => {
    const titles = field('title', 'title,status', 'A 5" screen,', '"Smart" quotes,', '"""a""\nb",');
    expect(titles).toEqual(['A 5" screen', '"Smart" quotes', '"a"\nb']);
  });

  test.each(['c,todo', '"c",todo'])('names the row of an unclosed quote, before %s', (next) => {
    expect(refused('title,status', 'a,todo', '', '"b,todo', next)).toMatch(/^a.csv:4: A quote opens/);
  });

  test('needs a title column, and rows of a bounded size', () => {
    expect(refused('a,b', '1,2')).toMatch(/^a.csv:1: No header/);
    expect(refused('id,status,priority', '1,To Do,High', '2,Done,Low')).toMatch(/^a.csv:1: No header/);
    expect(refused('what,kind', 'Pay,Task', 'Ship,Bug')).toMatch(/^a.csv:1: No header/);
    expect(refused('title,status', ','.repeat(9 * 2 ** 20))).toMatch(/^a.csv:2: .*8 MiB/);
  });
});

describe('values', () => {
  test('that are not understood are kept, with a warning', () => {
    const batch = read('title,Status,Priority,Created,Due,,status', 'a,Parked,1,soon,Friday,x,y');
    expect(batch.tasks[0]).toMatchObject({ status: 'todo', priority: 'normal', createdAt: undefined });
    expect(batch.tasks[0].extras.join(' ')).toBe(
      'Status,Parked Priority,1 Created,soon Due,Friday column 6,x status,y',
    );
    expect(batch.warnings).toHaveLength(5);
  });

  test('a column of ticks or of dates finishes a task', () => {
    const statuses = field('status', 'task,Done?', 'a,TRUE', 'b,FALSE', 'c,✓', 'd,', 'e,2024-05-06');
    expect(statuses).toEqual(['done', 'todo', 'done', 'todo', 'done']);
  });

  test.each([
    '2024-03-14 15:04',
    '14/03/2024 15:04',
    '3/14/24 3:04 PM',
    '14.03.2024, 15:04',
    '14/Mar/24 3:04 PM',
    'March 14, 2024 11:04 PM (GMT+8)',
    'Thu Mar 14 2024 16:04:00 GMT+0100 (Central European Time)',
    '1710428640',
    '45365.627778',
  ])('the date %s', (date) => expect(created(date)).toEqual(['2024-03-14T15:04:00.000Z']));

  test('day and month are told apart by the other dates, or not at all', () => {
    expect(created('01/02/2024', '13/02/2024')[0]).toMatch('2024-02-01');
    expect(created('01/02/2024', '02/13/2024')[0]).toMatch('2024-01-02');
    expect(created('02/02/2024')[0]).toMatch('2024-02-02');
    expect(field('createdAt', 'title,created,due', 'a,1/2/2024,30/4/2024')).toEqual([Date.UTC(2024, 1, 1)]);
    expect(refused('title,created', '13/02/2024,01/02/2024')).toMatch(/^a.csv:2: "01\/02\/2024" could have the day/);
    expect(refused('title,created', 'a,13/2/2024', 'b,2/13/2024', 'c,1/2/2024')).toMatch(/^a.csv:4: .*day first, and/);
  });
});

describe('links', () => {
  test('by id, however listed', () => {
    const found = edges('id,title,depends_on', '1,a,"2, #3"', '2,b,3;9', '3,c,-', '4,d,1 2', '5,e,1.0');
    expect(found).toEqual([['b', 'c'], ['c', '9'], [], ['a', 'b'], ['a']]);
    expect(edges('id,title,depends_on', '1.0,a,', '2.0,b,1')).toEqual([[], ['a']]);
  });

  test('by title, which may hold commas but must be unique', () => {
    expect(edges('title,blocked by', '"Milk, eggs",', 'Tea,', 'Eat,"milk, eggs, Tea"')[2]).toEqual([
      'Milk, eggs',
      'Tea',
    ]);
    expect(refused('title,depends on', 'a,', 'a,', 'b,a')).toBe('a.csv:4: "a" could mean more than one task.');
  });

  test('stay within a project where projects share ids', () => {
    const { tasks } = read('project,id,title,deps', 'web,1,a,', 'api,1,b,', 'api,2,c,1');
    expect(tasks[2]).toMatchObject({ project: 'api', part: 'api', dependsOn: [{ title: 'b' }] });
  });
});

describe('exports of', () => {
  test('Jira', () => {
    const { tasks, warnings } = read(
      'Summary,Issue key,Issue id,Status,Status Category,Resolution,Resolved,Project name,Assignee,Labels,Labels,Parent,Comment,Inward issue link (Blocks),Outward issue link (Blocks)',
      'Cart,S-1,101,Building,In Progress,,,Shop,ann,web,ui,,05/Mar/24 9:15 AM;bob;Seen; twice,,S-2',
      "Tax,S-2,102,Closed,Done,Won't Do,06/Mar/24 9:00 AM,Shop,,,,101,,S-1,",
    );
    expect(warnings).toEqual([]);
    expect(tasks[0]).toMatchObject({ id: 'S-1', project: 'Shop', status: 'doing', labels: ['web', 'ui'] });
    expect(tasks[0].notes).toEqual([{ at: Date.UTC(2024, 2, 5, 9, 15), author: 'bob', text: 'Seen; twice' }]);
    expect(tasks[0].extras.join(' ')).toBe('assignee,ann Issue id,101 Status,Building');
    expect(tasks[1]).toMatchObject({ status: 'archive', parent: { id: 'S-1' }, dependsOn: [{ id: 'S-1' }] });
    expect(tasks[1].doneAt).toBeUndefined();
  });

  test('Trello', () => {
    const { tasks } = read(
      'Card ID,Card Name,Card Description,Labels,List Name,Board Name,Archived',
      'c1,Cart,Soon,"web (green), ui (red_dark)",Doing,Shop,false',
      'c2,Tax,,,To Do,Shop,true',
    );
    expect(tasks).toMatchObject([
      { id: 'c1', content: 'Soon', labels: ['web', 'ui'], status: 'doing', project: 'Shop', extras: [] },
      { status: 'archive' },
    ]);
  });

  test('Notion', () => {
    const found = edges(
      'Task name,Blocked by',
      'Cart,',
      'Tax,',
      'Pay,"Cart (https://www.notion.so/c?pvs=21), Tax (Tax%20a1.md)"',
    );
    expect(found[2]).toEqual(['Cart', 'Tax']);
  });

  test('Asana', () => {
    const statuses = field('status', 'Task ID,Completed At,Name,Section/Column', '1,2024-03-05,a,Doing', '2,,b,Doing');
    expect(statuses).toEqual(['done', 'doing']);
  });
});
