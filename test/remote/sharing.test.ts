import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { sshTest, twoMachines } from './sshd.ts';

const RELAY = `const socket = require('node:net').connect(process.argv[2], '127.0.0.1');
  process.stdin.pipe(socket).on('close', () => process.exit()).pipe(process.stdout);`;

/** Two servers that a client's config may give one address. The client's files are kept with `staging`. */
async function stagingAndProd() {
  const [staging, prod] = [await twoMachines(), await twoMachines()];
  const { at } = staging;
  writeFileSync(at('relay.cjs'), RELAY);
  for (const [name, machine] of Object.entries({ staging, prod })) {
    await machine.far.json(['task', 'add', name]);
    appendFileSync(at('known'), `* ${readFileSync(machine.at('host.pub'))}`);
  }
  const common = `Host *\nHostName 127.0.0.1\nPort ${staging.port}\nIdentitiesOnly yes\nIdentityAgent none
    UserKnownHostsFile ${at('known')}\nGlobalKnownHostsFile /dev/null\n`;
  return {
    staging,
    prod,
    keys: `IdentityFile ${at('user')}\nIdentityFile ${prod.at('user')}`,
    relayTo: (port: number | string) => `ProxyCommand "${process.execPath}" ${at('relay.cjs')} ${port}`,
    configure: (hosts: string) => writeFileSync(at('ssh_config'), `${hosts}\n${common}`),
    async boardAt(host: string, env = {}) {
      const reply = await staging.near.json(['--remote', host, 'task', 'show', '1'], {
        env: { ...staging.env, ...env },
      });
      return reply.data?.title ?? reply.error.message;
    },
  };
}

sshTest(
  'aliases with one HostName and different ProxyCommands reach their own boards, with one login each',
  async () => {
    const { staging, prod, keys, relayTo, configure, boardAt } = await stagingAndProd();
    configure(`${keys}\nHost staging\n${relayTo(staging.port)}\nHost prod\n${relayTo(prod.port)}`);
    for (const host of ['staging', 'prod', 'staging', 'prod']) {
      expect(await boardAt(host, { T2A_DEVICE: `device-${prod.logins()}` })).toBe(host);
    }
    expect([staging.logins(), prod.logins()]).toEqual([1, 1]);
  },
);

sshTest("one alias follows its config, and its proxy's environment, while an earlier login is still open", async () => {
  const { staging, prod, keys, relayTo, configure, boardAt } = await stagingAndProd();
  for (const [name, { port }] of Object.entries({ staging, prod })) {
    configure(`${keys}\n${relayTo(port)}`);
    expect(await boardAt('box')).toBe(name);
  }
  configure(`${keys}\n${relayTo('$ROUTE')}`);
  expect(await boardAt('box', { ROUTE: `${staging.port}` })).toBe('staging');
  expect(await boardAt('box', { ROUTE: `${prod.port}` })).toBe('prod');
});

sshTest('an alias does not borrow a login that its own key, host key or jump host would not give it', async () => {
  const { staging, prod, configure, boardAt } = await stagingAndProd();
  writeFileSync(staging.at('other-known'), `elsewhere ${readFileSync(prod.at('host.pub'))}`);
  configure(`Host other-key\nIdentityFile ${prod.at('user')}
    Host other-host-key\nHostKeyAlias elsewhere\nUserKnownHostsFile ${staging.at('other-known')}
    Host jumping\nProxyJump other-key
    Host !other-key *\nIdentityFile ${staging.at('user')}`);
  expect(await boardAt('staging')).toBe('staging');
  expect(await boardAt('other-key')).toContain('Permission denied');
  expect(await boardAt('other-host-key')).toContain('Host key verification failed');
  expect(await boardAt('jumping')).toContain('Could not reach');
});

sshTest.for(['auto', 'yes', 'no'])("the user's own login is joined, under ControlMaster %s", async (master) => {
  const { at, remote, logins } = await twoMachines();
  appendFileSync(at('ssh_config'), `ControlMaster ${master}\nControlPath ${at('own')}\n`);
  const login = spawn(at('own-ssh'), ['-o', 'ControlMaster=yes', '-N', 'box'], { stdio: 'ignore' });
  onTestFinished(() => void login.kill());
  await expect.poll(() => existsSync(at('own'))).toBe(true);
  // As with a second factor, nobody can log in again unattended.
  rmSync(at('user'));
  expect((await remote.json(['task', 'add', 'through'])).exit).toBe(0);
  expect((await remote.json(['task', 'show', '1'])).data.title).toBe('through');
  expect(logins()).toBe(1);
});

sshTest("t2a opens the user's socket only if the connection would outlive its command", async () => {
  const { at, remote, farPids } = await twoMachines();
  appendFileSync(at('ssh_config'), `ControlMaster auto\nControlPath ${at('own')}\n`);
  onTestFinished(() => void spawnSync(at('own-ssh'), ['-O', 'exit', 'box']));
  const waiter = remote.start(['events', '--follow', '--json']);
  await expect.poll(farPids).toHaveLength(1);
  expect(existsSync(at('own'))).toBe(false);
  waiter.child.kill();
  appendFileSync(at('ssh_config'), 'ControlPersist 60\n');
  await remote.json(['status']);
  expect(() => execFileSync(at('own-ssh'), ['-O', 'check', 'box'], { stdio: 'ignore' })).not.toThrow();
});

sshTest('a host for which the user has turned sharing off logs in each time', async () => {
  const { at, remote, logins } = await twoMachines();
  appendFileSync(at('ssh_config'), 'ControlMaster auto\nControlPath none\n');
  for (const _ of [1, 2]) expect((await remote.json(['status'])).exit).toBe(0);
  expect(logins()).toBe(2);
});
