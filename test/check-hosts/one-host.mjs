// Runs scenarios for one host. main.mjs starts this inside the network namespace.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import { MockModel } from './mock-model.mjs';
import { SCENARIOS } from './scenarios.mjs';
import { newUser } from './user.mjs';

const [name, installed, scratch, ...titles] = process.argv.slice(2);
assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'A host runs only where there is nothing but loopback');

for (const [index, scenario] of titles.filter((title) => SCENARIOS[title].hosts?.includes(name) ?? true).entries()) {
  const model = await new MockModel().start();
  const user = await newUser(path.join(scratch, `${name}-${index + 1}`), name, installed, model.url);
  if (index === 0) console.log(`\n${name}: ${await user.run(name, '--version')}`);
  const title = `Greet customer ${randomUUID()}`;
  await user.t2a('task', 'add', title);
  try {
    await SCENARIOS[scenario]({ name, title, user, model });
    assert.deepEqual(model.faults, []);
    console.log(`  ok      ${scenario}`);
  } catch (error) {
    process.exitCode = 1;
    const { output } = await user.attempt('t2a', 'task', 'output', 1);
    console.log(`  FAILED  ${scenario}`);
    console.log([error.message, ...model.faults, output].join('\n').replace(/^/gm, '          '));
  }
  model.stop();
}
