// Many workers drain one graph, while their processes are killed and paused and their leases lapse.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dice } from './chance.mjs';
import { judge, readBoard } from './judge.mjs';
import { Ledger } from './ledger.mjs';
import { CliFace, children, kill, McpFace, scratch } from './processes.mjs';

/** Well short of the 15 s that a caller waits: a process paused while it holds the lock stops every other writer. */
const LONGEST_PAUSE_MS = 2000;

/** Each task waits on up to three of the 500 before it. A new board numbers them from 1, in order. */
async function plan({ ledger, person, seed }, size) {
  const { between } = dice(seed, 'graph');
  const batch = Array.from({ length: size }, (_, before) => {
    const picks = Array.from({ length: before && between(0, 3) }, () => between(Math.max(1, before - 499), before));
    const prerequisites = [...new Set(picks)];
    ledger.edges.push(...prerequisites.map((id) => [before + 1, id]));
    return { title: `Task ${before + 1}`, ref: `r${before + 1}`, depends_on: prerequisites.map((id) => `r${id}`) };
  });
  const reply = await ledger.call(person, 'add', { batch });
  if (!reply.ok) throw new Error(`The plan was refused: ${JSON.stringify(reply.error)}`);
}

async function work(run, face) {
  const { chance, between } = dice(run.seed, face.name);
  const call = async (verb, args) => {
    await face.open();
    const started = performance.now();
    face.calling = true;
    const reply = await run.ledger.call(face, verb, args);
    face.calling = false;
    if (reply.error?.code !== 'KILLED') run.waits[face.kind].push(performance.now() - started);
    if (reply.error?.code === 'NO_TASK') await sleep(between(200, 1500));
    if (reply.error?.code === 'CONFLICT') run.refused += 1;
    return reply;
  };
  while (!run.over) {
    const { ok, data: task } = await call('next', { lease: `${between(1, 6)}s` });
    if (!ok) continue;
    const held = { id: task.id, claim: task.claim_id };
    // A few tasks are dropped by everyone until they are parked, and a few workers come back late.
    const isShunned = task.id % 500 === 1 && !run.answered.has(task.id);
    if (isShunned || chance(0.02)) {
      await call('heartbeat', { ...held, lease: '1ms' });
      if (isShunned) continue;
    }
    const steps = [
      chance(0.1) && ['heartbeat', held],
      chance(0.2) && ['log', { ...held, content: `Progress under ${held.claim}` }],
      ['done', { ...held, result: `Finished under ${held.claim}` }],
    ];
    for (const [verb, args] of steps.filter(Boolean)) if (!(await call(verb, args)).ok) break;
  }
}

/** Stands in for the person: answers what has been parked, and ends the run when nothing is open. */
async function attend(run) {
  const list = async (status, limit) => (await run.person.call('list', { status, limit })).data;
  while (!run.over) {
    await sleep(2000);
    for (const { id } of (await list('blocked', 100)) ?? []) {
      run.answered.add(id);
      await run.ledger.call(run.person, 'unblock', { id, answer: 'Try again' });
    }
    if ((await list('todo,doing,blocked', 1))?.length === 0) run.over = true;
  }
}

/** Paced by the writes, not the clock: on a slow machine, restarts would otherwise crowd out the work. */
async function disturb(run, faces) {
  const { between } = dice(run.seed, 'faults');
  while (!run.over) {
    const due = run.ledger.told.length + between(1, 100);
    while (!run.over && run.ledger.told.length < due) await sleep(20);
    const { child, calling } = faces[between(0, faces.length - 1)];
    const [kills, pauseMs] = [run.kills <= run.pauses, between(10, LONGEST_PAUSE_MS)];
    if (!children.has(child)) continue;
    if (kills && kill(child)) {
      run.kills += 1;
      if (calling) run.killsInCalls += 1;
    } else if (child.kill('SIGSTOP')) {
      run.pauses += 1;
      setTimeout(() => child.kill('SIGCONT'), pauseMs);
    }
  }
}

function describeWaits(waits) {
  const sorted = waits.toSorted((a, b) => a - b);
  const at = (share) => `${Math.round(sorted[Math.floor((sorted.length - 1) * share)])} ms`;
  return `${at(1)} (median ${at(0.5)}, 99% ${at(0.99)}, of ${sorted.length} calls)`;
}

export async function drain({ seed, tasks, workers, cli, seconds }) {
  const db = path.join(scratch, 'drain.db');
  const run = {
    ...{ seed, ledger: new Ledger(), person: new CliFace(db, 'person'), answered: new Set(), over: false },
    ...{ waits: { CLI: [], MCP: [] }, refused: 0, kills: 0, killsInCalls: 0, pauses: 0 },
  };
  setTimeout(() => Object.assign(run, { over: true }), seconds * 1000);
  await plan(run, tasks);
  const faces = Array.from({ length: workers }, (_, n) => new (n < cli ? CliFace : McpFace)(db, `worker-${n + 1}`));
  // Or the first servers up would drain a small graph alone.
  await Promise.all(faces.map((face) => face.open()));
  await Promise.all([attend(run), disturb(run, faces), ...faces.map((face) => work(run, face))]);

  const board = readBoard(db);
  const count = (kind) => board.events.filter((event) => event.kind === kind).length;
  const happened = {
    kills: run.kills,
    pauses: run.pauses,
    'leases lapsed': count('task.reclaim'),
    'parked tasks answered': count('task.unblock'),
  };
  return {
    figures: {
      workers: `${workers} (${cli} CLI, ${workers - cli} MCP)`,
      graph: `${tasks} tasks, ${run.ledger.edges.length} edges`,
      'acknowledged writes': run.ledger.told.length,
      ...happened,
      'kills during a call': run.killsInCalls,
      'late workers refused': run.refused,
      'longest wait, CLI': describeWaits(run.waits.CLI),
      'longest wait, MCP': describeWaits(run.waits.MCP),
    },
    faults: {
      ...judge(run.ledger, board, { drained: true }),
      'hazards never met': Object.keys(happened).filter((name) => happened[name] === 0),
    },
  };
}
