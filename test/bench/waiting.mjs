// How soon a sleeping command wakes, what it costs while it sleeps, and how soon the MCP server follows its host out.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeBoard } from './boards.mjs';
import { BIN, benchEnv, report, scratch, t2a } from './measure.mjs';

const ROUNDS = 6;
const SETTLE_MS = 400;
const IDLE_MS = 5000;

function start(db, args) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: scratch, env: benchEnv({ T2A_DB: db }) });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, next: async () => ({ reply: JSON.parse((await lines.next()).value), at: Date.now() }) };
}

/** The slowest of a few wakes. `cause` makes the change, and returns when it took effect. */
async function slowestWake(db, argsFor, cause) {
  let slowest = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    const { child, next } = start(db, [...argsFor(round), '--json']);
    await sleep(SETTLE_MS + round * 17);
    const changedAt = cause(round);
    const { reply, at } = await next();
    if (!reply.ok) throw new Error(reply.error.message);
    slowest = Math.max(slowest, at - changedAt);
    child.kill();
  }
  return slowest;
}

const cpuMs = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;

export default async function waiting() {
  const db = makeBoard(100_000);
  const data = (...args) => JSON.parse(t2a(db, [...args.map(String), '--json']).stdout).data;
  const waitFor = (label) => [
    'task',
    'next',
    '--status',
    'idea',
    '--label',
    label,
    '--wait',
    'forever',
    '--lease',
    'none',
  ];
  const wake = (name, ms) => report(`${name}, slowest of ${ROUNDS}`, ms, 'ms', { most: 250 });

  wake(
    'next --wait wakes',
    await slowestWake(
      db,
      () => waitFor('a'),
      () => data('task', 'add', 'x', '--status', 'idea', '--label', 'a').created_at,
    ),
  );
  wake(
    'task wait wakes',
    await slowestWake(
      db,
      (id) => ['task', 'wait', String(id)],
      (id) => data('task', 'done', id).done_at,
    ),
  );
  wake(
    'events --follow wakes',
    await slowestWake(
      db,
      () => ['events', '--follow'],
      () => data('task', 'log', 1, 'x').created_at,
    ),
  );
  const lapse = (round) => data('task', 'claim', 100 + round, '--lease', '300ms').lease_until;
  wake(
    'events --follow wakes on a lapse',
    await slowestWake(db, () => ['events', '--follow', '--kind', 'task.reclaim'], lapse),
  );

  if (process.platform === 'linux') {
    const sleepers = {
      'next --wait': waitFor('never'),
      'task wait': ['task', 'wait', '999'],
      'events --follow': ['events', '--follow'],
    };
    const children = Object.values(sleepers).map((args) => start(db, args).child);
    await sleep(SETTLE_MS * 3);
    const before = children.map(({ pid }) => cpuMs(pid));
    await sleep(IDLE_MS);
    for (const [index, name] of Object.keys(sleepers).entries()) {
      report(`${name}, idle`, ((cpuMs(children[index].pid) - before[index]) / IDLE_MS) * 100, '% CPU', { most: 1 });
      children[index].kill();
    }
  }

  const { child } = start(db, ['mcp']);
  const params = { name: 'task_next', arguments: { wait: '50s', statuses: ['review'] } };
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await sleep(SETTLE_MS * 2);
  const leftAt = performance.now();
  child.stdin.end();
  await once(child, 'exit');
  report('a waiting MCP server exits after its host', performance.now() - leftAt, 'ms', { most: 2000 });
}
