/** Other tools' stores, from the file to what is ready. */
import { mkdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import ImportCommand from '../../src/commands/import.ts';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { soundBoard } from '../support/scenes.ts';

const FAR = '2099-01-01T00:00:00Z';
const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');
const bead = (id, fields = {}, ...links) => ({
  ...{ id, title: id, status: 'open', issue_type: 'task', ...fields },
  dependencies: links.map(([type, depends_on_id]) => ({ type, depends_on_id })),
});

function importing() {
  const board = soundBoard();
  const all = () => core.listTasks(board.ann, { allProjects: true }).items.sort((a, b) => a.id - b.id);
  return {
    ...board,
    all,
    read: (text, input = {}) => importTasks(board.ann, { from: Buffer.from(text), name: 'f', ...input }),
    readPath: (name = '.') => importTasks(board.ann, { from: path.join(board.home, name), name }),
    ready: () => core.listReady(board.ann, { allProjects: true }).items.map(({ title }) => title),
    put(name, text) {
      mkdirSync(path.dirname(path.join(board.home, name)), { recursive: true });
      writeFileSync(path.join(board.home, name), text);
    },
  };
}
const said = ({ warnings }) => warnings.map(({ message }) => message).join('\n');

describe('work that its own tool would not offer is not ready', () => {
  test('Beads: deferred with or without a date, and everything below it', () => {
    const board = importing();
    board.read(
      lines(
        bead('grandchild', {}, ['parent-child', 'child']),
        bead('shelved', { status: 'deferred', issue_type: 'epic' }),
        bead('child', {}, ['parent-child', 'shelved']),
        bead('under dated', {}, ['parent-child', 'dated']),
        bead('dated', { defer_until: FAR, due_at: FAR }),
        bead('woken', { status: 'deferred', defer_until: '2001-01-01T00:00:00Z' }),
      ),
    );
    expect(board.ready()).toEqual(['woken']);
    expect(board.show(5)).toMatchObject({ status: 'todo', defer_until: Date.parse(FAR), due_at: Date.parse(FAR) });
    expect(board.show(2)).toMatchObject({ status: 'idea', epic: false });
  });

  test('Beads: gates, fallbacks, and what waits for the children of a closed issue', () => {
    const board = importing();
    const result = board.read(
      lines(
        bead('gate', { issue_type: 'gate' }),
        bead('spawner', { status: 'closed' }),
        bead('spawned', {}, ['parent-child', 'spawner']),
        bead('gather', {}, ['waits-for', 'spawner']),
        bead('gather inside', {}, ['waits-for', 'spawner'], ['parent-child', 'spawner']),
        bead('fallback', {}, ['conditional-blocks', 'spawner']),
      ),
    );
    expect(board.ready()).toEqual(['spawned']);
    expect(said(result)).toMatch(/^It is a gate.*\n.*only if "spawner" fails.*$/);
    core.doneTask(board.ann, { id: 3 });
    expect(board.ready()).toEqual(['gather inside']);
  });

  test('Taskwarrior: waiting or scheduled, until the date has passed', () => {
    const board = importing();
    const task = (uuid, fields) => ({ uuid, description: uuid, status: 'pending', ...fields });
    const [past, far] = ['20010101T000000Z', '20990101T000000Z'];
    board.read(
      lines(
        task('a', { wait: far }),
        task('b', { wait: past, scheduled: far }),
        task('c', { status: 'waiting', wait: past }),
      ),
    );
    expect(board.ready()).toEqual(['c']);
  });

  test('Task Master: the open subtasks of a done, cancelled or deferred task', () => {
    const board = importing();
    const subtasks = [{ id: 1, title: 'Step', status: 'pending' }];
    const tasks = ['done', 'cancelled', 'deferred'].map((status, id) => ({ id, title: status, status, subtasks }));
    const result = board.read(lines({ master: { tasks: [...tasks, { id: 9, title: 'Next', dependencies: [0] }] } }));
    expect(board.ready()).toEqual(['Next']);
    expect(board.all().flatMap((task) => (task.parent_id ? [task.status] : []))).toEqual(['done', 'archive', 'idea']);
    expect(said(result).match(/1 open subtask/g)).toHaveLength(3);
  });
});

describe('parents and due dates', () => {
  const endOfDay = new Date(2031, 2, 5).getTime() - 1;
  const issue = (number, fields) => ({
    number,
    title: 'T',
    state: 'OPEN',
    url: `https://github.com/o/r/issues/${number}`,
    ...fields,
  });

  test.for(
    Object.entries({
      beads: lines(bead('p'), bead('c', { due_at: '2031-03-04' }, ['parent-child', 'p'])),
      taskmaster: lines({ tasks: [{ id: 1, title: 'P', subtasks: [{ id: 1, title: 'C', dueDate: '2031-03-04' }] }] }),
      github: lines(
        issue(1),
        issue(2, { parent: issue(1), milestone: { title: 'v1', dueOn: '2031-03-04T08:00:00Z' } }),
      ),
      "github's API": lines(
        issue(1),
        issue(2, {
          parent_issue_url: 'https://api.github.com/repos/o/r/issues/1',
          milestone: { due_on: '2031-03-04T08:00:00Z' },
        }),
      ),
      'csv, with digits at full width': 'id,title,parent,due\n1,P,,\n2,C,１,2031-03-04\n',
      csv: 'Title,Parent,Due date\nP,,\nC,P,4 Mar 2031\n',
    }),
  )('come from %s', ([, text]) => {
    const board = importing();
    const { dependencies, warnings } = board.read(text);
    expect([dependencies, warnings.filter(({ message }) => !message.includes('arrive as ideas'))]).toEqual([0, []]);
    expect(board.all()).toMatchObject([{ epic: false }, { parent_id: 1, due_at: endOfDay }]);
    expect(board.show(2).content).not.toMatch(/parent|due/i);
  });

  test('come from Backlog.md', () => {
    const board = importing();
    board.put('backlog/tasks/task-1.md', '---\nid: task-1\ntitle: P\n---\n');
    board.put(
      'backlog/tasks/task-2.md',
      '---\nid: task-2\ntitle: C\nparent_task_id: task-1\ndue_date: 2031-03-04\n---\n',
    );
    board.readPath();
    expect(board.show(2)).toMatchObject({ parent_id: 1, due_at: endOfDay });
  });

  test('a due date that could be either of two days is kept as text', () => {
    const board = importing();
    expect(said(board.read('title,due\nA,3/4/2031\n'))).toContain('day or the month first');
    expect(board.show(1)).toMatchObject({ due_at: null, content: '---\n- due: 3/4/2031' });
  });
});

test('a store that came in pieces is linked when it comes whole, and only once', () => {
  const board = importing();
  const pieces = [bead('second', {}, ['blocks', 'first'], ['parent-child', 'whole']), bead('first'), bead('whole')];
  for (const piece of pieces) board.read(lines(piece));
  expect(board.read(lines(...pieces))).toMatchObject({ inserted: 0, dependencies: 1, warnings: [] });
  expect([board.ready(), board.show(1).parent_id]).toEqual([['first'], 3]);
  const before = board.events();
  board.read(lines(...pieces));
  expect(board.events()).toEqual(before);
});

describe('--column', () => {
  const SHEET = 'KIND,CONTENT,WHEN,Name\ntask,Sweep,2031-03-04T10:00Z,Ann\n';

  test('is suggested by the refusal, and then reads the file', async () => {
    const cli = testCli();
    writeFileSync(path.join(cli.home, 'a.csv'), 'KIND,CONTENT,PRIORITY\ntask,Sweep,high\n');
    expect((await cli.json(['import', 'a.csv'])).hint).toContain('--column title=CONTENT');
    await cli.json(['import', 'a.csv', '--column', 'title=CONTENT']);
    expect((await cli.json(['task', 'show', '1'])).data).toMatchObject({ title: 'Sweep', priority: 'high' });
  });

  test('outranks a column that has a known name', () => {
    const board = importing();
    board.read(SHEET, { columns: ['title=content', 'due=When'] });
    expect(board.show(1)).toMatchObject({
      title: 'Sweep',
      due_at: Date.UTC(2031, 2, 4, 10),
      content: '---\n- KIND: task\n- Name: Ann',
    });
  });

  test.for([
    [{ columns: ['title=Nope'] }, /no column "nope"/],
    [{ columns: ['colour=KIND'] }, /does not name a field/],
    [{ columns: ['title'] }, /does not name a field/],
    [{ columns: ['title=KIND', 'status=kind'] }, /only one field/],
    [{ columns: ['title=KIND'], format: 'beads' }, /only for CSV/],
  ])('refuses %j', ([input, cause]) => {
    expect(refusal(() => importing().read(SHEET, input)).message).toMatch(cause);
  });
});

test.for([
  ['```json\n[{"title":"A"}]\n```\n', undefined, /^f:1: .*code fence/],
  ['Here you are:\n\n~~~\n{\n  "title": "A"\n}\n~~~\n', undefined, /^f:3: .*code fence/],
  ['```\n{"tasks":[]}\n```', 'taskmaster', /code fence/],
  [
    '{"id":"b","name":"Shop","lists":[{"id":"l"}],"cards":[{"name":"A"}]}',
    undefined,
    /not of a tool.*"lists", "cards"/,
  ],
  ['{"total":1,"issues":[{"number":1,"title":"A"}]}', undefined, /not of a tool.*"issues"/],
])('the refusal of %j names the true cause', ([text, format, cause]) => {
  expect(refusal(() => importing().read(text, { format })).message).toMatch(cause);
});

describe('Beads with a Dolt database', () => {
  function repository() {
    const board = importing();
    board.put('.beads/embeddeddolt/shop/.dolt/noms/manifest', '');
    return board;
  }

  test('and no export says how to make one', () => {
    for (const folder of ['.', '.beads'])
      expect(refusal(() => repository().readPath(folder)).wording.hint.en).toContain('bd export');
    const clone = importing();
    clone.put('.beads/metadata.json', '{"backend": "dolt"}');
    expect(refusal(() => clone.readPath()).wording.hint.en).toContain('bd export');
  });

  test('and an older export is refused, unless that file is named', () => {
    const board = repository();
    board.put('.beads/issues.jsonl', lines(bead('a')));
    expect(said(board.readPath())).toContain('bd export');
    utimesSync(path.join(board.home, '.beads/issues.jsonl'), 1000, 1000);
    expect(refusal(() => board.readPath()).message).toContain('older than the Beads database');
    expect(board.readPath('.beads/issues.jsonl')).toMatchObject({ already_present: 1 });
  });
});

describe('Backlog.md with its settings at the root', () => {
  const TASK = '---\nid: task-1\ntitle: One\nstatus: Live\n---\n';
  const COLUMNS = 'statuses: [Queued, Live]\n';

  test.for([
    ['backlog', '', '.'],
    ['docs/work', 'backlog_directory: "docs/work"\r\n', '.'],
    ['docs/work', 'backlog_directory: docs/work/\n', 'docs/work'],
  ])('finds %s by %j from %s, and uses its columns', ([folder, setting, from]) => {
    const board = importing();
    board.put('backlog.config.yml', COLUMNS + setting);
    board.put(`${folder}/tasks/task-1.md`, TASK);
    expect(board.readPath(from)).toMatchObject({ format: 'backlog', inserted: 1, left_out: 0 });
    expect(board.show(1).status).toBe('done');
  });

  test.for(['../private', 'link', 'missing'])('does not follow it to %s', (folder) => {
    const board = importing();
    board.put('private/tasks/task-1.md', TASK);
    board.put('repo/backlog.config.yml', `backlog_directory: ${folder}\n`);
    symlinkSync('../private', path.join(board.home, 'repo/link'));
    expect(refusal(() => board.readPath('repo')).message).toContain('is not in this repository');
  });
});

describe('gh issue list', () => {
  test("the help's line asks for every issue, and for the fields that are read", () => {
    const [, line] = ImportCommand.usage.examples.find(([, command]) => command.startsWith('gh '));
    expect(line).toMatch(/--state all --limit \d{5}/);
    expect(/--json (\S+)/.exec(line)[1].split(',')).toEqual(
      expect.arrayContaining(['stateReason', 'comments', 'createdAt', 'updatedAt', 'closedAt', 'milestone']),
    );
  });

  test.for([29, 30, 31])('warns only of exactly one page: %i issues', (length) => {
    const issues = Array.from({ length }, (_, number) => ({ number, title: `T${number}`, state: 'OPEN' }));
    expect(said(importing().read(JSON.stringify(issues))).includes('--limit')).toBe(length === 30);
  });
});
