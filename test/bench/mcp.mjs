// How soon the MCP server answers its host, and what a write through it costs beyond the commit itself.
import path from 'node:path';
import Database from 'better-sqlite3';
import { makeBoard } from './boards.mjs';
import { interleave, median, report, scratch, timed } from './measure.mjs';
import { startServer } from './server.mjs';

const ROUNDS = 1000;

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

/** One row into a table of its own, as durable as t2a's writes and on the same disk. */
function bareCommit() {
  const db = new Database(path.join(scratch, 'bare.db'));
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE notes (note TEXT)');
  const insert = db.prepare("INSERT INTO notes VALUES ('Refunds are kept')");
  return db.transaction(() => insert.run()).immediate;
}

async function writes(db) {
  const server = await startServer(db);
  let id;
  const cases = {
    bare: bareCommit(),
    task_next: async () => {
      ({ id } = await server.call('task_next'));
    },
    task_heartbeat: () => server.call('task_heartbeat', { id }),
    task_log: () => server.call('task_log', { id, content: 'Halfway' }),
    task_done: () => server.call('task_done', { id, result: 'Refunds are kept' }),
    task_add: () => server.call('task_add', { title: 'One more' }),
  };
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, write] of Object.entries(cases)) times[name].push((await timed(write)).ms);
  }
  await server.close();
  const { bare, ...calls } = times;
  for (const [name, samples] of Object.entries(calls)) {
    const note = `${median(samples).toFixed(2)} ms against ${median(bare).toFixed(2)}`;
    report(`${name}, against a bare durable commit`, median(samples) / median(bare), '×', { most: 2.5, note });
  }
}
