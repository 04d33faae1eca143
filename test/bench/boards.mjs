// Boards of any size, filled with SQL because adding a million tasks through the rules would take minutes.
import { createRequire } from 'node:module';
import path from 'node:path';
import { run, scratch, t2a } from './measure.mjs';

const DRIVER = createRequire(import.meta.url).resolve('better-sqlite3');

/** The `chains` shape, for other tools. */
export const inChains = (id, size) => ({ done: id <= (size * 3) / 10, waitsOn: id % 5 === 1 ? undefined : id - 1 });

/** For task `i` of `n`: its status, and the task that it waits on. */
const SHAPES = {
  flat: { status: "'todo'", waitsOn: 'NULL' },
  // Chains of five, of which the first 30% are done.
  chains: { status: "iif(i <= n * 3 / 10, 'done', 'todo')", waitsOn: 'iif(i % 5 = 1, NULL, i - 1)' },
  // One chain, whose only ready task sorts last.
  worst: { status: "'todo'", waitsOn: 'iif(i = n, NULL, i + 1)' },
};
export const SHAPE_NAMES = Object.keys(SHAPES);

/**
 * Flat boards, changed by a statement. Each task's parent comes just before it or its siblings, so `next` meets the
 * epics and the deferred tasks first.
 */
const inEpics = 'UPDATE tasks SET epic = id % 100 = 1, parent_id = iif(id % 100 = 1, NULL, id - (id - 1) % 100);';
const PLANS = {
  large: () => `UPDATE tasks SET content = replace(hex(zeroblob(8192)), '0', '${'word '.repeat(12)}end' || char(10));`,
  epics: () => inEpics,
  deferred: (size, until) => `UPDATE tasks SET defer_until = ${until}, wakes_at = ${until} WHERE id <= ${size * 0.9};`,
  deferredEpics: (size, until) =>
    `${inEpics} UPDATE tasks SET defer_until = iif(epic, ${until}, NULL), wakes_at = ${until} WHERE id <= ${size * 0.9};`,
  // One task under 19 epics, so that finishing it closes them all.
  nested: () => 'UPDATE tasks SET epic = id % 20 <> 0, parent_id = iif(id % 20 = 1, NULL, id - 1);',
};

export const titleOf = (id) => `Task ${id}: make the order export handle refunds`;
export const contentOf = (id) =>
  `The export drops refunded lines. Keep them, with a negative amount, and cover case ${id} with a test.`;

let boards = 0;

/** A new database of `size` tasks, with ten events each. Returns its path. */
export function makeBoard(size, shape = 'flat') {
  const file = path.join(scratch, `board-${++boards}.db`);
  t2a(file, ['project', 'add', 'bench']);
  const { status, waitsOn } = SHAPES[shape] ?? SHAPES.flat;
  // Well inside an hour, so that "1h ago" on a card stays true while a benchmark runs.
  const then = Date.now() - 80 * 60_000;
  const numbers = `WITH RECURSIVE numbers(i, n) AS (SELECT 1, ${size} UNION ALL SELECT i + 1, n FROM numbers WHERE i < n)`;
  const sql = `
    ${numbers} INSERT INTO tasks (project_id, code, status, priority, position, created_at, updated_at, moved_at, done_at, title, content)
    SELECT 1, printf('T-%06X', i), ${status}, 'normal', i * 1024, ${then}, ${then}, ${then}, iif(${status} = 'done', ${then} + i, NULL),
      printf('${titleOf('%d')}', i), printf('${contentOf('%d')}', i)
    FROM numbers;
    ${numbers} INSERT INTO task_deps SELECT i, ${waitsOn}, ${then} FROM numbers WHERE ${waitsOn} IS NOT NULL;
    ${numbers} INSERT INTO events (ts, kind, actor, task_id, project_id, detail, data)
    SELECT ${then}, 'task.log', 'seed', i, 1, 'logged: step', '{"note":"step"}'
    FROM numbers CROSS JOIN json_each('[0,1,2,3,4,5,6,7,8,9]');
    ${PLANS[shape]?.(size, Date.now() + 86_400_000) ?? ''}`;
  fillBoard(file, sql);
  return file;
}

/** Runs SQL on a database that nothing else has open, in one transaction and as fast as it can. */
export function fillBoard(file, sql) {
  const script = `PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
    BEGIN; ${sql} COMMIT; PRAGMA journal_mode = WAL;`;
  // In a process of its own: a large parent is slow to fork, which would pad the baseline and flatter every ratio.
  const fill = `require(${JSON.stringify(DRIVER)})(process.argv[1]).exec(process.argv[2]).close()`;
  run(process.execPath, ['-e', fill, file, script]);
}
