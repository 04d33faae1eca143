// How soon the MCP server answers its host, and what a write through it costs beyond the commit itself.
import path from 'node:path';
import Database from 'better-sqlite3';
import { makeBoard } from './boards.mjs';
import { interleave, median, report, scratch, timed } from './measure.mjs';
import { startServer } from './server.mjs';

const ROUNDS = 2000;

export default async function mcp() {
  const db = makeBoard(100_000, 'chains');
  await firstReply(db);
  await writes(db);
}

async function firstReply(db) {
  const start = async () => {
    const { ms, result: server } = await timed(() => startServer(db));
    await server.close();
    return ms;
  };
  const ms = await interleave({ start }, 21);
  report('start to first reply', ms.start / ms.baseline, '× node', { most: 6, note: `${ms.start.toFixed(0)} ms` });
}

/** What a claim cannot do without, as prepared statements on a board of its own: the task, its claim and its event. */
function bareClaim() {
  const db = durable(makeBoard(100_000));
  const [task, claim, event] = [
    `UPDATE tasks SET status = 'doing', assignee = 'bare', claim_id = 'c', lease_until = @now + 1800000 WHERE id = @id`,
    `INSERT INTO claims (task_id, turn, id, agent, claimed_at) VALUES (@id, 1, 'c', 'bare', @now)`,
    `INSERT INTO events (ts, kind, task_id, project_id) VALUES (@now, 'task.claim', @id, 1)`,
  ].map((sql) => db.prepare(sql));
  let id = 0;
  return db.transaction(() => {
    const values = { id: ++id, now: Date.now() };
    for (const statement of [task, claim, event]) statement.run(values);
  }).immediate;
}

/** One row into an empty table: little but the disk's flush. */
function bareRow() {
  const db = durable(path.join(scratch, 'bare.db')).exec('CREATE TABLE notes (note TEXT)');
  const insert = db.prepare("INSERT INTO notes VALUES ('Refunds are kept')");
  return () => insert.run();
}

const durable = (file) => new Database(file).exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');

async function writes(db) {
  const server = await startServer(db);
  let id;
  const calls = {
    task_next: async () => {
      ({ id } = await server.call('task_next'));
    },
    task_heartbeat: () => server.call('task_heartbeat', { id }),
    task_log: () => server.call('task_log', { id, content: 'Halfway' }),
    task_done: () => server.call('task_done', { id, result: 'Refunds are kept' }),
    task_add: () => server.call('task_add', { title: 'One more' }),
  };
  const bare = { claim: bareClaim(), row: bareRow() };
  const times = Object.fromEntries(Object.keys({ ...calls, ...bare }).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, call] of Object.entries(calls)) {
      times[name].push((await timed(call)).ms);
      times.claim.push((await timed(bare.claim)).ms);
    }
  }
  for (let round = 0; round < ROUNDS; round++) times.row.push((await timed(bare.row)).ms);
  await server.close();
  const [claim, row] = [median(times.claim), median(times.row)];
  console.log(
    `  a bare durable commit takes ${claim.toFixed(2)} ms for a claim's rows, ${row.toFixed(2)} ms for one row in a tight loop`,
  );
  for (const name of Object.keys(calls)) {
    const ms = median(times[name]);
    const note = `${ms.toFixed(2)} ms, ${(ms / row).toFixed(1)} × one row`;
    report(`${name}, against a claim's bare commit`, ms / claim, '×', { most: 2.5, note });
  }
}
