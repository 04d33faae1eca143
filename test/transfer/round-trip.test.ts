import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addRepository } from '../../src/core/board/projects/repositories.ts';
import { getProject } from '../../src/core/board/projects/scope.ts';
import { write } from '../../src/core/board/transaction.ts';
import { RECORD_TYPES } from '../../src/core/data/transfer/snapshot/format.ts';
import { TABLES } from '../../src/core/data/transfer/snapshot/tables.ts';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { recordRun } from '../support/evidence.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { LEASE, MINUTE, outcome, rawDatabase, VERBS } from '../support/scenes.ts';
import { exported, imported } from './exporting.ts';

const PIECES = [
  'a',
  '长',
  '😀',
  '"',
  '\\',
  '\n',
  '\r\n',
  '\0',
  '\x1b[2J',
  '\x9b',
  '\u2028',
  '\u202e',
  '\ufeff',
  '\ud800',
  ' ',
];
const hostile = fc.string({ unit: fc.constantFrom(...PIECES, '{"type":"end"}', '__proto__'), maxLength: 6 });

const ACTIONS = {
  ...VERBS,
  claimAgain: core.claimTask,
  add: core.addTask,
  addAnother: core.addTask,
  update: (session, { id, title, content, project, force }) =>
    core.updateTask(session, { id, title, content, project, force }),
  addChild: (session, { title, on, force }) => core.addTask(session, { title, parent: String(on), epic: force }),
  reparent: (session, { id, on }) => core.updateTask(session, { id, parent: String(on) }),
  date: (session, { id, force }) => core.updateTask(session, { id, [force ? 'defer' : 'due']: '3d' }),
  discover: (session, { id, project, title }) => {
    core.claimTask(session, { id });
    core.addTask(session, { project, title });
  },
  log: core.logOnTask,
  move: core.moveTask,
  assign: core.assignTask,
  link: core.addDependency,
  linkAgain: core.addDependency,
  remove: core.removeTask,
  restore: core.restoreTask,
  addProject: (session, { project, content }) => core.addProject(session, { name: project, description: content }),
  setProject: (session, { project }) => core.setProject(session, { project, reviewRequired: true }),
  useProject: core.setDefaultProject,
  removeProject: core.removeProject,
  pause: (session, { project, reason }) => core.pauseWork(session, { project, reason }),
  tell: (session, { id, title }) => core.tellTask(session, { id, content: title }),
  addRepository: (session, { project, title }) =>
    write(session, ({ db }) =>
      addRepository(db, getProject(db, project).id, { host: 'desk', path: title.toWellFormed() }),
    ),
  run: (session, { content }, board) => {
    core.resumeWork(session, {});
    const { submit } = recordRun(board, { output: content, diff: content, branch: 't2a/1' });
    if (content.length % 2) submit();
  },
};

const step = fc.record({
  action: fc.constantFrom(...Object.keys(ACTIONS)),
  caller: fc.constantFrom('ann', '小王'),
  id: fc.integer({ min: 1, max: 6 }),
  on: fc.integer({ min: 1, max: 6 }),
  project: fc.constantFrom('shed', '花园', '7'),
  status: fc.constantFrom(...core.STATUSES),
  force: fc.boolean(),
  text: hostile,
  wait: fc.constantFrom(0, 0, 1, LEASE, -MINUTE),
});
const history = fc.record({
  adopted: fc.constantFrom(0, 0, 1, 2, 3),
  steps: fc.array(step, { minLength: 25, maxLength: 50 }),
});

function play({ adopted, steps }) {
  const board = testBoard();
  if (adopted)
    writeOriginalDatabase(board.path, adopted, "UPDATE tasks SET title = 'two' || char(10) || 'lines' WHERE id = 4");
  else {
    for (const name of ['shed', '花园']) {
      core.addProject(board.as('ann'), { name });
      for (const title of ['a', 'b', 'c']) core.addTask(board.as('ann'), { project: name, title });
    }
  }
  for (const { action, caller, text, wait, ...rest } of steps) {
    const line = `x${text.replace(/[\r\n]/g, '')}`;
    const words = { title: line, key: line, labels: [line], content: text, result: text, reason: text, error: text };
    outcome(() => ACTIONS[action](board.as(caller), { ...rest, ...words, to: 'ann', confirmed: true }, board));
    board.advance(wait);
  }
  return board;
}

/** Every stored value, read without the export's help. */
function contents(board) {
  const db = rawDatabase(board.path);
  const rows = (table) => db.prepare(`SELECT * FROM ${table} ORDER BY 1, 2`).all();
  const trash = rows('trash').map((row) => ({
    ...row,
    task: { ...JSON.parse(row.task), waiting_on: [], wakes_at: null, progress: null },
  }));
  const sequences = rows('sqlite_sequence').filter(({ seq }) => seq > 0);
  return { ...Object.fromEntries(Object.values(TABLES).map(({ name }) => [name, rows(name)])), trash, sequences };
}

/** What each task says of the others, by their codes, which a merge keeps. */
function families(board) {
  const sql = `SELECT t.code, p.code AS parent, f.code AS found_in, t.epic, t.defer_until, t.due_at FROM tasks t
    LEFT JOIN tasks p ON p.id = t.parent_id LEFT JOIN tasks f ON f.id = t.found_in
    WHERE t.title <> 'Already here' ORDER BY t.code`;
  return rawDatabase(board.path).prepare(sql).all();
}

test('export, import and export again give the same bytes, for any board', { timeout: 120_000 }, () => {
  const seen = new Set();
  const filled = new Set();
  const property = fc.property(history, (story) => {
    const board = play(story);
    const names = rawDatabase(board.path).prepare('SELECT name FROM projects').pluck().all();
    for (const scope of [{ allProjects: true }, ...names.map((project) => ({ project }))]) {
      const text = exported(board, scope);
      const copy = testBoard();
      imported(copy, text);
      expect(exported(copy, scope)).toBe(text);
      expect(core.findViolations(copy.as('person'))).toEqual([]);
      if (scope.allProjects) expect(contents(copy)).toEqual(contents(board));
      for (const line of text.trimEnd().split('\n')) seen.add(JSON.parse(line).type);
    }

    const busy = testBoard();
    core.addTask(busy.as('ann'), { title: 'Already here', key: 'x' });
    const text = exported(board);
    const { inserted } = imported(busy, text);
    const merged = exported(busy);
    expect(inserted).toBe(contents(board).tasks.length);
    expect(families(busy)).toEqual(families(board));
    for (const task of families(busy)) for (const [name, value] of Object.entries(task)) if (value) filled.add(name);
    expect(imported(busy, text)).toMatchObject({ inserted: 0, already_present: inserted, dependencies: 0 });
    expect(exported(busy)).toBe(merged);
    expect(core.findViolations(busy.as('person'))).toEqual([]);
  });
  fc.assert(property, { seed: 2030, numRuns: 25 });
  expect([...filled].sort()).toEqual(['code', 'defer_until', 'due_at', 'epic', 'found_in', 'parent']);
  expect(RECORD_TYPES.filter((type) => !seen.has(type))).toEqual([]);
});
