// How soon the MCP server answers its host, and what a write through it costs beyond the SDK and the commit.
import path from 'node:path';
import { makeBoard } from './boards.mjs';
import { interleave, median, report, timed } from './measure.mjs';
import { startServer } from './server.mjs';

const ROUNDS = 2000;
const BARE_SERVER = path.join(import.meta.dirname, 'bare-server.mjs');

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

/** An agent's writing calls, in order: each works on the task that `task_next` returned. */
function callsTo(server) {
  let id;
  return {
    task_next: async () => {
      ({ id } = await server.call('task_next'));
    },
    task_heartbeat: () => server.call('task_heartbeat', { id }),
    task_log: () => server.call('task_log', { id, content: 'Halfway' }),
    task_done: () => server.call('task_done', { id, result: 'Refunds are kept' }),
    task_add: () => server.call('task_add', { title: 'One more' }),
  };
}

async function writes(db) {
  const servers = [await startServer(db), await startServer(makeBoard(100_000, 'chains'), 'bench', [BARE_SERVER])];
  const [real, bare] = servers.map(callsTo);
  const times = Object.keys(real).map((name) => ({ name, realMs: [], bareMs: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, realMs, bareMs } of times) {
      realMs.push((await timed(real[name])).ms);
      bareMs.push((await timed(bare[name])).ms);
    }
  }
  for (const server of servers) await server.close();
  for (const { name, realMs, bareMs } of times) {
    const [ms, against] = [median(realMs), median(bareMs)];
    const note = `${ms.toFixed(2)} ms against ${against.toFixed(2)}; the aim is 1.5 ×`;
    report(`${name}, against a bare SDK server`, ms / against, '×', { most: 2.2, note });
  }
}
