import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sshTest, twoMachines } from '../remote/sshd.ts';
import { tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { contentOf, scratchRepository, write } from '../support/repository.ts';
import { repositoryRun } from './repository-run.ts';

const SECRETS = /from-env-4821|from-file-7733/;
const env = { SHOP_KEY: 'from-env-4821' };

/** Every byte of the database, its journal and the runs' output. */
function storedIn(home: string) {
  const files = readdirSync(home, { recursive: true }).filter((file) => /^(t2a\.db|runs\/)/.test(file));
  return files.map((file) => readFileSync(path.join(home, file), 'latin1')).join('\n');
}

function mcpLines(name: string, args: object) {
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'host', version: '1' } };
  return [
    { id: 1, method: 'initialize', params: hello },
    { id: 2, method: 'tools/call', params: { name, arguments: args } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
}

test('a key that an agent prints or reports is masked, even where its own t2a lacks the variable', async () => {
  const { root, home, add, run, brief, git, cli, task, onBranch } = repositoryRun({
    '.gitignore': '.env\n',
    '.worktreeinclude': '.env\n',
  });
  write(root, 'api/.env', 'export DB_PASSWORD="from-file-7733"\n');
  write(home, 'calls', mcpLines('task_log', { id: 1, content: 'By MCP: from-env-4821 from-file-7733' }));
  const first = add(`
    key=$SHOP_KEY; unset SHOP_KEY
    printf from-e; sleep 0.1; echo nv-4821; cat api/.env >&2
    t2a mcp < "$HOME/calls" > /dev/null
    cat api/.env | t2a task log 1 -
    touch work; t2a task done 1 --result "Used $key" --subject "Use $key"`);
  const second = add('echo "$SHOP_KEY" > leak; save "Add $SHOP_KEY"; echo "error: bad $SHOP_KEY"; exit 1', first);
  const { stdout, stderr } = await run(['--land', '--max', '2', '--check', 'echo "$SHOP_KEY"'], { env });

  expect(task(first).result).toBe('Used [masked:SHOP_KEY]');
  expect(git('log', '-1', '--format=%s', 'main')).toBe('Use [masked:SHOP_KEY]');
  expect(brief(second)).toContain('error: bad [masked:SHOP_KEY]');
  const exported = (await cli.text(['export'])).stdout;
  expect(exported).toContain('By MCP: [masked:SHOP_KEY] [masked:DB_PASSWORD]');
  expect(storedIn(home)).toContain('+[masked:SHOP_KEY]');
  for (const text of [storedIn(home), exported, brief(second), stdout, stderr, git('log', 'main')])
    expect(text).not.toMatch(SECRETS);
  // This command is not given the variable, so only the stored diff can tell it what to mask.
  expect((await cli.text(['task', 'diff', String(second)])).stdout).toMatch(/^\+\[masked:SHOP_KEY]$/m);
  expect(onBranch(second, 'leak')).toBe(env.SHOP_KEY);
  expect(readdirSync(path.join(home, 'runs')).filter((file) => !file.endsWith('.log'))).toEqual([]);
  expect(contentOf(root, 'api/.env')).toMatch(SECRETS);
});

test('a runner masks the .env files of every folder in the checkout, but not those of a dependency', async () => {
  const { root, home, add, run } = repositoryRun({ '.gitignore': '.env\nnode_modules\n' });
  write(root, 'apps/web/.env', 'WEB_KEY=from-file-7733\n');
  write(root, 'apps/api/.dev.vars', 'API_KEY=from-env-4821\n');
  write(root, 'node_modules/shop/.env', 'SAMPLE_KEY=only-a-sample-1\n');
  add(`cd "${root}"; cat apps/web/.env apps/api/.dev.vars node_modules/shop/.env`);
  await run([]);
  for (const shown of ['[masked:WEB_KEY]', '[masked:API_KEY]', 'only-a-sample-1'])
    expect(storedIn(home)).toContain(shown);
  expect(storedIn(home)).not.toMatch(SECRETS);
});

test("a secret in a title reaches no commit, whether an agent or a person saves the task's work", async () => {
  const { root, add, run, git, t2a } = repositoryRun({ '.gitignore': '.env\n' });
  for (const script of ['touch work', '']) await t2a('task', 'update', add(script), '--title', 'Rotate from-file-7733');
  write(root, '.env', 'DB_PASSWORD=from-file-7733\n');
  await run(['--check', 'true', '--max', '1']);
  write((await t2a('task', 'take', 2)).data.folder, 'mine', 'mine\n');
  await t2a('task', 'done', 2);
  expect(git('log', '--all', '--not', 'main', '--format=%s').split('\n')).toEqual(
    Array(2).fill('Rotate [masked:DB_PASSWORD]'),
  );
});

test('the output of a hook that refuses a landing is masked', async () => {
  const { root, home, add, run, cli, inRoot, task } = repositoryRun();
  add('touch work');
  await run(['--check', 'true']);
  write(root, '.git/hooks/pre-commit', '#!/bin/sh\ntest ! -e work || { echo "error: $SHOP_KEY"; exit 1; }\n');
  const { stdout, stderr } = await cli.text(['land', '--check', 'true'], inRoot({ env }));
  expect(task(1).last_error).toContain('error: [masked:SHOP_KEY]');
  expect(storedIn(home) + stdout + stderr).not.toMatch(SECRETS);
});

sshTest('a secret does not travel to a remote board, unless it is in a t2a export', async () => {
  const { far, remote } = await twoMachines();
  await remote.json(['task', 'add', `Rotate ${env.SHOP_KEY}`], { env });
  await remote.json(['task', 'log', '1', '-'], { env, stdin: `Piped ${env.SHOP_KEY}` });
  await remote.text(['mcp'], { env, stdin: mcpLines('task_log', { id: 1, content: `By MCP ${env.SHOP_KEY}` }) });
  await remote.json(['import', '-'], { env, stdin: `- [ ] Imported ${env.SHOP_KEY}\n` });
  const cwd = tempFolder();
  write(cwd, '.env', 'SHOP_KEY=from-file-7733\n');
  await remote.json(['task', 'add', 'Filed from-file-7733'], { cwd });
  // One byte of 上 is that of a line feed.
  const utf16 = (words: string) => Buffer.from(`\ufeff- [ ] 上 ${words} ${env.SHOP_KEY}\r\n`, 'utf16le');
  await remote.json(['import', '-'], { env, stdin: utf16('Little') });
  await remote.json(['import', '-'], { env, stdin: utf16('Big').swap16() });
  const stored = storedIn(far.home);
  for (const words of ['Rotate', 'Piped', 'By MCP', 'Imported', 'Filed', 'Little', 'Big'])
    expect(stored).toContain(`${words} [masked:SHOP_KEY]`);
  expect(stored).not.toMatch(SECRETS);

  const other = testCli(tempFolder());
  await other.json(['task', 'add', `Exported ${env.SHOP_KEY}`]);
  await remote.json(['import', '-'], { env, stdin: (await other.text(['export'])).stdout });
  expect(storedIn(far.home)).toContain(`Exported ${env.SHOP_KEY}`);
});

test('a command masks the .env secrets of the folders above it, and of the main checkout', async () => {
  const { root, home, git, cli } = repositoryRun({ '.gitignore': '.env\n', 'web/src/a.js': '' });
  write(root, '.env', 'TOP_KEY=from-env-4821\n');
  write(root, 'web/.env', 'WEB_KEY=from-file-7733\n');
  const linked = path.join(tempFolder(), 'linked');
  git('worktree', 'add', '--quiet', '--detach', linked);
  await cli.json(['task', 'add', 'Deep from-env-4821 from-file-7733'], { cwd: path.join(root, 'web/src') });
  await cli.json(['task', 'add', 'Linked from-env-4821'], { cwd: linked });
  expect(storedIn(home)).toContain('Deep [masked:TOP_KEY] [masked:WEB_KEY]');
  expect(storedIn(home)).toContain('Linked [masked:TOP_KEY]');
  expect(storedIn(home)).not.toMatch(SECRETS);
});

test("a subfolder's .env secrets are masked wherever they are typed, apart from committed samples", async () => {
  const { root, home, cli } = repositoryRun({
    '.gitignore': 'secrets\nnode_modules\n',
    'apps/api/.env': 'SORT_KEY=created_at\n',
    'docs/a.md': '',
  });
  write(root, 'secrets/eu/live/shop.env', 'SHOP_KEY=from-env-4821\n');
  write(root, 'apps/api/.env', 'SORT_KEY=created_at\nAPI_KEY=from-file-7733\n');
  write(root, 'node_modules/shop/.env', 'SAMPLE_KEY=only-a-sample-1\n');
  const typed = 'from-env-4821 from-file-7733 created_at only-a-sample-1';
  await cli.json(['task', 'add', `Top ${typed}`], { cwd: root });
  await cli.json(['task', 'add', `Beside ${typed}`], { cwd: path.join(root, 'docs') });
  await cli.json(['task', 'log', '1', `Outside ${typed}`], { cwd: tempFolder() });
  write(root, 'docs/list.md', `- [ ] Imported ${typed}\n`);
  await cli.json(['import', 'docs/list.md'], { cwd: root });
  await cli.text(['mcp'], { cwd: root, stdin: mcpLines('task_add', { title: `Tool ${typed}` }) });
  for (const way of ['Top', 'Beside', 'Outside', 'Imported', 'Tool'])
    expect(storedIn(home)).toContain(`${way} [masked:SHOP_KEY] [masked:API_KEY] created_at only-a-sample-1`);
  expect(storedIn(home)).not.toMatch(SECRETS);
});

test('a runner learns of a secret that is added to a subfolder after it has started', async () => {
  const { root, home, add, run } = repositoryRun({ '.gitignore': '.env\n', 'web/a.js': '' });
  add(`printf 'WEB_KEY=from-file-%s\\n' 7733 > "${root}/web/.env"; echo a > a`);
  add(`t2a task log "$T2A_TASK_ID" "Logged $(cat "${root}/web/.env")"; cat "${root}/web/.env"`);
  await run([]);
  expect(storedIn(home)).toContain('Logged WEB_KEY=[masked:WEB_KEY]');
  expect(storedIn(home)).not.toMatch(SECRETS);
});

test("a project's .env secrets are masked from outside its repository too, and in other projects", async () => {
  const { root, home, cli } = repositoryRun({ '.gitignore': '.env\n' });
  write(root, '.env', 'SHOP_KEY=from-file-7733\n');
  await cli.json(['task', 'add', 'Ties the project to the repository'], { cwd: root });
  const outside = (...args: string[]) => cli.json(args, { cwd: tempFolder() });
  await outside('task', 'add', 'Default from-file-7733');
  await outside('project', 'add', 'other');
  await outside('task', 'add', 'Named from-file-7733', '--project', '1');
  await outside('task', 'log', '1', 'By id from-file-7733', '--project', 'other');
  await outside('task', 'add', 'Unrelated from-file-7733', '--project', 'other');
  await outside('task', 'update', '4,1', '--content', 'Bulk from-file-7733');
  for (const words of ['Default', 'Named', 'By id', 'Unrelated', 'Bulk'])
    expect(storedIn(home)).toContain(`${words} [masked:SHOP_KEY]`);
  expect(storedIn(home)).not.toMatch(SECRETS);
});

test("a project's secrets are masked in the subtasks, imports, plans and runs that reach it from elsewhere", async () => {
  const { root, home, cli } = repositoryRun({ '.gitignore': '.env\n' });
  write(root, 'web/.env', 'SHOP_KEY=from-file-7733\n');
  await cli.json(['task', 'add', 'Ties the project to the repository'], { cwd: root });
  const cwd = scratchRepository();
  await cli.json(['init', 'other'], { cwd });
  await cli.json(['task', 'add', 'Child from-file-7733', '--parent', '1'], { cwd });
  const stdin = JSON.stringify([{ title: 'Batch from-file-7733', parent: 1 }]);
  await cli.json(['task', 'add', '--batch'], { cwd, stdin });
  await cli.json(['import', '-'], { cwd, stdin: 'title,project\nRow from-file-7733,default\n' });
  const printing = ['sh', '-c', `echo "Printed $(cat "${root}/web/.env")"`];
  await cli.text(['run', '--project', '1', '--once', '--', ...printing], { cwd: tempFolder() });
  for (const way of ['Child ', 'Batch ', 'Row ', 'Printed SHOP_KEY='])
    expect(storedIn(home)).toContain(`${way}[masked:SHOP_KEY]`);
  expect(storedIn(home)).not.toMatch(SECRETS);

  const planner = path.join(home, 'planner');
  const plan = '# Shop\n\n## Task 1: Use from-file-7733\nDepends on: none\n\nDo it.\n\n- [ ] It works\n';
  writeFileSync(planner, `#!/bin/sh\ncat > "$HOME/goal"; echo '${plan}' > "$T2A_PLAN_FILE"\n`, { mode: 0o755 });
  const args = ['plan', 'Use from-file-7733', '--project', '1', '--with', planner, '--yes'];
  const { data } = await cli.json(args, { cwd: tempFolder() });
  for (const file of [data.path, path.join(home, 'goal')]) {
    expect(readFileSync(file, 'utf8')).toContain('Use [masked:SHOP_KEY]');
    expect(readFileSync(file, 'utf8')).not.toMatch(SECRETS);
  }
});

test('task diff masks a secret that the runner did not know', async () => {
  const { root, add, run, cli } = repositoryRun({ '.gitignore': '.env\n' });
  add('echo from-file-7733 > leak');
  await run([]);
  write(root, '.env', 'DB_PASSWORD=from-file-7733\n');
  expect((await cli.json(['task', 'diff', '1'])).data.text).toContain('+[masked:DB_PASSWORD]');
});
