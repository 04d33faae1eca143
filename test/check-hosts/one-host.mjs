// Runs scenarios for one host. main.mjs starts this inside the network namespace.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import { HOSTS } from './hosts.mjs';
import { MockModel } from './mock-model.mjs';
import { NOT_OVER_ACP, SCENARIOS } from './scenarios.mjs';
import { newUser } from './user.mjs';

const [choice, installed, scratch, ...titles] = process.argv.slice(2);
const name = choice.replace('acp:', '');
const isAcp = name !== choice;
/** What `--with` is given. */
const agent = isAcp ? `acp:${HOSTS[name].acp}` : name;
assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'A host runs only where there is nothing but loopback');

const applies = (title) =>
  (SCENARIOS[title].hosts?.includes(choice) ?? true) && !(isAcp && NOT_OVER_ACP.includes(title));

for (const [index, scenario] of titles.filter(applies).entries()) {
  const model = await new MockModel().start();
  const user = await newUser(
    path.join(scratch, `${choice.replace(':', '-')}-${index + 1}`),
    name,
    installed,
    model.url,
  );
  if (index === 0) console.log(`\n${choice}: ${await user.run(name, '--version')}`);
  const title = `Greet customer ${randomUUID()}`;
  await user.t2a('task', 'add', title);
  try {
    await SCENARIOS[scenario]({ name, agent, isAcp, title, user, model });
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
