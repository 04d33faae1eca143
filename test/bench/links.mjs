// Commands that make thousands of links to one task, and must rule out a loop for each.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { fillBoard, makeBoard } from './boards.mjs';
import { report, scratch, t2a } from './measure.mjs';

const SIZES = [2000, 8000];
const [HUB, LAST] = [1, 2];

/** After the hub and the last task come three groups of `size` tasks. */
const groupsOf = (size) => [0, 1, 2].map((group) => ({ from: 3 + group * size, to: 2 + (group + 1) * size }));
const range = ({ from, to }) => `${from}-${to}`;

/** Each task `id` of a group gives one edge. */
const edges = ({ from, to }, task, on) =>
  `INSERT INTO task_deps SELECT ${task}, ${on}, 0 FROM tasks WHERE id BETWEEN ${from} AND ${to};`;

/** The middle group feeds the last task, which a chain follows, and the hub has many prerequisites. So no search ends soon. */
function surroundings([before, middle, after]) {
  return (
    edges(before, HUB, 'id') +
    edges(middle, LAST, 'id') +
    edges(after, 'id', `iif(id = ${after.from}, ${LAST}, id - 1)`)
  );
}

function restoring(db, sql) {
  fillBoard(db, sql);
  t2a(db, ['task', 'remove', `${HUB}`, '--yes']);
  return ['task', 'restore', `${HUB}`];
}

/** Each prepares a board, and returns the command that links each task of the middle group to the hub. */
const CASES = {
  'restoring a task': (db, [, middle]) => restoring(db, edges(middle, 'id', HUB) + edges(middle, LAST, 'id')),
  'the same, amid other links': (db, groups) => restoring(db, surroundings(groups) + edges(groups[1], 'id', HUB)),
  'dep add': (db, groups) => {
    fillBoard(db, surroundings(groups));
    return ['task', 'dep', 'add', range(groups[1]), '--on', `${HUB}`];
  },
  // Each task is a change of its own here, so no search is shared.
  'giving tasks a parent': (db, [before, middle]) => {
    fillBoard(db, `${edges(before, 'id', HUB)} INSERT INTO task_deps VALUES (${HUB}, ${LAST}, 0);`);
    return ['task', 'update', range(middle), '--parent', `${HUB}`];
  },
  // The board has all but the hub, which has another code in the file.
  'merging an export': (db, groups) => {
    const file = path.join(scratch, 'hub.jsonl');
    fillBoard(db, surroundings(groups) + edges(groups[1], 'id', HUB));
    t2a(db, ['export', '--out', file]);
    fillBoard(
      db,
      `UPDATE tasks SET code = 'T-OTHER' WHERE id = ${HUB}; DELETE FROM task_deps WHERE depends_on_id = ${HUB};`,
    );
    return ['import', file];
  },
};

function measure(size, prepare) {
  const db = makeBoard(2 + 3 * size);
  const groups = groupsOf(size);
  const { ms } = t2a(db, prepare(db, groups));
  const { waiting_on } = JSON.parse(t2a(db, ['task', 'show', `${groups[1].to}`, '--json']).stdout).data;
  if (waiting_on.length !== 1) throw new Error(`The last dependent waits on [${waiting_on}]`);
  rmSync(db);
  return ms;
}

export function manyLinks() {
  for (const [name, prepare] of Object.entries(CASES)) {
    const [small, large] = SIZES.map((size) => measure(size, prepare));
    const note = `${(small / 1000).toFixed(2)} s, then ${(large / 1000).toFixed(2)} s`;
    report(`${name}, 8,000 against 2,000 links`, large / small, '×', { most: 5, note });
  }
}
