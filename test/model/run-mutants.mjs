/** `npm run mutants`: fails unless the quick model test passes on the core as it is, and catches every mutant. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { MUTANTS, mutate } from './mutants.mjs';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/model/mutant.config.mjs'];

function modelTest(mutant) {
  const env = {
    ...process.env,
    NO_COLOR: '1',
    T2A_MUTANT: mutant,
    T2A_MODEL_SECONDS: undefined,
    T2A_MODEL_SHRINK_SECONDS: '0',
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, VITEST, { env, encoding: 'utf8' });
  return { passed: status === 0, output: stdout + stderr };
}

for (const [name, { file }] of Object.entries(MUTANTS)) mutate(name, readFileSync(file, 'utf8'));

const control = modelTest('');
if (!control.passed) throw new Error(`The model test fails with no mutant:\n${control.output}`);

for (const name of Object.keys(MUTANTS)) {
  const { passed, output } = modelTest(name);
  // Only a counterexample counts: a mutant that does not compile would fail the test too.
  const [, steps, check] = /shrunk to (\d+) steps:.*?Broken: (.*?)(?:: Expected|\n)/s.exec(output) ?? [];
  if (steps) console.log(`caught  ${name} (${check})`);
  else {
    console.log(`MISSED  ${name}${passed ? '' : `\n${output}`}`);
    process.exitCode = 1;
  }
}
