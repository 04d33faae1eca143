// The least that any MCP server on this SDK could do for each writing call: commit the same rows durably, and reply
// with the id. It checks no rule and reads nothing.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import Database from 'better-sqlite3';

const db = new Database(process.env.T2A_DB).exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');

const event = (kind, task = '@id') =>
  `INSERT INTO events (ts, kind, actor, task_id, project_id) VALUES (@now, '${kind}', 'bare', ${task}, 1)`;
const RENEW = 'UPDATE tasks SET lease_until = @now + 1800000 WHERE id = @id';

const WRITES = {
  task_next: [
    `UPDATE tasks SET status = 'doing', assignee = 'bare', claim_id = 'c' || @id, lease_until = @now + 1800000,
       updated_at = @now, moved_at = @now WHERE id = @id`,
    `INSERT INTO claims (task_id, turn, id, agent, claimed_at) VALUES (@id, 1, 'c' || @id, 'bare', @now)`,
    event('task.claim'),
  ],
  task_heartbeat: [RENEW, event('task.heartbeat')],
  task_log: [RENEW, event('task.log')],
  task_done: [
    `UPDATE tasks SET status = 'done', claim_id = NULL, lease_until = NULL, done_at = @now, updated_at = @now,
       moved_at = @now WHERE id = @id`,
    `UPDATE claims SET ended_at = @now, ending = 'finished' WHERE task_id = @id AND turn = 1`,
    event('task.done'),
  ],
  task_add: [
    `INSERT INTO tasks (project_id, code, status, priority, position, created_at, updated_at, moved_at, title)
     VALUES (1, printf('T-%06X', 0x800000 + @id), 'todo', 'normal', @now, @now, @now, @now, 'One more')`,
    event('task.add', 'last_insert_rowid()'),
  ],
};

function commitOf(writes) {
  const statements = writes.map((sql) => db.prepare(sql));
  return db.transaction((values) => {
    for (const statement of statements) statement.run(values);
  }).immediate;
}

const commits = Object.fromEntries(Object.entries(WRITES).map(([name, writes]) => [name, commitOf(writes)]));

/** Tasks are claimed in order of id, which on the benchmark's board is an order in which they are ready. */
let id = db.prepare("SELECT max(id) FROM tasks WHERE status = 'done'").pluck().get();

const server = new Server({ name: 'bare', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === 'task_next') id++;
  commits[params.name]({ id, now: Date.now() });
  return { content: [{ type: 'text', text: JSON.stringify({ id }) }] };
});
await server.connect(new StdioServerTransport());
