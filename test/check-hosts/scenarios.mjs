// What must hold for every host. Each scenario starts with one task on a new board, and throws if it does not hold.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TOKENS_IN } from './dialects.mjs';
import { ENDINGS } from './endings.mjs';
import { HOSTS } from './hosts.mjs';
import { ordinaryWork, ownRulesDecide } from './ordinary-work.mjs';

const [FILE, CONTENT, RESULT] = ['greeting.txt', 'Hello', 'Wrote the greeting'];

/** Over ACP, every host has t2a's tools. */
const shellOf = ({ name, isAcp }) => (isAcp ? undefined : HOSTS[name].shell);

/** The step in which the agent reports on its task: by a tool, or by the command where the host has no such tools. */
function report(world, verb, field, text) {
  const flag = verb === 'log' ? '' : `--${field} `;
  return (
    shellOf(world)?.(`t2a task ${verb} 1 ${flag}'${text}'`) ?? {
      tool: `task_${verb}`,
      args: { id: 1, [field]: text },
    }
  );
}

/** Over ACP, opencode does not say how many tokens a turn took. */
const tokensIn = ({ name, isAcp, model }) => (isAcp && name === 'opencode' ? null : model.requests.length * TOKENS_IN);

const finish = (world) => report(world, 'done', 'result', RESULT);
const runBoard = ({ agent, user }) =>
  user.run('t2a', 'run', '--with', agent, '--land', '--backoff', '1s', '--max', '1');
const showTask = ({ user }) => user.t2a('task', 'show', 1);

/** The step that writes the file. The task's folder is known only once the runner has made it. */
const writeFile =
  ({ name, user }) =>
  async () => {
    const { folder } = await showTask({ user });
    assert.ok(!folder.startsWith(user.repository + path.sep), "The task's folder is inside the checkout");
    return HOSTS[name].write(path.join(folder, FILE), CONTENT);
  };

/** A step that a person's message comes just before. */
const afterMessage =
  ({ user }, message, step) =>
  async () => {
    await user.t2a('task', 'tell', 1, message);
    return step;
  };

async function assertLanded(world) {
  const { status, landing, attempts, result } = await showTask(world);
  assert.deepEqual(
    { status, landing, attempts, result },
    { status: 'done', landing: 'landed', attempts: 0, result: RESULT },
  );
  assert.equal(await world.user.run('git', 'show', `main:${FILE}`), CONTENT);
}

async function taskLands(world) {
  const { model } = world;
  model.play(writeFile(world), finish(world));
  await runBoard(world);
  assert.ok(model.requests[0]?.includes(world.title), 'The model was not given the task');
  await assertLanded(world);
  const { usage } = await showTask(world);
  assert.equal(usage.input_tokens, tokensIn(world), 'The tokens were miscounted');
}

async function questionIsAnswered(world) {
  const { model, user } = world;
  const [question, answer] = [randomUUID(), randomUUID()];
  model.play(report(world, 'block', 'reason', question));
  await user.attempt('t2a', 'run', '--with', world.agent, '--land');
  const { status, blocked_reason } = await showTask(world);
  assert.deepEqual({ status, blocked_reason }, { status: 'blocked', blocked_reason: question });

  // The board never learns the id that the model gave its call, so only the conversation can bring it back.
  const [callId] = model.callIds;
  await user.t2a('task', 'unblock', 1, '--answer', answer);
  model.play(writeFile(world), finish(world));
  await runBoard(world);
  assert.ok(model.requests[0]?.includes(answer), 'The model was not given the answer');
  assert.ok(model.requests[0].includes(callId), 'The conversation was not resumed');
  await assertLanded(world);
}

async function messageArrives(world) {
  const { model } = world;
  const [first, second] = [randomUUID(), randomUUID()];
  model.play(
    afterMessage(world, first, report(world, 'log', 'content', 'Starting')),
    // The agent ends its turn with no further call, so the runner has to bring this one.
    afterMessage(world, second, { text: 'Stopping here.' }),
    writeFile(world),
    finish(world),
  );
  await runBoard(world);
  assert.ok(model.requests[1]?.includes(first), "The message did not come with the agent's next call");
  assert.ok(model.requests[2]?.includes(second), 'The message did not reach an agent that made no call');
  await assertLanded(world);
}

async function silenceIsReminded(world) {
  const { model } = world;
  model.play(writeFile(world), { text: 'That is all.' }, finish(world));
  await runBoard(world);
  assert.ok(model.requests[2]?.includes('You ended without a report'), 'The agent was not reminded');
  assert.ok(model.requests[2].includes(model.callIds[0]), 'The reminder began a new conversation');
  await assertLanded(world);
  const { usage } = await showTask(world);
  assert.equal(usage.input_tokens, tokensIn(world), 'The tokens of the two turns were miscounted');
}

async function limitChargesNobody(world) {
  const { model, user } = world;
  model.limited = true;
  model.play(writeFile(world), finish(world));
  const running = runBoard(world);
  const ended = running.then(
    () => true,
    () => true,
  );
  const wasReleased = async () => (await user.t2a('events')).some(({ kind }) => kind === 'task.release');
  // The limit lasts until the host has given up, or its own retries would hide it from the runner.
  while (!(await wasReleased()) && !(await Promise.race([ended, sleep(1000)])));
  const refused = model.requests.length;
  model.limited = false;
  await running;
  assert.ok(refused > 0, 'The model refused nothing');
  assert.ok(await wasReleased(), 'The task was never released');
  await assertLanded(world);
}

/** With no runner, and no call to t2a after the claim, only a hook can bring the message. */
async function hookDelivers(world) {
  const { name, model, user } = world;
  const { trust, byHand, write } = HOSTS[name];
  const message = randomUUID();
  await user.t2a('setup', name);
  await trust?.(user);
  model.play(
    { tool: 'task_next', args: {} },
    afterMessage(world, message, write(path.join(user.repository, FILE), CONTENT)),
  );
  await user.run(name, ...byHand, 'Work from the board');
  assert.ok(model.requests[1]?.includes(world.title), 'The tool did not return the task');
  assert.ok(model.requests[2]?.includes(message), 'No hook delivered the message');
}

/** The user has trusted only the checkout, and has not committed the settings. */
async function settingsApply(world) {
  const { name, model, user } = world;
  const { trust, localSetting } = HOSTS[name];
  const word = randomUUID();
  const { files, steps = [] } = localSetting(word);
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(user.repository, file)), { recursive: true });
    writeFileSync(path.join(user.repository, file), content);
  }
  await trust?.(user);
  model.play(...steps, writeFile(world), finish(world));
  await runBoard(world);
  assert.ok(model.requests.at(-1)?.includes(word), "The checkout's settings had no effect in the task's folder");
  await assertLanded(world);
}

/** The author is a script, so all that the model is asked comes from the reviewer. */
async function reviews(world) {
  const { name, model, user } = world;
  const [finding, approval] = [randomUUID(), randomUUID()];
  const answer = (approve, reason) =>
    shellOf(world)?.(`t2a task ${approve ? 'approve' : 'reject'} 1 --reason ${reason}`) ?? {
      tool: 'task_review',
      args: { id: 1, approve, reason },
    };
  model.play(answer(false, finding), { text: 'Sent back.' }, answer(true, approval));
  const author = `if grep -q ${finding}; then printf ${CONTENT}; else printf Goodbye; fi > ${FILE}
    t2a task done 1 --result '${RESULT}'`;
  await user.run('t2a', 'run', '--land', '--review-with', world.agent, '--', 'sh', '-c', author);
  assert.ok(model.requests[0]?.includes('+Goodbye'), 'The reviewer was not given the patch');
  assert.ok(model.requests[2]?.includes(finding), 'The second review was not given the findings');
  assert.ok(!model.requests[2].includes(model.callIds[0]), 'The second review was no new conversation');
  await assertLanded(world);
  const { finished_by, agent_review, usage } = await showTask(world);
  assert.ok(finished_by.includes(`${name}-reviewer-`), 'The approval is under another name');
  assert.equal(agent_review.findings, approval);
  assert.equal(usage.input_tokens, tokensIn(world), "The reviewer's tokens were miscounted");
}

/** The first draft has a fault, so the host must also take up its conversation again. */
async function plans(world) {
  const { name, model, user } = world;
  const goal = `Sell ${randomUUID()}`;
  const draft = (needs) => `# Shop\n\n## Task 1: Cart\n\nDepends on: ${needs}\n\n- [ ] It holds items\n`;
  const writePlan = (needs) => () =>
    HOSTS[name].write(/T2A_PLAN_FILE also names: (.+?plan\.md)/.exec(model.requests[0])[1], draft(needs));
  const addTask = shellOf(world)?.('t2a task add Early') ?? { tool: 'task_add', args: { title: 'Early' } };
  model.play(addTask, writePlan('Task 7'), { text: 'Written.' }, writePlan('none'), { text: 'Mended.' });
  const { remarks } = await user.t2a('plan', goal, '--with', world.agent, '--yes');
  assert.ok(model.requests[0].includes(goal), 'The model was not given the goal');
  assert.ok(model.requests[1].includes('A planner cannot change the board'), 'The planner was not refused');
  assert.ok(model.requests[3].includes('depends on Task 7'), 'The fault did not go back');
  assert.ok(model.requests[3].includes(model.callIds[0]), 'The fault began a new conversation');
  assert.equal(remarks, 'Mended.');
  const titles = (await user.t2a('task', 'list')).map(({ title }) => title);
  assert.deepEqual(titles, [world.title, 'Shop', 'Task 1: Cart']);
  assert.equal(await user.run('git', 'ls-files', '--others', '*plan*'), '');
}

/** These are about a host's own sandbox, flags, hooks and stream. */
export const NOT_OVER_ACP = [
  'ordinary work, with bubblewrap',
  'after setup, a hook delivers a message',
  "the user's own rules and flags decide",
  ...Object.keys(ENDINGS),
];

export const SCENARIOS = {
  'a task is done and lands': taskLands,
  'ordinary work, with bubblewrap': (world) => ordinaryWork(world, { hasBubblewrap: true }),
  'ordinary work, without bubblewrap': (world) => ordinaryWork(world, { hasBubblewrap: false }),
  "the user's own rules and flags decide": ownRulesDecide,
  'a question blocks, and its answer arrives': questionIsAnswered,
  'it reviews work, sends it back once, and approves': reviews,
  'it plans, and mends its plan': plans,
  'a message arrives': messageArrives,
  'an agent that does not report is reminded': silenceIsReminded,
  'a 429 charges nobody': limitChargesNobody,
  "the checkout's trust and local settings apply": settingsApply,
  'after setup, a hook delivers a message': hookDelivers,
  ...ENDINGS,
};
