/** Runners: what they cost, how they are steered, and what makes them wait. The agent program is a stand-in. */
import { expect } from 'vitest';
import { FAILED, FINISHED, standInHosts } from '../../hosts/hosting.ts';
import { write } from '../../support/repository.ts';
import type { Walker } from './walker.ts';

const COSTS = `
lead: project add fleet
lead: task add Bills --epic
lead: task add Paid --parent @Bills
lead: task add Quoted --parent @Paid --status done
lead: task add Free
bot: run --with claude --trust-exit --budget 0.1
bot: run --trust-exit --budget 1 --max-runs 1 -- sh -c true
lead: task show @Paid
lead: task output @Paid
lead: task output @Paid --follow`;

const FAILURES = `
lead: task add --batch < [{"title":"A"},{"title":"B"},{"title":"C"}]
bot: run -- sh -c false`;

export async function fleet({ cli, start, walk }: Walker) {
  const options = { env: { T2A_PROJECT: 'fleet', PATH: standInHosts() } };
  const status = () => expect.poll(async () => (await cli.json(['status'], options)).data);
  write(cli.home, 'plays.json', JSON.stringify([FINISHED.claude('Made'), FAILED.claude(429, 'Slow down')]));
  write(cli.home, 'busy.cjs', "console.log('Working'); setInterval(() => {}, 1000);");
  await walk(COSTS + FAILURES, options);

  const failing = start('bot: run --watch --backoff 1h --label bad -- sh -c false', options);
  await walk(
    `lead: task add --batch < ${JSON.stringify(['D', 'E', 'F'].map((title) => ({ title, labels: ['bad'] })))}`,
    options,
  );
  await failing.emits('paused');
  await failing.stop();

  await walk('lead: task add Slow --label slow', options);
  const steered = start('bot: run --watch --label slow -- node busy.cjs', options);
  await status().toMatchObject({ claims: [{ activity: 'Working' }], runners: [{ busy: 1 }] });
  await walk('lead: status\nlead: board\nlead: task tell @Slow Again --restart', options);
  await steered.emits('started', 2);
  await walk('lead: pause --now --for 1h', options);
  await steered.emits('ended', 2);
  await walk('lead: task update @Slow --status idea\nlead: resume', options);
  await steered.emits('resumed');
  await steered.stop();

  await walk('lead: task add Limited --label limited', options);
  const limited = start('bot: run --watch --label limited --backoff 1h --with claude', options);
  await limited.emits('limited');
  await status().toMatchObject({ runners: [{ limited: true }] });
  await walk('lead: pause --now --for 365d --reason Holiday', options);
  await limited.emits('suspended');
  await walk('lead: status\nlead: board\nlead: digest\nlead: stats', options);
  // A runner that is killed stays on the list for a while, so the fixture has one.
  await limited.stop('SIGKILL');
}
