/** Lets commands share one ssh login: through the user's own control socket if they have one, or else through ours. */
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Environment, SECOND_MS } from '../../../core/index.ts';

/** A socket's path holds 103 bytes on macOS. The folder is followed by a slash, the name, and ssh's suffix of 17. */
const LONGEST_FOLDER = 45;
const NAME_LENGTH = 40;
/** `Match exec` and `CanonicalizeHostname` can make reading the config as slow as the network. */
const CONFIG_WAIT_MS = 15 * SECOND_MS;
/** Variables that differ from one command to the next, and choose no route. */
const INCIDENTAL = /^(T2A_.*|TASKCLI_.*|PWD|OLDPWD|SHLVL|_)$/;

/** Whoever can reach a control socket can use the login, so its folder must be ours alone. */
function isPrivate(folder: string, uid: number): boolean {
  try {
    mkdirSync(folder, { mode: 0o700, recursive: true });
    const found = lstatSync(folder);
    return found.isDirectory() && found.uid === uid && (found.mode & 0o077) === 0;
  } catch {
    return false;
  }
}

/** Undefined on Windows, whose OpenSSH cannot share a connection, and when no folder is private and short enough. */
export function socketFolder(env: Environment, bases = [env.XDG_RUNTIME_DIR, os.tmpdir(), '/tmp']): string | undefined {
  const uid = process.getuid?.();
  if (uid === undefined) return undefined;
  return bases
    .flatMap((base) => (base ? [path.join(base, `t2a-ssh-${uid}`)] : []))
    .find((folder) => /^\/[\w./-]+$/.test(folder) && folder.length <= LONGEST_FOLDER && isPrivate(folder, uid));
}

/**
 * Every setting that ssh would use for the host, one on each line, found without connecting. Empty if it cannot say.
 */
function configFor(program: string, host: string, env: Environment): Promise<string> {
  return new Promise((resolve) => {
    const options = { env, timeout: CONFIG_WAIT_MS, windowsHide: true };
    execFile(program, ['-G', '-T', '--', host], options, (error, config) => resolve(error ? '' : config)).stdin?.end();
  });
}

/**
 * A hash of everything that decides where a login ends up. ssh's own `%C` leaves out the proxy and the keys, so it
 * could give two machines one socket. A proxy is a program, which may choose its route by any variable, such as
 * `AWS_PROFILE`.
 */
function socketName(program: string, host: string, config: string, env: Environment): string {
  const variables = /^proxy(command|jump) /m.test(config)
    ? Object.keys(env).filter((name) => !INCIDENTAL.test(name))
    : ['SSH_AUTH_SOCK'];
  const route = [program, host, config, variables.sort().map((name) => [name, env[name]])];
  return createHash('sha256').update(JSON.stringify(route)).digest('hex').slice(0, NAME_LENGTH);
}

/** The settings to give ssh with `-o`. */
export async function sharingSettings(program: string, host: string, env: Environment): Promise<string[]> {
  const config = await configFor(program, host, env);
  const setting = (name: string): string | undefined => config.match(new RegExp(`^${name} (.*)`, 'm'))?.[1];
  if (setting('controlpath')) {
    // A master that does not persist would be this command's ssh, and its end would cut off everyone who had joined it.
    return setting('controlmaster')?.startsWith('auto') && setting('controlpersist') !== 'no'
      ? []
      : ['ControlMaster=no'];
  }
  // A ControlMaster with no path means that the user has turned sharing off for this host.
  const folder = setting('controlmaster') === 'false' && socketFolder(env);
  if (!folder) return [];
  return [
    'ControlMaster=auto',
    `ControlPath=${folder}/${socketName(program, host, config, env)}`,
    'ControlPersist=120',
  ];
}
