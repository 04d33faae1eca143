// Requests to GitHub in an hour, while `t2a run --pr --watch` follows 50 pull requests on which nothing happens.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newTeam } from '../github/team.mjs';
import { installedByDebian, withoutNetwork } from '../github/versions.mjs';
import { report, scratch, seconds, timed } from './measure.mjs';

const REQUESTS = 50;
/** The first look at each request costs more than later ones, so the start is counted once and the rest is scaled up. */
const START_MS = 45_000;
const STEADY_MS = 90_000;
const HOUR_MS = 3_600_000;

/** `program` is the real gh, if there is one. */
export async function follow(program) {
  const { t2a, run, start, runner, github, server, task } = await newTeam(path.join(scratch, 'github'), program);
  for (let number = 1; number <= REQUESTS; number++) t2a('task', 'add', `Change ${number}`);
  await run('--workers', '2');
  if (github.requests.length !== REQUESTS) throw new Error(`${github.requests.length} requests were opened`);
  for (const { number } of github.requests) {
    github.check(number, { conclusion: 'SUCCESS' });
    github.review(number, { state: 'APPROVED' });
  }
  async function callsIn(ms) {
    const before = github.state.calls.length;
    await sleep(ms);
    return github.state.calls.length - before;
  }
  const { child, ended } = start(...runner('--watch'));
  const [first, steady] = [await callsIn(START_MS), await callsIn(STEADY_MS)];
  const note = `${first} at the start, then ${steady} in ${seconds(STEADY_MS)}; ${program ?? 'a stand-in for gh'}`;
  report('Requests in an hour, following 50 pull requests', first + (steady * HOUR_MS) / STEADY_MS, 'requests', {
    most: 500,
    note,
  });
  // A runner that had stopped following would cost nothing at all.
  github.close(task().pull_request.number);
  const { ms } = await timed(async () => {
    for (let waits = 0; waits < 90 && task().status !== 'blocked'; waits++) await sleep(1000);
  });
  report('Noticing that one was closed', ms / 1000, 's', { most: 60 });
  child.kill();
  await ended;
  server.close();
}

export default async function github() {
  const program = installedByDebian();
  if (!program || !withoutNetwork('true')) return follow();
  const script = `await (await import(${JSON.stringify(import.meta.url)})).follow(${JSON.stringify(program)})`;
  if (!withoutNetwork(process.execPath, '--input-type=module', '-e', script)) process.exitCode = 1;
}
