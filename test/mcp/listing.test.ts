import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { startMcp } from '../support/mcp.ts';

/** Required arguments are starred. */
const ARGUMENTS = {
  project_list: '',
  project_add: 'name* description',
  task_list: 'project status label limit offset',
  task_ready: 'project status label limit offset',
  task_search: 'q* limit offset',
  task_show: 'id*',
  task_logs: 'id*',
  task_deps: 'id*',
  task_release: 'id* claim',
  task_add: 'title* project content status priority key labels depends_on',
  task_update: 'id* title content status priority project_id result last_error labels clear if_revision claim',
  task_next: 'project lease statuses label wait',
  task_claim: 'id* lease',
  task_heartbeat: 'id* lease claim',
  task_done: 'id* result claim',
  task_fail: 'id* error max retry claim',
  task_log: 'id* content* claim',
  task_dep_add: 'id* depends_on*',
  task_dep_rm: 'id* depends_on*',
  task_assign: 'id* agent force claim',
  task_report: 'project task deliverables withLogs',
  events: 'limit kind task actor after',
  task_bulk: 'action* ids where dry_run yes',
  task_plan: 'tasks* project',
  task_submit: 'id* result claim',
  task_block: 'id* reason* claim',
  task_unblock: 'id* answer',
  task_review: 'id* approve* reason claim',
  task_tell: 'id* content* restart',
  task_why: 'id*',
  task_check: 'id* item*',
};

async function listed(args = []) {
  const mcp = await startMcp(tempFolder(), { args });
  const { tools } = await mcp.client.listTools();
  return { ...mcp, tools, names: tools.map(({ name }) => name), bytes: Buffer.byteLength(JSON.stringify({ tools })) };
}

test('serves every tool, with its arguments', async () => {
  const { tools } = await listed();
  for (const [name, expected] of Object.entries(ARGUMENTS)) {
    const { properties, required = [] } = tools.find((tool) => tool.name === name).inputSchema;
    const wanted = expected.split(' ').filter(Boolean);
    const offered = Object.keys(properties).map((key) => (required.includes(key) ? `${key}*` : key));
    expect(offered, name).toEqual(expect.arrayContaining(wanted));
    expect(required.length, name).toBe(wanted.filter((key) => key.endsWith('*')).length);
  }
});

test('schemas are flat, every tool is annotated, and the list is small', async () => {
  const { tools, bytes } = await listed();
  expect(bytes).toBeLessThanOrEqual(16_000);
  for (const tool of tools) {
    expect(JSON.stringify(tool.inputSchema)).not.toMatch(/anyOf|oneOf|allOf|\$ref|nullable/);
    expect(tool.outputSchema).toBeUndefined();
    expect(tool.title).toBeTruthy();
    // A tool that writes must say whether it is destructive, or hosts assume that it is.
    const { readOnlyHint, destructiveHint, openWorldHint } = tool.annotations;
    expect(typeof destructiveHint, tool.name).toBe(readOnlyHint ? 'undefined' : 'boolean');
    expect(openWorldHint).toBe(false);
    for (const { type, items } of Object.values(tool.inputSchema.properties)) {
      expect(['string', 'integer', 'boolean', 'array']).toContain(type);
      expect(items !== undefined).toBe(type === 'array');
    }
  }
});

test('tools marked read-only leave no event', async () => {
  const { tools, data } = await listed();
  await data('task_add', { title: 'one' });
  const before = await data('events');
  const readers = tools.filter(({ annotations }) => annotations.readOnlyHint);
  expect(readers.length).toBeGreaterThanOrEqual(9);
  for (const { name, inputSchema } of readers) {
    await data(name, Object.fromEntries((inputSchema.required ?? []).map((key) => [key, 1])));
  }
  expect(await data('events')).toEqual(before);
});

test('--tools loop serves only what a worker needs, and its instructions name no other tool', async () => {
  const { names, bytes, call, client } = await listed(['--tools', 'loop']);
  expect(names).toEqual(expect.arrayContaining(['task_show', 'task_add']));
  expect(names).toHaveLength(9);
  expect(bytes).toBeLessThanOrEqual(6000);
  expect(names).toEqual(expect.arrayContaining(client.getInstructions().match(/task_[a-z]+/g)));
  expect((await call('task_list')).error.code).toBe('UNKNOWN_ACTION');
  expect((await call('task_show', { id: 9 })).hint).toContain('`t2a task list`');
});

test("the instructions are short, their first line stands alone, and the loop's tools are not deferred", async () => {
  const { client, tools } = await listed();
  const instructions = client.getInstructions();
  expect(instructions.length).toBeLessThanOrEqual(400);
  expect(instructions.split('\n')[0]).toMatch(/^t2a .*task_next.*task_done.*\.$/);
  const eager = tools.filter(({ _meta }) => _meta?.['anthropic/alwaysLoad']).map(({ name }) => name);
  expect(eager).toEqual((await listed(['--tools', 'loop'])).names);
});

test.for([
  ['all', ['work', 'plan', 'review']],
  ['loop', ['work']],
])('the prompts of %s name only tools that are served', async ([set, expected]) => {
  const { client, names } = await listed(['--tools', set]);
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(expected);
  for (const name of expected) {
    const { messages } = await client.getPrompt({ name, arguments: { label: 'cart', feature: 'cart' } });
    expect(names).toEqual(expect.arrayContaining(messages[0].content.text.match(/task_[a-z]+/g)));
    expect(messages[0].content.text.includes('cart')).toBe(name !== 'review');
  }
  await expect(client.getPrompt({ name: 'nonsense' })).rejects.toThrow('The prompts are: work');
});
