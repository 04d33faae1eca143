import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, testCli } from '../support/cli.ts';

describe('a mistake exits 4, names what is valid, and changes nothing', () => {
  test.for([
    ['task list --status doign', 'USAGE', /idea, todo, doing/, '`doing`'],
    ['task add x --projct a', 'USAGE', /--project/, '`--project`'],
    ['task rm 1 --yes=false', 'USAGE', /--yes takes no value/, undefined],
    ['task add x --content', 'USAGE', /--content needs a value/, '--content=<value>'],
    ['task add x --content --priority high', 'USAGE', /--content needs a value/, '--content=<value>'],
    ['task add x --content --agent ann more', 'USAGE', /--content needs a value/, '--content=<value>'],
    ['task add x --db', 'USAGE', /--db needs a value/, '--db <value>'],
    ['task add x --project=', 'USAGE', /--project is missing or empty/, undefined],
    ['task add x --batch', 'USAGE', /every field comes from stdin/, 'help task add'],
    ['task show', 'USAGE', /t2a task show <id>/, 'help task show'],
    ['task show 1 2', 'USAGE', /"2" is one argument too many/, 'Quote'],
    ['task claim 1 --lease 30', 'USAGE', /90s, 30m/, '`30m`'],
    ['task claim 1 --lease soon', 'USAGE', /90s, 30m/, undefined],
    ['task claim 1 --lease 999999999d', 'TOO_LARGE', /365 days/, '`none`'],
    ['task list --limit -1', 'USAGE', /whole number/, undefined],
    ['task dep rm 1 --on 2 --on 3', 'USAGE', /exactly one/, 'help task dep rm'],
    ['task dep add 1', 'USAGE', /--on 3,5,8-12/, 'help task dep add'],
    ['task assign --to bob', 'USAGE', /--from and --to/, 'help task assign'],
    ['task', 'USAGE', /add, list, show/, 'help task'],
    ['task cliam 1', 'UNKNOWN_ACTION', /claim/, '`t2a task claim`'],
    ['config sett', 'UNKNOWN_ACTION', /path, set, alias/, '`t2a config set`'],
    ['tsak list', 'UNKNOWN_RESOURCE', /task, .*project/, '`t2a task`'],
    ['claim 1', 'UNKNOWN_RESOURCE', /task, .*project/, '`t2a task claim`'],
    ['help nonsense', 'UNKNOWN_RESOURCE', /task, .*project/, 'help'],
  ])('%s', async ([line, code, message, hint]) => {
    const cli = testCli();
    const reply = await cli.json(line.split(' '));
    expect(reply).toMatchObject({
      exit: 4,
      ok: false,
      stderr: '',
      error: { code, message: expect.stringMatching(message) },
    });
    expect(reply.hint).toEqual(hint && expect.stringContaining(hint));
    expect(existsSync(cli.path)).toBe(false);
  });
});

test('global flags stand anywhere, even between the words of a command', async () => {
  const cli = testCli();
  await cli.json(['project', 'add', 'a']);
  await cli.json(['project', 'add', 'b']);
  await cli.json(['--project', 'b', 'task', '--agent=ann', 'add', 'one', '--db', cli.path, 'two']);
  const { data } = await cli.json(['events', '--limit', '1']);
  expect(data).toMatchObject([{ actor: 'ann', project_id: 2, data: { after: { title: 'one two' } } }]);
});

test('a switch before a global flag keeps the words after it', async () => {
  const cli = testCli();
  await cli.json(['task', 'add', 'one']);
  expect(await cli.json(['task', 'rm', '--yes', '--agent', 'ann', '1'])).toMatchObject({ data: { id: 1 } });
});

test('text may start with a dash, follow --, or come from stdin', async () => {
  const cli = testCli();
  const added = await cli.json(['task', 'add', '--content', '--no-verify is banned', '--', '--json', '-h']);
  expect(added.data).toMatchObject({ title: '--json -h', content: '--no-verify is banned' });
  expect((await cli.json(['task', 'log', '1', '- a list item'])).data.content).toBe('- a list item');
  const done = await cli.json(['task', 'done', '1', '--result', '-'], { stdin: '第一行\n$(second)\n' });
  expect(done.data.result).toBe('第一行\n$(second)\n');
});

test('repeated list flags add up', async () => {
  const { data } = await testCli().json(['task', 'add', 'one', '--label', 'a,b', '--label', 'c']);
  expect(data.labels).toEqual(['a', 'b', 'c']);
});

test('taskcli is the same program, and reads the TASKCLI_ variables', async () => {
  const cli = testCli();
  const env = { T2A_DB: '', TASKCLI_DB: path.join(cli.home, 'old.db'), TASKCLI_AGENT: 'old' };
  const options = { bin: path.join(ROOT, 'bin', 'taskcli'), env };
  await cli.json(['task', 'new', 'one'], options);
  expect((await cli.json(['task', 'pull'], options)).data.assignee).toBe('old');
  expect(existsSync(env.TASKCLI_DB)).toBe(true);
});

test('two agent windows differ with no set-up', async () => {
  const cli = testCli();
  const window = (id) => ({ env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: id } });
  await cli.json(['task', 'add', 'one']);
  expect((await cli.json(['task', 'next'], window('0000-3fa2'))).data.assignee).toBe('claude-3fa2');
  expect(await cli.json(['task', 'done', '1'], window('0000-77b1'))).toMatchObject({
    exit: 3,
    error: { details: { assignee: 'claude-3fa2', caller: 'claude-77b1' } },
  });
});
