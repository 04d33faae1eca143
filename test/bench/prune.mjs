// Pruning a year of four workers, while an agent goes on renewing its lease.
import { execFile } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { promisify } from 'node:util';
import { BIN, benchEnv, report, t2a, timed } from './measure.mjs';
import { copyOfYear } from './year.mjs';

export default async function pruning() {
  const db = copyOfYear('pruned.db');
  const start = (...args) => promisify(execFile)(process.execPath, [BIN, ...args], { env: benchEnv({ T2A_DB: db }) });
  const { id } = JSON.parse(t2a(db, ['task', 'add', 'Beside the prune', '--json']).stdout).data;
  t2a(db, ['task', 'claim', String(id)]);
  const stats = () =>
    JSON.stringify({ ...JSON.parse(t2a(db, ['stats', '--since', '400d', '--json']).stdout).data, since: 0 });
  const [sizeBefore, statsBefore] = [statSync(db).size, stats()];

  let running = true;
  const pruned = timed(() => start('prune', '--older-than', '7d', '--yes')).finally(() => {
    running = false;
  });
  const waits = [];
  while (running) waits.push((await timed(() => start('task', 'heartbeat', String(id)))).ms);
  const { ms } = await pruned;
  if (stats() !== statsBefore) throw new Error('The prune changed the statistics.');

  const size = statSync(db).size;
  const note = `${Math.round(size / 1e6)} MB of ${Math.round(sizeBefore / 1e6)}, in ${Math.round(ms / 1000)} s`;
  report('that year after `prune --older-than 7d`', (100 * size) / sizeBefore, '%', { most: 10, note });
  report('the slowest heartbeat beside that prune', Math.max(...waits), 'ms', {
    most: 5000,
    note: `of ${waits.length}`,
  });
  rmSync(db);
}
