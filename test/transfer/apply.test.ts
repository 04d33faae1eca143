/** What the board makes of a batch, whichever reader it came from. */
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { write } from '../../src/core/board/transaction.ts';
import { applyBatch } from '../../src/core/data/transfer/apply.ts';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { soundBoard } from '../support/scenes.ts';

const BLANK = { content: '', status: 'todo', priority: 'normal', labels: [], notes: [], extras: [], dependsOn: [] };
const task = (id, fields = {}) => ({ ...BLANK, id, title: `Task ${id}`, where: `f:${id}`, ...fields });

function importing() {
  const board = soundBoard();
  const { person } = board;
  const apply = (tasks, options = {}) => {
    const result = write(person, (tx) =>
      applyBatch(tx, person, { tasks, leftOut: 0, warnings: [] }, { format: 'csv', idScope: 'store', ...options }),
    );
    return { ...result, warnings: result.warnings.map(({ where, message }) => `${where} ${message.en}`) };
  };
  const all = () => core.listTasks(person, { allProjects: true }).items.sort((a, b) => a.id - b.id);
  return {
    ...board,
    apply,
    all,
    edges: () => all().flatMap(({ id }) => board.show(id).deps.map((on) => `${id}>${on.id}`)),
  };
}

test('times, notes and fields with no home are kept, and work in progress has no holder', () => {
  const board = importing();
  const notes = [{ author: 'ann', at: 1500, text: 'A remark' }];
  const extras = [
    ['assignee', 'bob'],
    ['due', ''],
  ];
  board.apply([
    task('a', { status: 'doing', content: 'Body', createdAt: 1000, updatedAt: 2000, notes, extras }),
    task('b', { status: 'done', updatedAt: 3000 }),
  ]);
  expect(board.show(1)).toMatchObject({
    ...{ status: 'doing', assignee: null, created_at: 1000, updated_at: 2000, external_key: 'csv:a@1' },
    content: 'Body\n\n---\n- assignee: bob',
    tracks: [{ actor: 'ann', created_at: 1500, content: 'A remark' }],
  });
  expect(board.show(2)).toMatchObject({ done_at: 3000, created_at: 3000 });
  expect(board.events().at(-1)).toMatchObject({ kind: 'import', detail: 'imported 2 tasks (csv)' });
});

test('a title that does not fit is mended with a warning, and loses nothing', () => {
  const board = importing();
  const { warnings } = board.apply([
    task('a', { title: 'One\nTwo' }),
    task('b', { title: ' ' }),
    task('c', { title: 'x'.repeat(1001) }),
  ]);
  expect(board.all().map(({ title, content }) => [title.slice(-10), content.length])).toEqual([
    ['One', 7],
    ['(untitled)', 0],
    ['xxxxxxxxx…', 1001],
  ]);
  expect(warnings).toHaveLength(3);
});

test('text past its limit refuses the whole import, naming the place', () => {
  const board = importing();
  const error = refusal(() => board.apply([task('a'), task('b', { content: 'x'.repeat(core.LIMITS.textBytes + 1) })]));
  expect(error).toMatchObject({ code: 'TOO_LARGE', message: expect.stringMatching(/^f:b: /) });
  expect(board.events()).toEqual([]);
});

describe('edges', () => {
  test('one that dangles, closes a cycle or leads to cancelled work is left out with a warning', () => {
    const board = importing();
    const tasks = [
      task('a', { dependsOn: ['b', 'gone', 'c'] }),
      task('b', { dependsOn: ['a', 'b'] }),
      task('c', { status: 'archive' }),
    ];
    const { dependencies, warnings } = board.apply(tasks);
    expect([dependencies, board.edges()]).toEqual([1, ['1>2']]);
    expect(warnings.join('\n')).toMatch(
      /f:a .*"gone".*\nf:a .*cancelled.*\nf:b .*"a" would close.*\nf:b .*"b" would close/,
    );
  });

  test('children get their parent, which needs no edge to them', () => {
    const board = importing();
    const children = [
      task('c1', { parent: 'p' }),
      task('c2', { parent: 'p' }),
      task('g', { parent: 'c1' }),
      task('x', { parent: 'p', status: 'archive' }),
    ];
    const { warnings } = board.apply([task('first'), task('p', { dependsOn: ['first', 'c2'] }), ...children]);
    expect([board.edges(), warnings]).toEqual([['2>1'], []]);
    expect(board.all().map(({ parent_id }) => parent_id)).toEqual([null, null, 2, 2, 3, 2]);
  });

  test('ids are looked up within their part, and a repeated one means its first holder', () => {
    const board = importing();
    const inPart = (part) => [
      task('1', { part }),
      task('1', { part, title: 'Again' }),
      task('2', { part, dependsOn: ['1'] }),
    ];
    const { warnings } = board.apply([...inPart('a'), ...inPart('b')]);
    expect([board.edges(), board.show(2).external_key]).toEqual([['3>1', '6>4'], 'csv:a/1~2@1']);
    expect(warnings).toEqual(Array(2).fill(expect.stringContaining('is repeated')));
  });

  test('a cycle through 20,000 tasks loses one edge', () => {
    const ring = Array.from({ length: 20_000 }, (_, n) => task(String(n), { dependsOn: [String((n + 1) % 20_000)] }));
    expect(importing().apply(ring)).toMatchObject({ dependencies: 19_999, warnings: { length: 1 } });
  });
});

describe('importing again', () => {
  const store = (word) =>
    ['1', '2', '3'].map((id) => task(id, { title: `${word} ${id}`, dependsOn: id === '2' ? ['1'] : [] }));

  test('adds nothing, not even an event or an edge that was removed, though titles were edited on the board', () => {
    const board = importing();
    board.apply(store('Shop'));
    for (const id of [1, 2, 3]) core.updateTask(board.ann, { id, title: 'Reworded' });
    core.removeDependency(board.ann, { id: 2, on: 1 });
    const before = board.events();
    expect(board.apply(store('Shop'))).toEqual({
      ids: [1, 2, 3],
      inserted: 0,
      already_present: 3,
      left_out: 0,
      dependencies: 0,
      warnings: [],
    });
    expect(board.events()).toEqual(before);
  });

  test('adds what the source has gained, and says what it has retitled', () => {
    const board = importing();
    board.apply(store('Shop'));
    const grown = [
      ...store('Shop').slice(0, 2),
      task('3', { title: 'New name' }),
      task('4', { parent: '3', dependsOn: ['1'] }),
    ];
    expect(board.apply(grown)).toMatchObject({ inserted: 1, warnings: [expect.stringContaining('earlier as #3')] });
    expect(board.edges()).toEqual(['2>1', '4>1']);
    expect(board.show(4).parent_id).toBe(3);
  });

  test('another store with the same ids is kept too, in the same project or another', () => {
    const board = importing();
    const inserted = [['Shop'], ['Blog'], ['Shop'], ['Blog'], ['Shop', 'other']].map(
      ([word, project]) => board.apply(store(word), { project }).inserted,
    );
    expect(inserted).toEqual([3, 3, 0, 0, 3]);
    expect(board.edges()).toEqual(['2>1', '5>4', '8>7']);
  });

  test('tasks with no ids are known by their text, wherever they now stand', () => {
    const board = importing();
    const list = (...titles) => titles.map((title) => task(undefined, { title }));
    board.apply(list('Milk', 'Eggs', 'Milk'));
    expect(board.apply(list('Tea', 'Milk', 'Milk', 'Eggs'))).toMatchObject({
      inserted: 1,
      already_present: 3,
      warnings: [],
    });
  });
});

test("a source's projects become projects, unless the caller names one", () => {
  const board = importing();
  const tasks = [task('a', { project: 'home' }), task('b')];
  board.apply(tasks);
  board.apply(tasks, { project: 'all' });
  expect(core.listProjects(board.ann).items.map(({ name, task_count }) => [name, task_count])).toEqual([
    ['default', 1],
    ['home', 1],
    ['all', 2],
  ]);
});

describe('finding the store', () => {
  const STORES = {
    beads: ['.beads/issues.jsonl', '{"id":"bd-1","title":"One","status":"open","priority":2,"issue_type":"task"}\n'],
    taskmaster: ['.taskmaster/tasks/tasks.json', '{"master":{"tasks":[{"id":1,"title":"One","status":"pending"}]}}'],
    backlog: ['backlog/tasks/task-1 - One.md', '---\nid: task-1\ntitle: One\nstatus: To Do\n---\n'],
  };
  const FILES = {
    ...Object.fromEntries(Object.entries(STORES).map(([format, [, text]]) => [format, text])),
    taskwarrior: '[{"uuid":"9f1c","description":"One","status":"pending","entry":"20300101T000000Z"}]',
    github: '[{"number":1,"title":"One","state":"OPEN","url":"https://example.com/o/r/issues/1"}]',
    json: '[{"title":"One","content":"{\\"uuid\\": 1}"}]',
    csv: 'Title,Description\nOne,"Steps:\n- [ ] first"\n',
    markdown: '# List\n\n- [ ] One\n',
  };

  function repository(...formats) {
    const board = soundBoard();
    for (const [file, text] of formats.map((format) => STORES[format])) {
      mkdirSync(path.dirname(path.join(board.home, file)), { recursive: true });
      writeFileSync(path.join(board.home, file), text);
    }
    return { ...board, run: (input) => importTasks(board.ann, { from: board.home, name: '.', ...input }) };
  }

  test.for(Object.entries(FILES))('%s is recognised by its content', ([format, text]) => {
    expect(repository().run({ from: Buffer.from(text) })).toMatchObject({ format, inserted: 1 });
  });

  test.for(Object.keys(STORES))('%s is found in a repository', (format) => {
    expect(repository(format).run({})).toMatchObject({ format, inserted: 1 });
  });

  test('no store, several stores and plain prose are refused, with the way on', () => {
    expect(refusal(() => repository().run({})).code).toBe('NOT_FOUND');
    expect(refusal(() => repository().run({ from: Buffer.from('Dear team,\nhello.') })).wording.hint.en).toContain(
      '--format',
    );
    const both = repository('beads', 'backlog');
    expect(refusal(() => both.run({})).message).toContain('beads, backlog');
    expect(both.run({ format: 'backlog' }).format).toBe('backlog');
  });

  test("a store's subfolders are read, and its documents are counted as left out", () => {
    const board = repository('backlog');
    for (const folder of ['tasks/old', 'docs']) {
      mkdirSync(path.join(board.home, 'backlog', folder));
      writeFileSync(
        path.join(board.home, 'backlog', folder, 'two.md'),
        '---\nid: task-2\ntitle: Two\nstatus: Done\n---\n',
      );
    }
    expect(board.run({})).toMatchObject({ inserted: 2, left_out: 1 });
  });

  test('a link inside a store is not followed', () => {
    const board = repository('backlog');
    writeFileSync(path.join(board.home, 'private.md'), '---\nid: task-2\ntitle: Private\nstatus: To Do\n---\n');
    symlinkSync('../../private.md', path.join(board.home, 'backlog/tasks/task-2.md'));
    expect(board.run({})).toMatchObject({ inserted: 1, warnings: [{ where: 'tasks/task-2.md' }] });
  });

  test.each([
    ['drafts', '../private/tasks', 'drafts'],
    ['archive', '../private', 'archive/tasks'],
  ])('nor is a link in place of its %s folder', (name, target, where) => {
    const board = repository('backlog');
    mkdirSync(path.join(board.home, 'private/tasks'), { recursive: true });
    writeFileSync(path.join(board.home, 'private/tasks/a.md'), '---\nid: task-2\ntitle: Private\nstatus: To Do\n---\n');
    symlinkSync(target, path.join(board.home, 'backlog', name));
    expect(board.run({})).toMatchObject({ inserted: 1, warnings: [{ where }] });
  });

  test('--dry-run gives the same answer, and creates nothing', async () => {
    const cli = testCli();
    const options = { stdin: 'id,title,depends_on\n1,One,\n2,Two,"1,9"\n' };
    const rehearsed = await cli.json(['import', '-', '--dry-run'], options);
    expect(existsSync(cli.path)).toBe(false);
    expect(rehearsed.data).toMatchObject({
      format: 'csv',
      inserted: 2,
      dependencies: 1,
      warnings: [{ where: 'stdin:3' }],
    });
    const { tasks, ...answer } = rehearsed.data;
    expect(tasks).toMatchObject([{ title: 'One' }, { title: 'Two', depends_on: [1] }]);
    expect((await cli.json(['import', '-'], options)).data).toEqual(answer);
  });
});
