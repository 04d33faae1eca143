/** Refusals and their details, a held lock, and settings that must be accepted. */
import { standInHosts } from '../../hosts/hosting.ts';
import { gitIn, write } from '../../support/repository.ts';
import { rawDatabase } from '../../support/scenes.ts';
import { repositoryFor, type Walker } from './walker.ts';

const TOUR = `
lead: init shop
lead: setup codex --dry-run
lead: project add shop
lead: task add --batch < [{"title":"A","priority":"soon"}]
lead: task add --batch < [{"title":|?
lead: task add Open
lead: task wait @Open --timeout 1ms
lead: task nothing
lead: nothing
lead: doctor --db notes.txt
lead: status --remote box`;

const SAVED = `
dev: run --save --workers 2 --label a --check true --setup true --land --into main --squash --push --keep --watch --submit --max-runs 9 --for 1h --budget 5 --timeout 1h --max 2 --backoff 1s --lease 1m --with claude -- --verbose
dev: run --save --worktree --trust-exit -- true`;

export async function faults(walker: Walker) {
  const { cli, start, walk } = walker;
  const bin = standInHosts();
  const env = { PATH: bin };
  write(bin, 'ssh', '#!/bin/sh\nexit 255\n');
  write(cli.home, 'notes.txt', 'Not a database');
  await walk(TOUR, { env });

  const db = rawDatabase(cli.path);
  db.exec('BEGIN IMMEDIATE');
  const runner = start('bot: run --once --trust-exit -- sh -c true', { env });
  await runner.emits('locked');
  db.exec('ROLLBACK');
  await runner.ended;

  // A submodule that cannot be fetched gives the run a warning.
  const cwd = repositoryFor(walker, 'shop', { '.gitmodules': '[submodule "lib"]\npath = lib\nurl = ./missing\n' });
  gitIn(cwd, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
  gitIn(cwd, 'commit', '-qm', 'Add a submodule');
  await walk(`dev: task add Tie\ndev: run --once --worktree -- sh -c true${SAVED}`, { cwd, env });
  write(cwd, '.t2a.json', JSON.stringify({ project: 'shop', run: { check: 'true', command: ['true'] } }));
  await walk('dev: run', { cwd, env });
  await walk('lead: init shop --local', { env: { ...env, T2A_PROJECT: 'other' } });
}
