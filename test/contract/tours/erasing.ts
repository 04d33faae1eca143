/** Purging tasks whose text has a copy in every kind of place, the first while a reader keeps the old bytes alive. */
import { FINISHED, standInHosts } from '../../hosts/hosting.ts';
import { write } from '../../support/repository.ts';
import { rawDatabase } from '../../support/scenes.ts';
import { repositoryFor, type Walker } from './walker.ts';

const COPIES = `
dev: project add shop
dev: task add Password
dev: task add Passcode
dev: run --worktree --with claude
dev: task add Quote --content Password_Passcode
dev: report --out ../report.md
dev: db backup
dev: task remove @Password,@Passcode --yes`;

export async function erasing(walker: Walker) {
  const { cli, walk } = walker;
  write(cli.home, 'plays.json', JSON.stringify([FINISHED.claude('Changed'), FINISHED.claude('Changed')]));
  await walk(COPIES, { cwd: repositoryFor(walker, 'shop'), env: { PATH: standInHosts() } });
  const db = rawDatabase(cli.path);
  db.exec("UPDATE runs SET host = 'box', output_path = '/run.log'; BEGIN; SELECT count(*) FROM tasks");
  await walk('dev: task purge @Password\ndev: prune --older-than 1ms --yes\ndev: task purge @Password --yes');
  db.exec('ROLLBACK');
  await walk('dev: task purge @Passcode --yes');
}
