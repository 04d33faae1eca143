// 32 agents claiming as fast as they can, against one.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { makeBoard } from './boards.mjs';
import { BIN, benchEnv, median, medianRatio, report, scratch, timed } from './measure.mjs';
import { startServer } from './server.mjs';

const CROWD = 32;
const ROUNDS = 11;
const ROUND_MS = 3000;
/** V8 compiles a server's busy code during its first thousand or so calls, and a crowd would pay for that 32 times. */
const WARM_UP_CLAIMS = 1000;

/** Each makes an agent, whose `claim` takes the next task. */
const FACES = {
  async MCP(db, name) {
    const server = await startServer(db, name);
    const claim = () => server.call('task_next', { lease: '1h' });
    for (let count = 0; count < WARM_UP_CLAIMS; count++) await claim();
    return { claim, close: server.close };
  },
  async CLI(db, name) {
    const options = { cwd: scratch, env: benchEnv({ T2A_DB: db, T2A_AGENT: name }) };
    return { claim: () => promisify(execFile)(process.execPath, [BIN, 'task', 'next', '--json'], options) };
  },
};

/** Claims a second, counting those answered within the round. Each agent's waits are added to its `waits`. */
async function race(agents) {
  const end = performance.now() + ROUND_MS;
  let claims = 0;
  await Promise.all(
    agents.map(async ({ claim, waits }) => {
      while (performance.now() < end) {
        waits.push((await timed(claim)).ms);
        if (performance.now() < end) claims += 1;
      }
    }),
  );
  return (claims * 1000) / ROUND_MS;
}

export default async function contention() {
  for (const [face, agentOn] of Object.entries(FACES)) {
    const db = makeBoard(200_000);
    const crowd = [];
    while (crowd.length < CROWD) crowd.push({ ...(await agentOn(db, `agent-${crowd.length}`)), waits: [] });
    const rates = { alone: [], together: [] };
    for (let round = 0; round < ROUNDS; round++) {
      rates.alone.push(await race([{ ...crowd[round], waits: [] }]));
      rates.together.push(await race(crowd));
    }
    for (const agent of crowd) await agent.close?.();

    const [alone, together] = [median(rates.alone), median(rates.together)];
    const note = `${together.toFixed(0)} claims a second against ${alone.toFixed(0)}`;
    report(`${face}: ${CROWD} agents, against one's rate`, 100 * medianRatio(rates.together, rates.alone), '%', {
      least: 70,
      note,
    });
    const shares = crowd.map(({ waits }) => waits.length);
    const even = shares.reduce((sum, share) => sum + share) / CROWD;
    report(`${face}: the smallest share, of an even one`, (100 * Math.min(...shares)) / even, '%');
    report(`${face}: the longest wait`, Math.max(...crowd.map(({ waits }) => Math.max(...waits))), 'ms');
  }
}
