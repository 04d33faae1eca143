import { expect, test } from 'vitest';
import { setProject } from '../../src/core/index.ts';
import { tempFolder, testBoard } from '../support/board.ts';
import { serveBoard, startMcp } from '../support/mcp.ts';

const ids = (rows) => rows.map(({ id }) => id);
const ann = () => startMcp(tempFolder(), { args: ['--agent', 'ann'] });

test('an agent plans, claims, logs and finishes, and the next task gets its result', async () => {
  const { call, data } = await ann();
  await data('task_add', { title: 'Design 登录', key: 'design', labels: ['ui'] });
  await data('task_add', { title: 'Build', depends_on: ['1'], priority: 'high' });
  expect(await data('task_add', { title: 'again', key: 'design' })).toMatchObject({ id: 1, existing: true });
  expect(ids(await data('task_ready'))).toEqual([1]);
  expect(ids(await data('task_list', { label: 'ui' }))).toEqual([1]);
  expect(ids(await data('task_search', { q: '登录' }))).toEqual([1]);

  const claimed = await call('task_next', { lease: '5m' });
  expect(claimed.data).toMatchObject({ id: 1, assignee: 'ann', dependents: [{ id: 2 }] });
  expect(claimed.note).toMatch(/5m.*task_heartbeat.*task_done \{"id":1/);
  expect(await data('task_log', { id: 1, content: 'halfway' })).toMatchObject({ task_id: 1, actor: 'ann' });
  expect((await data('task_heartbeat', { id: 1, lease: '1h' })).lease_until).toBeGreaterThan(claimed.data.lease_until);
  expect(await data('task_done', { id: 1, result: 'see design.md' })).toMatchObject({ status: 'done', unblocked: [2] });
  expect((await data('task_done', { id: 1 })).result).toBe('see design.md');

  expect((await data('task_claim', { id: 2 })).deps).toMatchObject([{ id: 1, result: 'see design.md' }]);
  expect((await data('task_logs', { id: 1 })).map(({ kind }) => kind)).toEqual(['note', 'done']);
  expect((await data('task_report', { deliverables: true })).markdown).toContain('see design.md');
  expect((await data('task_report', { task: 1 })).markdown).toContain('halfway');
  expect((await data('task_report', { task: 1, withLogs: false })).markdown).not.toContain('halfway');
  expect(await data('events', { kind: 'task.claim', actor: 'ann' })).toMatchObject([{ task_id: 2 }, { task_id: 1 }]);
  expect(ids(await data('events', { after: 1, limit: 2 }))).toEqual([2, 3]);
});

test('release, fail and assign hand a task on', async () => {
  const { call, data } = await ann();
  await data('task_add', { title: 'one', status: 'idea' });
  expect((await call('task_next')).error).toMatchObject({ code: 'NO_TASK', details: { ready: 0 } });
  await data('task_next', { statuses: ['idea'] });
  expect(await data('task_release', { id: 1 })).toMatchObject({ status: 'todo', assignee: null, attempts: 0 });
  await data('task_next');
  expect(await data('task_fail', { id: 1, error: 'red' })).toMatchObject({ status: 'todo', last_error: 'red' });
  expect((await data('task_assign', { id: 1, agent: 'bob' })).assignee).toBe('bob');
  expect((await call('task_assign', { id: 1 })).error.code).toBe('CONFLICT');
  expect((await data('task_assign', { id: 1, force: true })).assignee).toBe('ann');
  expect((await data('task_fail', { id: 1, max: 2 })).status).toBe('blocked');
});

test('projects, updates and dependencies', async () => {
  const { call, data } = await ann();
  await data('project_add', { name: 'web', description: 'site' });
  await data('project_add', { name: 'api' });
  await data('task_add', { title: 'one', content: 'text', labels: ['a'] });
  await data('task_add', { title: 'two', project: 'api' });
  const { revision } = await data('task_update', { id: 1, title: 'first', project_id: 2, last_error: 'e' });
  expect(await data('project_list')).toMatchObject([{ task_count: 0 }, { name: 'api', task_count: 2 }]);
  expect((await call('task_update', { id: 1, title: 'x', if_revision: revision - 1 })).error.code).toBe('CONFLICT');
  expect((await call('task_update', { id: 1, content: 'x', clear: ['content'] })).error.code).toBe('USAGE');
  const cleared = await data('task_update', { id: 1, clear: ['content', 'labels', 'last_error'] });
  expect(cleared).toMatchObject({ title: 'first', content: '', labels: [], last_error: '' });

  expect(await data('task_dep_add', { id: 2, depends_on: 1 })).toEqual({ task_id: 2, depends_on_id: 1 });
  expect((await call('task_dep_add', { id: 1, depends_on: 2 })).error.code).toBe('INVALID_DEP');
  expect(ids(await data('task_deps', { id: 2 }))).toEqual([1]);
  await data('task_dep_rm', { id: 2, depends_on: 1 });
  expect(await data('task_deps', { id: 2 })).toEqual([]);
});

test('arguments are read in the forms that hosts send', async () => {
  const { data } = await ann();
  const extras = { agent: 'bob', wait_for_previous: true, project: '', key: null };
  const task = await data('task_add', { title: 7, content: 'kept', labels: '["a","b"]', ...extras });
  expect(task).toMatchObject({ title: '7', labels: ['a', 'b'], external_key: null });
  for (const id of ['1', '#1', task.code.toLowerCase()]) expect((await data('task_show', { id })).id).toBe(1);
  const updated = await data('task_update', { id: '1', priority: '高', content: '', labels: [], title: null });
  expect(updated).toMatchObject({ priority: 'high', content: 'kept', labels: ['a', 'b'], title: '7' });
  expect((await data('task_add', { title: 'two', depends_on: [1] })).waiting_on).toEqual([1]);
  expect(await data('task_list', { status: ['todo', 'done'], limit: '1' })).toHaveLength(1);
  expect(await data('task_list', null)).toHaveLength(2);
  expect(await data('task_list', '{"offset":1}')).toHaveLength(1);
  expect((await data('task_next', { statuses: 'todo', lease: 60_000, agent: 'bob' })).assignee).toBe('ann');
  expect((await data('task_fail', { id: 1, retry: 'false' })).status).toBe('blocked');
});

test('bad arguments get the error document, and change nothing', async () => {
  const { call, data } = await ann();
  await data('task_add', { title: 'one' });
  const before = await data('events');
  for (const [tool, args, code, said] of [
    ['task_add', { title: 'x', projct: 'a' }, 'USAGE', 'Did you mean `project`'],
    ['task_add', { title: 'x', constructor: 1 }, 'USAGE', 'constructor'],
    ['task_add', {}, 'USAGE', 'title'],
    ['task_add', { title: { a: 1 } }, 'USAGE', 'must be a string'],
    ['task_add', { title: 'x', labels: [{}] }, 'USAGE', 'list of strings'],
    ['task_add', { title: 'x', labels: '["a", "b' }, 'USAGE', 'list of strings'],
    ['task_add', { title: 'x', content: 'x'.repeat(2 ** 20 + 1) }, 'TOO_LARGE', '1 MiB'],
    ['task_add', [1], 'USAGE', 'object'],
    ['task_list', { status: 'doign' }, 'USAGE', 'Did you mean `doing`'],
    ['task_list', { limit: 1.5 }, 'USAGE', 'whole number'],
    ['task_show', { id: [1] }, 'USAGE', '`task_search`'],
    ['task_show', { id: 9 }, 'NOT_FOUND', '`task_list`'],
    ['task_show', { id: 1, field: 'contnt' }, 'USAGE', 'Did you mean `content`'],
    ['task_show', { id: 1, field: 'log:4' }, 'NOT_FOUND', 'task_logs'],
    ['task_fail', { id: 1, retry: 'perhaps' }, 'USAGE', 'true or false'],
    ['task_claim', { id: 1, lease: '30' }, 'USAGE', '30m'],
    ['task_update', { id: 1, clear: ['title'] }, 'USAGE', 'last_error'],
    ['task_nxt', {}, 'UNKNOWN_ACTION', 'Did you mean `task_next`'],
  ]) {
    const { ok, error, hint } = await call(tool, args);
    expect({ ok, code: error?.code }, `${tool}: ${said}`).toEqual({ ok: false, code });
    expect(`${error.message} ${hint}`).toContain(said);
  }
  expect(await data('events')).toEqual(before);
});

test('done says when the work went to review', async () => {
  const board = testBoard();
  const { call, data } = await serveBoard(board, 'ann');
  await data('task_add', { title: 'one' });
  setProject(board.as('bob'), { project: 'default', reviewRequired: true });
  expect(await call('task_done', { id: 1 })).toMatchObject({
    data: { status: 'review' },
    note: expect.stringContaining('review'),
  });
});

test('T2A_LANG=zh gives errors and notes in Chinese, still naming tools', async () => {
  const { call } = await startMcp(tempFolder(), { env: { T2A_LANG: 'zh' } });
  expect(await call('task_show', { id: 1 })).toMatchObject({
    error: { message: '没有任务 #1。' },
    hint: '可用 `task_list` 列出任务。',
  });
  await call('task_add', { title: '一' });
  expect((await call('task_next')).note).toContain('你已持有 #1');
});
