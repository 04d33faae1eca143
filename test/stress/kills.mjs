// Kills one writer after another while it holds the write lock, and judges the whole file after each.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { dice } from './chance.mjs';
import { judge, readBoard } from './judge.mjs';
import { Ledger } from './ledger.mjs';
import { CliFace, kill, McpFace, scratch } from './processes.mjs';

/** The whole file is read after every kill, so a new one now and then keeps the run's time linear. */
const KILLS_PER_BOARD = 250;

const stall = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

function isLocked(probe) {
  try {
    probe.exec('BEGIN IMMEDIATE; ROLLBACK');
    return false;
  } catch (error) {
    // SQLite gives the second code when a writer is frozen halfway through recording its commit, with the lock held.
    if (!/^SQLITE_(BUSY|PROTOCOL)/.test(error.code)) throw error;
    return true;
  }
}

/** One agent's endless round of writes. It carries on from the last answer, whichever process is killed. */
class Script {
  #step = 0;
  #held;

  constructor(ledger) {
    this.ledger = ledger;
  }

  async advance(face) {
    const text = `Step ${++this.#step}`;
    const call = (verb, args) => this.ledger.call(face, verb, args);
    const held = this.#held;
    if (this.#step % 4 === 1) {
      const batch = ['a', 'b', 'c'].map((letter) => ({ title: `${text}${letter}` }));
      return call('add', face.kind === 'CLI' ? { batch } : { title: text });
    }
    if (!held) {
      const reply = await call('next', { lease: '2s' });
      if (reply.ok) this.#held = { id: reply.data.id, claim: reply.data.claim_id };
      return reply;
    }
    // Long enough to span pages, so that a commit can be cut part-way.
    if (this.#step % 4 === 3) return call('log', { ...held, content: `${text}.`.repeat(1000) });
    this.#held = undefined;
    return call('done', { ...held, result: text });
  }
}

/**
 * The victim is the only writer, so a lock that is taken is its own. It is frozen first, and killed only if it still
 * has the lock then; otherwise it goes on to its next write.
 */
async function killInTransaction(face, script, { fraction }, deadline) {
  const probe = new Database(face.db, { timeout: 0 });
  isLocked(probe);
  let landed = false;
  while (!landed && performance.now() < deadline) {
    let answered = false;
    const call = script.advance(face).then(() => {
      answered = true;
    });
    while (!answered && !isLocked(probe)) await sleep(1);
    if (!answered) {
      stall(fraction() * (face.kind === 'CLI' ? 4 : 1));
      face.child.kill('SIGSTOP');
      // A signal takes a moment to arrive.
      stall(2);
      landed = isLocked(probe);
      // With no other connection left, the next to open the file has to recover its log.
      if (landed) probe.close();
      if (landed) kill(face.child);
      else face.child.kill('SIGCONT');
    }
    await call;
  }
  if (!landed) {
    probe.close();
    kill(face.child);
  }
  await face.closed;
  return landed;
}

export async function killWriters({ seed, kills, seconds }) {
  const deadline = performance.now() + seconds * 1000;
  const random = dice(seed, 'kills');
  const landed = { CLI: 0, MCP: 0 };
  const total = () => landed.CLI + landed.MCP;
  const ledgers = [];
  let db;
  let script;
  let faults = {};
  while (total() < kills && performance.now() < deadline && Object.values(faults).flat().length === 0) {
    if (total() % KILLS_PER_BOARD === 0) {
      db = path.join(scratch, `kills-${total()}.db`);
      script = new Script(new Ledger());
      ledgers.push(script.ledger);
      await script.advance(new CliFace(db, 'writer'));
    }
    const face = new (total() % 10 === 0 ? McpFace : CliFace)(db, 'writer');
    await face.open();
    // A server's calls are cheap, so it supplies most of the acknowledged writes that later kills must not harm.
    if (face.kind === 'MCP') for (let n = random.between(4, 12); n > 0; n--) await script.advance(face);
    if (await killInTransaction(face, script, random, deadline)) landed[face.kind] += 1;
    faults = judge(script.ledger, readBoard(db), { drained: false });
  }
  return {
    figures: {
      'kills inside a transaction': `${total()} (${landed.CLI} CLI, ${landed.MCP} MCP)`,
      'acknowledged writes': ledgers.flatMap((ledger) => ledger.told).length,
    },
    faults: { ...faults, 'runs cut short': total() < kills ? [`after ${total()} of ${kills} kills`] : [] },
  };
}
