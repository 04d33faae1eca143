import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PATIENT } from '../run/running.ts';
import { tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

test('a stop ends an opencode that hangs over its settings, and releases the task', PATIENT, async () => {
  const [cli, bin] = [testCli(), tempFolder()];
  const pidFile = path.join(bin, 'pid');
  const script = `#!/bin/sh\n[ "$1" = debug ] || exit 0\necho $$ > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; exec sleep 600\n`;
  writeFileSync(path.join(bin, 'opencode'), script, { mode: 0o755 });
  await cli.json(['task', 'add', 'Price it']);
  const { child, ended } = cli.start(['run', '--with', 'opencode'], { env: { PATH: `${bin}:/usr/bin:/bin` } });
  await expect.poll(() => existsSync(pidFile), { timeout: 60_000 }).toBe(true);
  child.kill('SIGTERM');
  await ended;
  expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow('ESRCH');
  expect((await cli.json(['task', 'show', '1'])).data).toMatchObject({ status: 'todo', attempts: 0 });
});
