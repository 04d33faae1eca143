import { describe, expect, it } from 'vitest';
import { beads } from '../../src/core/data/transfer/readers/beads.ts';
import { github } from '../../src/core/data/transfer/readers/github.ts';
import { json } from '../../src/core/data/transfer/readers/json.ts';
import { taskmaster } from '../../src/core/data/transfer/readers/taskmaster.ts';
import { taskwarrior } from '../../src/core/data/transfer/readers/taskwarrior.ts';
import { refusal } from '../support/board.ts';

const readText = (reader, text) => reader.read([{ name: 'f', text }]);
const read = (reader, ...records) => readText(reader, records.map((record) => JSON.stringify(record)).join('\n'));
const column = (batch, field) => batch.tasks.map((task) => task[field]);
const said = (batch) => batch.warnings.map(({ where, message }) => `${where} ${message.en}`);

describe('Beads', () => {
  const issue = (fields) => ({ id: 'a', title: 'T', ...fields });

  it('maps every status, and takes 0 as the highest priority', () => {
    const words = ['open', 'in_progress', 'hooked', 'blocked', 'deferred', 'pinned', 'closed', undefined];
    const batch = read(beads, ...words.map((status, index) => issue({ status, priority: index % 5 })));
    expect(column(batch, 'status')).toEqual(['todo', 'doing', 'doing', 'blocked', 'idea', 'idea', 'done', 'todo']);
    expect(column(batch, 'priority').slice(0, 5)).toEqual(['high', 'high', 'normal', 'low', 'low']);
    expect(batch.warnings).toEqual([]);
  });

  it('counts tombstones and memories', () => {
    const gone = issue({ status: 'tombstone' });
    const batch = read(beads, issue({ _type: 'issue' }), gone, gone, { _type: 'memory', key: 'k' });
    expect([batch.tasks.length, batch.leftOut]).toEqual([1, 3]);
    expect(said(batch)).toEqual(['f:2 Left out 2 deleted records.', 'f:4 Left out 1 non-task record.']);
  });

  it('keeps text, comments, fine times and fields with no home', () => {
    const [task] = read(
      beads,
      issue({
        description: 'Why',
        design: 'How',
        notes: 'Later',
        status: 'closed',
        close_reason: 'Shipped',
        closed_at: '2025-03-01T10:00:00.123456789-08:00',
        comments: [{ author: 'ann', text: 'Seen', created_at: '2025-02-01T00:00:00Z' }],
        assignee: 'bob',
        pinned: false,
        metadata: { size: 2 },
      }),
    ).tasks;
    expect(task).toMatchObject({
      content: 'Why\n\n## Design\n\nHow',
      result: 'Shipped',
      doneAt: Date.UTC(2025, 2, 1, 18, 0, 0, 123),
      notes: [{ author: 'ann', text: 'Seen', at: Date.UTC(2025, 1, 1) }, { text: 'Later' }],
    });
    expect(Object.fromEntries(task.extras)).toEqual({ assignee: 'bob', metadata: '{"size":2}' });
  });

  it('follows the direction and type of each edge', () => {
    const edge = (issue_id, type, depends_on_id) => ({ issue_id, type, depends_on_id });
    const dependencies = [edge('a', 'blocks', 'x'), edge('a', 'parent_child', 'p'), edge('a', 'related', 'r')];
    const batch = read(
      beads,
      issue({ dependencies: [...dependencies, edge('b', 'parent-child', 'a')] }),
      issue({ id: 'b' }),
    );
    expect(batch.tasks).toMatchObject([{ dependsOn: ['x'], parent: 'p', extras: [['related', 'r']] }, { parent: 'a' }]);
  });

  it('warns of a type of edge that it does not know', () => {
    const batch = read(beads, issue({ dependencies: [{ depends_on_id: 'x', type: 'sponsors' }] }));
    expect(batch.tasks).toMatchObject([{ dependsOn: [], extras: [['sponsors', 'x']] }]);
    expect(said(batch)).toEqual([expect.stringContaining('f:1 Its "sponsors" link to "x"')]);
  });

  it('has every living parent wait on a child that has several', () => {
    const dependencies = ['gone', 'p', 'q'].map((depends_on_id) => ({ depends_on_id, type: 'parent-child' }));
    const [child, , second] = read(beads, issue({ dependencies }), issue({ id: 'p' }), issue({ id: 'q' })).tasks;
    expect(child.parent).toBe('p');
    expect(second.dependsOn).toEqual([child]);
  });

  it('warns of values that it does not know, and keeps them', () => {
    const batch = read(beads, issue({ status: 'constructor', priority: 9, created_at: '01/02/2025' }));
    expect(Object.fromEntries(batch.tasks[0].extras)).toEqual({
      status: 'constructor',
      priority: '9',
      created_at: '01/02/2025',
    });
    expect(batch.warnings).toHaveLength(3);
  });

  it('reads field names in any case', () => {
    expect(read(beads, { ID: 'a', Title: 'T', STATUS: 'Closed' }).tasks).toMatchObject([{ id: 'a', status: 'done' }]);
  });

  it.each([
    ['{"title":"T"}', 'f:2: This record has no "id".'],
    ['{"id":"b","title":{}}', 'f:2: "title" must be a string.'],
    ['{"id":"b","title":"T","dependencies":["a"]}', 'f:2: "dependencies" must be a list of objects.'],
    ['{"id":"b","title":"T","Title":"U"}', 'f:2: The field "Title" is given twice'],
    ['=======', 'f: Line 2: This is not valid JSON: a merge conflict'],
  ])('refuses %s', (line, message) => {
    expect(refusal(() => readText(beads, `{"id":"a","title":"T"}\n${line}`)).message).toContain(message);
  });
});

describe('Task Master', () => {
  it('tells siblings from full references, and 1.10 from 1.1', () => {
    const batch = readText(
      taskmaster,
      `{"web": {"tasks": [
        {"id": "2", "title": "P", "priority": "critical", "dependencies": [1, 1.10], "subtasks": [
          {"id": 1, "title": "A", "dependencies": [4, "5", "12.3", 1.10, 1.1], "parentId": "undefined"},
          {"id": 1, "title": "B", "priority": "medium"}]}]},
       "api": {"tasks": [{"id": 2, "title": "Q"}], "metadata": {}}}`,
    );
    expect(batch.tasks).toMatchObject([
      { id: '2', part: 'web', project: 'web', where: 'f:2', priority: 'high', dependsOn: ['1', '1.10'] },
      { id: '2.1', where: 'f:3', priority: 'high', dependsOn: ['2.4', '2.5', '12.3', '1.10', '1.1'], extras: [] },
      { id: '2.1', priority: 'normal', parent: batch.tasks[0] },
      { id: '2', part: 'api' },
    ]);
  });

  it('reads the older layout, with every status', () => {
    const words = ['pending', 'in-progress', 'review', 'blocked', 'done', 'completed', 'deferred', 'cancelled'];
    const tasks = words.map((status, id) => ({ id, title: 'T', status, details: 'D', testStrategy: 'S' }));
    const batch = read(taskmaster, { meta: { version: 1 }, tasks });
    expect(column(batch, 'status')).toEqual(['todo', 'doing', 'review', 'blocked', 'done', 'done', 'idea', 'archive']);
    expect(batch.tasks[0]).toMatchObject({ project: undefined, content: '## Details\n\nD\n\n## Test strategy\n\nS' });
    expect(batch.warnings).toEqual([]);
  });

  it('takes 2.0 for task 2, and null for no dependency', () => {
    const batch = readText(taskmaster, '{"tasks": [{"id": 2.0, "title": "T", "dependencies": [1.0, null]}]}');
    expect(batch.tasks).toMatchObject([{ id: '2', dependsOn: ['1'] }]);
  });

  it('allows a tag called tasks, and names what is not a tag', () => {
    const batch = read(taskmaster, { tasks: { tasks: [{ id: 1, title: 'T' }] }, old: { Tasks: [] } });
    expect(column(batch, 'project')).toEqual(['tasks']);
    expect(said(batch)).toEqual(['f:1 "old" holds no tasks, and was left out.']);
  });

  it.each([
    ['{"a": {}}', 'no "tasks" list'],
    ['{"a":\n{"tasks": {"1": {}}}}', 'f:2: "tasks" must be a list'],
    ['{"tasks": [\n{"title": "T"}]}', 'f:2: This record has no "id"'],
  ])('refuses %j', (text, message) => {
    expect(refusal(() => readText(taskmaster, text)).message).toContain(message);
  });
});

describe('Taskwarrior', () => {
  const task = (fields) => ({ uuid: 'u', description: 'T', status: 'pending', ...fields });

  it('maps statuses and priorities, and skips deleted tasks and templates', () => {
    const others = ['waiting', 'completed', 'deleted', 'recurring'].map((status) => task({ status, priority: 'L' }));
    const batch = read(taskwarrior, [
      task({ priority: 'H' }),
      task({ start: '20250102T030405Z', priority: 'M' }),
      ...others,
    ]);
    expect(column(batch, 'status')).toEqual(['todo', 'doing', 'idea', 'done']);
    expect(column(batch, 'priority')).toEqual(['high', 'normal', 'low', 'low']);
    expect(batch.leftOut).toBe(2);
  });

  it('goes by uuid, reads both forms of depends, and takes no parent from recurrence', () => {
    const [entry, at] = ['20250102T030405Z', Date.UTC(2025, 0, 2, 3, 4, 5)];
    const annotations = [{ entry, description: 'N' }];
    const batch = read(
      taskwarrior,
      task({ id: 7, depends: 'a,B', parent: 'p', due: entry, entry, annotations, project: 'home', tags: ['x'] }),
      task({ depends: ['a', 'b'] }),
    );
    expect(column(batch, 'dependsOn').map(String)).toEqual(['a,b', 'a,b']);
    expect(batch.tasks[0]).toMatchObject({
      id: 'u',
      project: 'home',
      labels: ['x'],
      createdAt: at,
      notes: [{ at, text: 'N' }],
      dueAt: Date.UTC(2025, 0, 2, 3, 4, 5),
    });
    expect(batch.tasks[0].parent).toBeUndefined();
  });
});

describe('GitHub', () => {
  const url = (number) => `https://github.com/acme/shop/issues/${number}`;

  it('reads what gh prints', () => {
    const batch = read(github, [
      {
        number: 1,
        url: url(1),
        title: 'T',
        body: 'a\r\nb',
        state: 'OPEN',
        labels: [{ name: 'bug', color: 'f00' }],
        assignees: [{ login: 'ann' }, { login: 'bob' }],
        comments: [{ author: null, body: 'C', createdAt: '2025-01-01T00:00:00Z' }],
        blockedBy: { nodes: [{ url: url(2) }] },
      },
      { url: url(2), title: 'T', state: 'CLOSED', stateReason: 'COMPLETED' },
      { url: url(3), title: 'T', state: 'CLOSED', stateReason: 'NOT_PLANNED', closedAt: '2025-01-01T00:00:00Z' },
    ]);
    expect(batch.tasks).toMatchObject([
      { id: url(1), project: 'shop', content: 'a\nb', labels: ['bug'], notes: [{ text: 'C' }], dependsOn: [url(2)] },
      { status: 'done' },
      { status: 'archive', doneAt: undefined },
    ]);
    expect(Object.fromEntries(batch.tasks[0].extras)).toEqual({ assignee: 'ann, bob', url: url(1) });
  });

  it('gives an issue from the REST API the same id, and leaves out pull requests', () => {
    const issue = { url: 'api', html_url: url(1), title: 'T', body: null, state: 'open', comments: 0, milestone: null };
    const batch = read(github, [issue], [{ ...issue, pull_request: {} }]);
    expect(batch).toMatchObject({ tasks: [{ id: url(1), extras: [['url', url(1)]] }], leftOut: 1 });
  });

  it('does not take a number alone for an id', () => {
    expect(read(github, { number: 1, title: 'T' }).tasks).toMatchObject([{ id: undefined, extras: [['number', '1']] }]);
  });
});

describe('the items of a batch', () => {
  it('resolves refs and keys, and leaves the rest to the board', () => {
    const batch = read(
      json,
      { title: 'A', ref: 'a' },
      { title: 'B', key: 'k' },
      { title: 'B again', key: 'k', ref: 'b' },
      { title: 'C', depends_on: ['a', 'k', 'b', '#12', 13, '14', 'old'] },
    );
    const [a, b, c] = batch.tasks;
    expect(column(batch, 'id')).toEqual([undefined, 'k', undefined]);
    expect(c.dependsOn).toEqual([a, b, b, '#12', '#13', '#14', 'old']);
    expect(said(batch)).toEqual(['f:3 Left out 1 item with the key of an earlier one.']);
  });

  it('names the line of an item that it refuses', () => {
    const { message } = refusal(() => readText(json, '[\n{"title":"A"},\n\n{"title":"B","stats":"done"}]'));
    expect(message).toContain('f:4: Item 2 ("B"): There is no field "stats"');
  });
});
