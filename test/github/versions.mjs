// Finds or installs the real gh, and runs a script where gh can reach nothing but this machine.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';

const succeeds = (program, ...args) => spawnSync(program, args, { stdio: 'ignore' }).status === 0;

export const installedByDebian = () =>
  succeeds('dpkg', '--verify', 'gh') && existsSync('/usr/bin/gh') ? '/usr/bin/gh' : undefined;

/** Each returns the program's path. It installs into `folder` only, and needs no root. */
export const SOURCES = {
  debian(folder) {
    const program = installedByDebian() ?? path.join(folder, 'usr/bin/gh');
    if (existsSync(program)) return program;
    mkdirSync(folder, { recursive: true });
    execFileSync('apt-get', ['download', 'gh'], { cwd: folder, stdio: 'inherit' });
    const archive = readdirSync(folder).find((name) => name.endsWith('.deb'));
    execFileSync('dpkg-deb', ['--extract', archive, '.'], { cwd: folder });
    return program;
  },
  'conda-forge'(folder) {
    const program = path.join(folder, 'bin/gh');
    if (existsSync(program)) return program;
    const installer = ['micromamba', 'mamba', 'conda'].find((name) => succeeds(name, '--version'));
    if (!installer) throw new Error('it needs micromamba, mamba or conda');
    const flags = ['--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
    execFileSync(installer, ['create', ...flags, 'gh'], { stdio: 'inherit' });
    return program;
  },
};

/** Anybody but root needs a user namespace to make a network namespace. Returns whether the command succeeded. */
export function withoutNetwork(...command) {
  const flags = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  const line = [...flags, 'sh', '-ec', 'ip link set lo up; exec "$@"', 'sh', ...command];
  return spawnSync('unshare', line, { env: { PATH: `${process.env.PATH}:/usr/sbin` }, stdio: 'inherit' }).status === 0;
}
