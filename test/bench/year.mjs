// A board on which four workers have run for a year without a break, each renewing its lease once a minute.
import { copyFileSync, existsSync } from 'node:fs';
import path from 'node:path';
import { contentOf, fillBoard, titleOf } from './boards.mjs';
import { scratch, t2a } from './measure.mjs';

const WORKERS = 4;
const MINUTE = 60_000;
const LEASE = 30 * MINUTE;
const MINUTES_A_TASK = 240;
/** The command prints this seldom. The renewals in between are automatic, and leave `active_at` alone. */
const QUIET_MINUTES = 20;
const ROUNDS = (365 * 24 * 60) / MINUTES_A_TASK;

/** Besides its heartbeats, each task has five events: it is added, claimed, logged on, submitted and approved. */
export const YEAR = { tasks: ROUNDS * WORKERS, heartbeats: ROUNDS * WORKERS * (MINUTES_A_TASK - 3) };

const NOTE = 'Found the cause: refunds are filtered out before the totals.';
const RESULT = 'Refunded lines are kept, with a negative amount. The tests pass.';
const ORIGIN = 'build:/srv/shop';
const at = (minute) => `start + (${minute}) * ${MINUTE}`;
const [LOGGED, SUBMITTED] = [MINUTES_A_TASK / 2, MINUTES_A_TASK - 1];
const END = at(SUBMITTED);

/** SQL for a JSON object, from an object of SQL expressions. */
const json = (fields) =>
  `json_object(${Object.entries(fields).map(([name, value]) => `'${name}', ${value?.constructor === Object ? json(value) : value}`)})`;
const nulls = (fields) => Object.fromEntries(Object.keys(fields).map((name) => [name, null]));
const change = (before, after) => ({ before, after });

const HOLD = { claim_id: 'claim', claimed_from: "'todo'", claim_origin: `'${ORIGIN}'` };
const until = (minute) => `${at(minute)} + ${LEASE}`;
const lease = (minute) => ({
  lease_until: until(minute),
  active_at: at(`(${minute}) / ${QUIET_MINUTES} * ${QUIET_MINUTES}`),
});
const renewed = (minute) => ({ updated_at: at(minute), lease_until: until(minute) });
const alive = (minute) => ({ updated_at: at(minute), ...lease(minute) });
const moved = (status, time) => ({ status: `'${status}'`, updated_at: time, moved_at: time });
const CLAIMED = { assignee: 'worker', claimed_at: 'start', ...HOLD, ...lease(0) };
const RELEASED = { ...HOLD, ...lease(SUBMITTED - 1) };

/** A task's events in order: the minute of each, its kind, actor, detail and data. */
const STORY = [
  [
    0,
    'task.add',
    "'ann'",
    "'added: ' || title",
    { after: { project_id: 1, code: 'code', title: 'title', content: 'content', ...moved('todo', 'start') } },
  ],
  [
    0,
    'task.claim',
    'worker',
    "'claimed for 30m'",
    {
      lease_ms: LEASE,
      ...change({ ...moved('todo', 'start'), ...nulls(CLAIMED) }, { ...moved('doing', 'start'), ...CLAIMED }),
    },
  ],
  [
    LOGGED,
    'task.log',
    'worker',
    `'logged: ${NOTE}'`,
    { note: `'${NOTE}'`, track_id: 'id * 2 - 1', ...change(alive(LOGGED - 1), alive(LOGGED)) },
  ],
  [
    SUBMITTED,
    'task.submit',
    'worker',
    `'submitted for review: ${RESULT}'`,
    {
      note: `'${RESULT}'`,
      ...change(
        { ...moved('doing', 'start'), result: "''", submitted_by: null, ...RELEASED },
        { ...moved('review', END), result: `'${RESULT}'`, submitted_by: 'worker', ...nulls(RELEASED) },
      ),
    },
  ],
  [
    SUBMITTED,
    'task.approve',
    "'ann'",
    "'approved'",
    change(
      { ...moved('review', END), done_at: null, finished_by: null },
      { ...moved('done', END), done_at: END, finished_by: 'worker' },
    ),
  ],
];
const heartbeat = (data) => [null, 'task.heartbeat', 'worker', "'renewed for 30m'", { lease_ms: LEASE, ...data }];
const ACTIVE = heartbeat(change(alive('minute - 1'), alive('minute')));
const AUTOMATIC = heartbeat({ automatic: "json('true')", ...change(renewed('minute - 1'), renewed('minute')) });

/** Each event of one task, as its minute and its place in the story. A heartbeat has no place. */
const STEPS = Array.from({ length: MINUTES_A_TASK }, (_, minute) => {
  const told = STORY.flatMap(([when], place) => (when === minute ? [`(${minute}, ${place})`] : []));
  return told.length ? told : `(${minute}, NULL)`;
}).flat();

const byStep = (column) =>
  `CASE place ${STORY.map((event, place) => `WHEN ${place} THEN ${column(event)}`).join(' ')} 
   ELSE iif(minute % ${QUIET_MINUTES}, ${column(AUTOMATIC)}, ${column(ACTIVE)}) END`;

const yearSql = (began) => `
  CREATE TEMP TABLE steps (minute, place);
  INSERT INTO steps VALUES ${STEPS};
  CREATE TEMP TABLE rounds AS WITH RECURSIVE n(round) AS (SELECT 0 UNION ALL SELECT round + 1 FROM n LIMIT ${ROUNDS}) SELECT * FROM n;
  CREATE TEMP TABLE jobs AS SELECT id, round, worker, printf('T-%06X', id) code, printf('c%07x', id) claim,
    ${began} + round * ${MINUTES_A_TASK * MINUTE} start, printf('${titleOf('%d')}', id) title, printf('${contentOf('%d')}', id) content
  FROM (SELECT round * ${WORKERS} + key + 1 id, round, 'claude-5d41bncd-' || (key + 1) worker
        FROM rounds CROSS JOIN json_each('[${Array(WORKERS).fill(0)}]'));
  CREATE INDEX jobs_by_round ON jobs (round);

  INSERT INTO tasks (id, project_id, code, status, priority, position, created_at, updated_at, moved_at, done_at,
    assignee, claimed_at, submitted_by, finished_by, title, content, result)
  SELECT id, 1, code, 'done', 'normal', id * 1024, start, ${END}, ${END}, ${END}, worker, start, worker, worker, title, content, '${RESULT}'
  FROM jobs;
  INSERT INTO task_tracks (id, task_id, created_at, actor, kind, content)
  SELECT id * 2 - 1, id, ${at(LOGGED)}, worker, 'note', '${NOTE}' FROM jobs UNION ALL
  SELECT id * 2, id, ${END}, worker, 'submit', 'Submitted for review: ${RESULT}' FROM jobs;
  INSERT INTO claims
  SELECT id, 1, claim, worker, '${ORIGIN}', 'todo', start, ${LEASE}, 'finished', ${END}, worker, 'submit' FROM jobs;
  INSERT INTO runs (id, task_id, claim_id, worker, host, started_at, ended_at, work_commit, program, input_tokens, output_tokens, cost_usd, output)
  SELECT id, id, claim, worker, 'build', start, ${END}, '', 'claude', 90000, 7000, 0.25 + id % 8 * 0.125,
    replace(hex(zeroblob(50)), '00', 'Ran the tests of the order export: ok' || char(10))
  FROM jobs;
  INSERT INTO events (ts, kind, actor, task_id, project_id, detail, data)
  SELECT ${at('minute')}, ${byStep(([, kind]) => `'${kind}'`)}, ${byStep(([, , actor]) => actor)}, id, 1,
    ${byStep(([, , , detail]) => detail)}, ${byStep(([, , , , data]) => json(data))}
  FROM rounds CROSS JOIN steps CROSS JOIN jobs USING (round);`;

/** The year's database, which ends now. It is built once and shared, so only read it. */
export function yearBoard() {
  const file = path.join(scratch, 'year.db');
  if (existsSync(file)) return file;
  t2a(file, ['project', 'add', 'bench']);
  fillBoard(file, yearSql(Date.now() - ROUNDS * MINUTES_A_TASK * MINUTE));
  return file;
}

/** A copy of the year that may be changed. Remove it afterwards: it is about 600 MB. */
export function copyOfYear(name) {
  const file = path.join(scratch, name);
  copyFileSync(yearBoard(), file);
  return file;
}
