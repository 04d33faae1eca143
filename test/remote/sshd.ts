import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';

const SSHD = '/usr/sbin/sshd';
const HAS_SSHD = existsSync(SSHD);
if (!HAS_SSHD) process.stderr.write(`Skipping tests over ssh: there is no ${SSHD}. Install openssh-server.\n`);

export const sshTest = test.skipIf(!HAS_SSHD);

export function isAlive(pid: number) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim();
  return state !== '' && !state.startsWith('Z');
}

async function freePort() {
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Two machines, as two home folders: `far` holds the board, and `near` reaches it as `box` through a real sshd. */
export async function twoMachines() {
  const [far, near, folder] = [testCli(), testCli(), tempFolder()];
  const at = (name: string) => path.join(folder, name);
  const script = (name: string, body: string) => writeFileSync(at(name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const port = await freePort();
  for (const key of ['host', 'user']) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', at(key)]);

  /** Sets the far machine's login shell, and what its profile does first. */
  const login = (shell = 'sh', profile = '') =>
    script(
      'login',
      `cd ${far.home}; export PATH=${folder}:/usr/bin:/bin T2A_DB=${far.path}\n${profile}
       exec ${shell} -c "$SSH_ORIGINAL_COMMAND"`,
    );
  login();
  script('t2a', `echo $$ >> ${at('pids')}; exec "${process.execPath}" "${BIN}" "$@"`);
  script('own-ssh', `exec ssh -F ${at('ssh_config')} "$@"`);
  writeFileSync(at('pids'), '');
  writeFileSync(at('known'), `[127.0.0.1]:${port} ${readFileSync(at('host.pub'))}`);
  writeFileSync(
    at('ssh_config'),
    `HostName 127.0.0.1\nPort ${port}\nIdentityFile ${at('user')}\nIdentitiesOnly yes\nIdentityAgent none
     UserKnownHostsFile ${at('known')}\nGlobalKnownHostsFile /dev/null\n`,
  );
  writeFileSync(
    at('sshd_config'),
    `ListenAddress 127.0.0.1:${port}\nHostKey ${at('host')}\nAuthorizedKeysFile ${at('user.pub')}\nStrictModes no
     PidFile none\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no
     SetEnv HOME=${far.home}\nForceCommand ${at('login')}\n`,
  );
  // As root, sshd wants the empty folder that its service would have made.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });
  const sshd = spawn(SSHD, ['-D', '-e', '-f', at('sshd_config')], { stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  sshd.stderr.on('data', (text) => {
    log += text;
  });

  /** Stops the shared connection, and with it every link. */
  function dropLinks() {
    const sockets = at(`t2a-ssh-${process.getuid()}`);
    for (const name of existsSync(sockets) ? readdirSync(sockets) : []) {
      spawnSync(at('own-ssh'), ['-S', path.join(sockets, name), '-O', 'exit', 'box']);
    }
  }
  onTestFinished(() => {
    sshd.kill();
    dropLinks();
  });
  await expect.poll(() => log).toContain('Server listening');

  const env = { T2A_SSH: at('own-ssh'), XDG_RUNTIME_DIR: folder };
  const over =
    (run) =>
    (args: string[], options = {}) =>
      run(['--remote', 'box', ...args], { ...options, env: { ...env, ...options.env } });
  return {
    far,
    near,
    env,
    port,
    /** A file of the ssh setup, such as `ssh_config`, the key `user` or the public key `host.pub`. */
    at,
    remote: { json: over(near.json), text: over(near.text), start: over(near.start) },
    login,
    dropLinks,
    stopServer: () => new Promise((resolve) => sshd.on('exit', resolve).kill()),
    logins: () => log.split('Accepted publickey').length - 1,
    /** Every t2a that has been started on the far machine. */
    farPids: () => readFileSync(at('pids'), 'utf8').split('\n').filter(Boolean).map(Number),
  };
}
