/** One piece of teamwork, played through the command line and through MCP. The two boards must end the same. */
import { expect, test } from 'vitest';
import { listEvents, showTask } from '../src/core/index.ts';
import { testBoard } from './support/board.ts';
import { testCli } from './support/cli.ts';
import { startMcp } from './support/mcp.ts';

const PLAN = [
  ['schema'],
  ['api', 'schema'],
  ['auth', 'schema'],
  ['mail'],
  ['login', 'api', 'auth'],
  ['reset', 'auth', 'mail'],
  ['limits', 'api'],
  ['audit', 'auth'],
  ['docs', 'login', 'reset'],
  ['load', 'limits'],
  ['notes', 'docs', 'audit'],
  ['release', 'notes', 'load'],
].map(([ref, ...depends_on]) => ({ ref, title: `Build ${ref}`, content: '- [ ] tested', key: ref, depends_on }));

function throughCli(cli) {
  return (agent) => {
    const run = (args, stdin) => cli.json(args.map(String), { env: { T2A_AGENT: agent }, stdin });
    const held = (verb, task, ...rest) => run(['task', verb, task.id, '--claim', task.claim_id, ...rest]);
    return {
      plan: (items) => run(['task', 'add', '--batch'], JSON.stringify(items)),
      next: (status = 'todo') => run(['task', 'next', '--status', status]),
      log: (task, text) => held('log', task, text),
      check: (task) => held('check', task, 1),
      done: (task, result) => held('done', task, '--result', result),
      submit: (task, result) => held('submit', task, '--result', result),
      block: (task, reason) => held('block', task, '--reason', reason),
      review: (task, reason) => (reason ? held('reject', task, '--reason', reason) : held('approve', task)),
      unblock: (id, answer) => run(['task', 'unblock', id, '--answer', answer]),
      why: (id) => run(['task', 'why', id]),
    };
  };
}

function throughMcp(cli) {
  return async (agent) => {
    const { call } = await startMcp(cli.home, { env: { T2A_AGENT: agent } });
    return {
      plan: (tasks) => call('task_plan', { tasks }),
      next: (status = 'todo') => call('task_next', { statuses: [status] }),
      log: ({ id }, content) => call('task_log', { id, content }),
      check: ({ id }) => call('task_check', { id, item: 1 }),
      done: ({ id }, result) => call('task_done', { id, result }),
      submit: ({ id }, result) => call('task_submit', { id, result }),
      block: ({ id }, reason) => call('task_block', { id, reason }),
      review: ({ id }, reason) => call('task_review', { id, approve: !reason, reason }),
      unblock: (id, answer) => call('task_unblock', { id, answer }),
      why: (id) => call('task_why', { id }),
    };
  };
}

async function ok(call) {
  const reply = await call;
  expect(reply.error).toBeUndefined();
  return reply.data;
}

/** Each agent knows only what its brief tells it. */
async function work(agent, task) {
  const told = (kind) => task.tracks.find((track) => track.kind === kind)?.content;
  await ok(agent.log(task, `Read ${task.deps.map(({ result }) => result).join(' and ') || 'the brief'}`));
  if (task.external_key === 'mail' && !told('unblock')) return ok(agent.block(task, 'Which sender address?'));
  await ok(agent.check(task));
  const result = [task.external_key, told('unblock'), told('reject')].filter(Boolean).join('; ');
  return ok(task.external_key === 'login' ? agent.submit(task, result) : agent.done(task, result));
}

async function play(face) {
  const board = testBoard({ start: Date.now() });
  const cli = testCli(board.home);
  const [lead, reviewer, ...agents] = await Promise.all(['lead', 'reviewer', 'a1', 'a2', 'a3'].map(face(cli)));
  await ok(lead.plan(PLAN));
  for (let round = 0; round < 30; round++) {
    const claims = [];
    for (const agent of agents) claims.push(await agent.next());
    if (claims[0].error?.details.finished) break;
    for (const [index, claim] of claims.entries()) if (claim.ok) await work(agents[index], claim.data);
    if (claims.some((claim) => claim.ok)) continue;

    const question = (await ok(lead.why(12))).reasons.find(({ message }) => message.includes('Which sender'));
    if (question) await ok(lead.unblock(question.task_id, 'support@example.com'));
    const { data: submitted } = await reviewer.next('review');
    if (submitted)
      await ok(reviewer.review(submitted, submitted.result.includes('lockout') ? undefined : 'Add the lockout'));
  }
  const reader = board.as('reader');
  const tasks = PLAN.map((_, index) => showTask(reader, { id: index + 1 }));
  return { tasks, events: listEvents(reader, { after: 0, limit: 1000 }).items };
}

/** Without what must differ between two runs: times, random names, and the folder. */
const comparable = (board) =>
  JSON.parse(JSON.stringify(board), (key, value) =>
    value !== null && /^(ts|code|claim_id|claim_origin|lease_until|.*_at)$/.test(key) ? 'set' : value,
  );

/** Two writes in one millisecond leave a time unchanged, and so out of an event's data. */
const withoutTimes = ({ before, after, ...data }) => {
  const timeless = (fields = {}) => Object.entries(fields).filter(([key]) => !/_at$|^lease_until$/.test(key));
  return { ...data, before: timeless(before), after: timeless(after) };
};

test('the command line and MCP give the same tasks and events', async () => {
  const [byCli, byMcp] = (await Promise.all([play(throughCli), play(throughMcp)])).map(comparable);
  const eventsOf = ({ events }) => events.map((event) => ({ ...event, data: withoutTimes(event.data) }));
  expect(byMcp.tasks).toEqual(byCli.tasks);
  expect(eventsOf(byMcp)).toEqual(eventsOf(byCli));

  expect(byCli.tasks.map(({ status }) => status)).toEqual(Array(12).fill('done'));
  expect(byCli.tasks[3].result).toBe('mail; Unblocked: support@example.com');
  expect(byCli.tasks[4]).toMatchObject({ result: 'login; Sent back: Add the lockout', finished_by: 'reviewer' });
  const count = (kind) => byCli.events.filter((event) => event.kind === kind).length;
  expect(['task.block', 'task.reject', 'task.approve', 'task.claim'].map(count)).toEqual([1, 1, 1, 16]);
  expect(new Set(byCli.tasks.map(({ assignee }) => assignee))).toEqual(new Set(['a1', 'a2', 'a3', 'reviewer']));
});
