import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { serveBoard } from '../support/mcp.ts';
import { rawDatabase } from '../support/scenes.ts';

/** Task 1 is the agent's own, 2 is ready, 3 waits for review and 4 was removed. */
function underRunner() {
  const board = testBoard();
  const ann = board.as('ann');
  core.addTask(ann, { title: 'Own', content: '- [ ] Priced', labels: 'needs-review' });
  for (const title of ['Ready', 'Submitted', 'Removed']) core.addTask(ann, { title });
  core.submitTask(board.as('run-2'), { id: 3, result: 'Look' });
  core.removeTask(ann, { id: 4, confirmed: true });
  /** Starts a run on a task, and gives what its agent gets. */
  function start(id: number) {
    board.advance(1000);
    const skip = core
      .listTasks(ann, {})
      .items.map((task) => task.id)
      .filter((other) => other !== id);
    const { claim } = core.runnerCall(board.as('run-1'), 'take', { skip, lease: '5m', host: 'here', folder: '' });
    const env = { ...board.env, T2A_TASK_ID: String(id), T2A_CLAIM: claim };
    const workspace = core.openWorkspace({ env, cwd: board.home });
    const agent = { ...core.openSession(workspace, { caller: 'other', clock: board.clock }), store: ann.store };
    const end = () =>
      core.runnerCall(board.as('run-1'), 'settle', { id, claim, ending: { verb: 'done', text: '' }, evidence: {} });
    return { agent, workspace, end };
  }
  const db = rawDatabase(board.path);
  const contents = () =>
    ['tasks', 'events', 'task_tracks', 'projects', 'meta', 'trash'].map((table) =>
      db.prepare(`SELECT * FROM ${table}`).all(),
    );
  return { board, ann, contents, start, ...start(1), show: (id: number) => core.showTask(ann, { id }) };
}

const REFUSED = {
  "approving another worker's task": (agent) => core.approveTask(agent, { id: 3 }),
  'rejecting it': (agent) => core.rejectTask(agent, { id: 3 }),
  'taking the next task': (agent) => core.nextTask(agent, {}),
  'finishing another task': (agent) => core.doneTask(agent, { id: 2, result: 'Mine now' }),
  'editing it': (agent) => core.updateTask(agent, { id: 2, title: 'New' }),
  'logging on it': (agent) => core.logOnTask(agent, { id: 2, content: 'Hello' }),
  'making it wait': (agent) => core.addDependency(agent, { id: 2, on: 1 }),
  'giving it a child': (agent) => core.addTask(agent, { title: 'Part', parent: '2' }),
  'a bulk change': (agent) => core.changeTasks(agent, { ids: [1, 2] }, (as, id) => core.blockTask(as, { id })),
  'its dry run': (agent) => core.changeTasks(agent, { ids: [2], dryRun: true }, (as, id) => core.blockTask(as, { id })),
  force: (agent) => core.doneTask(agent, { id: 1, force: true }),
  'dropping its label': (agent) => core.updateTask(agent, { id: 1, removeLabels: 'needs-review' }),
  'dropping its criteria': (agent) => core.updateTask(agent, { id: 1, content: '' }),
  'archiving its task': (agent) => core.moveTask(agent, { id: 1, status: 'archive' }),
  'removing it': (agent) => core.removeTask(agent, { id: 1, confirmed: true }),
  'restarting itself': (agent) => core.tellTask(agent, { id: 1, content: 'Again', restart: true }),
  'holding it for ever': (agent) => core.heartbeatTask(agent, { id: 1, lease: 'none' }),
  pausing: (agent) => core.pauseWork(agent, {}),
  importing: (agent) => importTasks(agent, { from: Buffer.from('title,status\nMore,todo\n'), name: 'more.csv' }),
  restoring: (agent) => core.restoreTask(agent, { id: 4 }),
  purging: (agent) => core.purgeTask(agent, { id: 4, confirmed: true }),
  pruning: (agent) => core.prune(agent, { olderThan: '1s', confirmed: true }),
  'restoring the database': (agent) => core.restoreDatabase(agent, { file: 'old.db', confirmed: true }),
  'adding a project': (agent) => core.addProject(agent, { name: 'web' }),
  'choosing a project': (agent) => core.setDefaultProject(agent, { project: 'default' }),
  'changing the config': (agent) => core.setConfig(agent, agent.configPath, { key: 'user', name: 'bob' }),
};

test.each(Object.entries(REFUSED))("a runner's agent is refused %s, and nothing changes", (_name, call) => {
  const { agent, contents } = underRunner();
  const before = contents();
  expect(refusal(() => call(agent))).toMatchObject({ code: 'NOT_ALLOWED', details: { own_task: 1 } });
  expect(contents()).toEqual(before);
  expect(existsSync(agent.configPath)).toBe(false);
});

test('it may report on its own task, and does so as its worker', () => {
  const { agent, show, end } = underRunner();
  expect(core.logOnTask(agent, { id: 1, content: 'Started' }).actor).toBe('run-1');
  core.heartbeatTask(agent, { id: 1 });
  core.checkTask(agent, { id: 1, item: 1, checked: true });
  core.doneTask(agent, { id: 1, result: 'Priced' });
  end();
  expect(show(1)).toMatchObject({ content: '- [x] Priced', result: 'Priced' });
});

test('it cannot answer its own question, or finish a task that it has let go', () => {
  const { agent } = underRunner();
  core.blockTask(agent, { id: 1, reason: 'May I?' });
  // An MCP server forgets a claim that has ended.
  const byName = { ...agent, claims: new Map() };
  for (const verb of [core.unblockTask, core.releaseTask])
    expect(refusal(() => verb(byName, { id: 1 })).code).toBe('NOT_ALLOWED');
  expect(refusal(() => core.doneTask(byName, { id: 1 })).code).toBe('CONFLICT');
});

test('what it adds waits as an idea, whatever status it asks for', () => {
  const { agent } = underRunner();
  const added = core.addTask(agent, { title: 'More', status: 'done', dependsOn: [1] });
  expect(added).toMatchObject({ status: 'idea', done_at: null, found_in: 1, waiting_on: [1] });
  expect(refusal(() => core.moveTask(agent, { id: added.id, status: 'todo' })).code).toBe('NOT_ALLOWED');
});

test('a task is split once, its parts keep its labels, and they are not split again', () => {
  const { ann, agent, end, start, show } = underRunner();
  const part = core.addTask(agent, { title: 'Part', parent: '1', labels: 'ui' });
  expect(part).toMatchObject({ status: 'todo', labels: ['needs-review', 'ui'] });
  end();
  const second = start(part.id);
  const smaller = core.addTask(second.agent, { title: 'Smaller part', parent: String(part.id) });
  expect(smaller.status).toBe('idea');
  second.end();
  for (const { id } of [smaller, part]) {
    core.submitTask(ann, { id });
    core.approveTask(ann, { id, force: true });
  }
  expect(show(1).waiting_on).toEqual([]);
  expect(core.addTask(start(1).agent, { title: 'Another part', parent: '1' }).status).toBe('idea');
});

test('an agent that takes a claim with no run, or works on another board, is not confined', () => {
  const { ann, agent } = underRunner();
  const { claim_id } = core.claimTask(ann, { id: 2 });
  for (const inherited of [
    { id: 2, claim: claim_id },
    { id: 1, claim: 'of-another-board' },
  ])
    expect(core.addTask({ ...agent, inherited }, { title: 'More' }).status).toBe('todo');
});

test('over MCP it meets the same rule, and nothing tells it to take more work', async () => {
  const { board, workspace } = underRunner();
  const { client, call } = await serveBoard({ ...board, workspace });
  expect((await call('task_review', { id: 3, approve: true })).error.code).toBe('NOT_ALLOWED');
  const replies = [
    await call('task_block', { id: 1, reason: 'Why?' }),
    await call('task_next'),
    await call('task_heartbeat', { id: 1 }),
  ];
  expect(replies.map(({ ok }) => ok)).toEqual([true, false, false]);
  const said = [replies, client.getInstructions(), await client.listTools(), await client.listPrompts()];
  expect(JSON.stringify(said)).not.toMatch(/task_next|task_claim/);
});
