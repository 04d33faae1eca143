// What t2a assumes of how a host ends: its words for an outage and an empty account, its own cap, and its cost when stopped.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { TOKENS_IN } from './dialects.mjs';

/** Runs the board, and returns the runner's events by name. */
async function run({ name, user }, ...flags) {
  const { stdout } = await user.attempt('t2a', 'run', '--json', '--with', name, '--max', '1', ...flags);
  const events = stdout.match(/.+/g).map((line) => JSON.parse(line).data ?? {});
  return (wanted) => events.filter(({ event }) => event === wanted);
}

const showTask = ({ user }) => user.t2a('task', 'show', 1);
const errorBody = (status, type, message) => ({ type: 'error', error: { type, code: type, status, message } });

async function outageChargesNobody(world) {
  const status = world.name === 'claude' ? 529 : 503;
  world.model.refusal = { status, body: errorBody(status, 'overloaded_error', 'Overloaded') };
  const named = await run(world, '--once');
  assert.equal(named('ended')[0].rule, 'rate_limited');
  assert.deepEqual(named('dropped'), []);
}

async function emptyAccountIsDropped(world) {
  const [status, type, message] =
    world.name === 'claude'
      ? [400, 'invalid_request_error', 'Your credit balance is too low to access the Anthropic API.']
      : [429, 'insufficient_quota', 'You exceeded your current quota, please check your plan and billing details.'];
  world.model.refusal = { status, body: errorBody(status, type, message) };
  assert.equal((await run(world, '--once'))('dropped').length, 1);
  assert.equal((await showTask(world)).attempts, 0);
}

const LOOK = { tool: 'task_show', args: { id: 1 } };

/** The second runner resumes the conversation, and must get as far on the same budget as the first did. */
async function capHolds(world) {
  const calls = [];
  while (calls.length < 2) {
    world.model.play(...Array(30).fill(LOOK));
    const named = await run(world, '--budget', '0.02');
    assert.deepEqual(
      named('ended').map(({ rule }) => rule),
      ['over_budget'],
    );
    assert.ok(named('capped')[0].cost_usd < 0.03, 'It went far past its cap');
    calls.push(world.model.requests.length);
  }
  assert.equal(calls[1], calls[0]);
}

async function silenceIsResumed(world) {
  const { model } = world;
  const stall = () => sleep(60_000, LOOK, { ref: false });
  model.play(LOOK, stall, { tool: 'task_done', args: { id: 1, result: 'Done' } });
  const named = await run(world, '--idle', '15s');
  assert.equal(named('ended')[0].rule, 'reported_done');
  assert.ok(model.requests[2].includes(model.callIds[0]), 'The conversation was not resumed');
  const { usage } = await showTask(world);
  assert.equal(usage.input_tokens, (model.requests.length - 1) * TOKENS_IN);
}

async function timeoutIsCounted(world) {
  world.model.play(LOOK, () => sleep(60_000, LOOK, { ref: false }));
  assert.equal((await run(world, '--timeout', '15s'))('ended')[0].rule, 'agent_failed');
  assert.ok((await showTask(world)).usage.cost_usd > 0, 'The cost of the stopped run is unknown');
}

const only = (hosts, scenario) => Object.assign(scenario, { hosts });

export const ENDINGS = {
  'ending: an overloaded service charges nobody': only(['claude', 'codex', 'opencode'], outageChargesNobody),
  'ending: an empty account is dropped': only(['claude', 'codex', 'opencode'], emptyAccountIsDropped),
  'ending: its own cap holds the budget': only(['claude'], capHolds),
  'ending: a silent agent is resumed': only(['claude'], silenceIsResumed),
  'ending: a run that times out is counted': only(['claude'], timeoutIsCounted),
};
