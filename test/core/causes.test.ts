/** The line that stands for a failed check, picked from what real test runners print. */
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { causeOf } from '../../src/core/pipeline/output/cause.ts';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { ROOT } from '../support/cli.ts';
import { write } from '../support/repository.ts';

const FAILING = `
it('handles error: empty cart', () => console.log('Error: logged on purpose'));
describe('cart', () => { it('adds tax', () => { throw new Error('1 is not 2'); }); });`;

const FROM_NODE = "import { describe, it } from 'node:test';";
const RUNNERS = {
  'node --test, as TAP': [FROM_NODE, '--test', '--test-reporter=tap'],
  'node --test, as spec': [FROM_NODE, '--test', '--test-reporter=spec'],
  vitest: ['', path.join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--globals'],
};

test.for(Object.entries(RUNNERS))(
  '%s: the failed test, or the error that stopped its file',
  ([, [imports, ...args]]) => {
    const causeIn = (source) => {
      const cwd = tempFolder();
      write(cwd, 'cart.test.mjs', imports + source);
      const env = cleanEnv(cwd, { FORCE_COLOR: '1' });
      const { stdout, stderr } = spawnSync(process.execPath, [...args, 'cart.test.mjs'], {
        cwd,
        env,
        encoding: 'utf8',
      });
      return causeOf(`> shop@1.0.0 test\n> node --test\n\n${stdout}${stderr}`);
    };
    expect(causeIn(FAILING)).toMatch(/^(not ok 1 -|✖|×) adds tax$/);
    expect(causeIn("import './gone.mjs';")).toMatch(/^Error.*: Cannot find module .*gone\.mjs/);
  },
);
