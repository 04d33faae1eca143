import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { digest } from '../../src/core/index.ts';
import { running } from '../run/running.ts';

/** Three tasks and a budget of a dollar. The PATH holds nothing but a stand-in for Claude Code. */
async function runCosting(total_cost_usd?: number) {
  const { cli, session } = running('One', 'Two', 'Three');
  const bin = path.join(cli.home, 'bin');
  const result = JSON.stringify({ type: 'result', subtype: 'success', result: 'Done', total_cost_usd });
  mkdirSync(bin);
  writeFileSync(path.join(bin, 'claude'), `#!/bin/sh\n/bin/cat > /dev/null\necho '${result}'\n`, { mode: 0o755 });
  const { stdout } = await cli.text(['run', '--json', '--with', 'claude', '--budget', '1'], { env: { PATH: bin } });
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).data ?? {});
  return { notices: events.filter(({ event }) => ['capped', 'uncounted'].includes(event)), ...digest(session, {}) };
}

test('--budget starts nothing more once it is spent', async () => {
  const notices = [{ event: 'capped', cap: 'budget', cost_usd: 1.2 }];
  expect(await runCosting(0.6)).toMatchObject({ notices, runs: 2, usage: { cost_usd: 1.2 } });
});

test('--budget ends the runner once a host has reported no cost', async () => {
  expect(await runCosting()).toMatchObject({ notices: [{ event: 'uncounted' }], runs: 1, uncounted_runs: 1 });
});
