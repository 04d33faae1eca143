/** What a person does in a task's folder lands like any other work. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { contentOf, gitIn, write } from '../support/repository.ts';
import { DONE, repositoryRun, until } from './repository-run.ts';

const FAILS = 'echo half > a.txt; exit 1';

test('a task finished by hand in its kept folder lands, without `take`, and also in bulk', async () => {
  const p = repositoryRun();
  p.add(FAILS);
  p.add('echo half > b.txt; exit 1');
  await p.run(['--max', '1', '--keep']);
  write(p.folder(1), 'a.txt', 'whole\n');
  write(p.folder(2), 'b.txt', 'whole\n');
  const inFolder = { ...p.inRoot({ cwd: p.folder(1) }), stdin: 'Finished it' };
  expect((await p.cli.json(['task', 'done', '1', '--result', '-'], inFolder)).data.landing).toBe('waiting');
  expect((await p.t2a('task', 'update', '2-2', '--status', 'done')).data[0].landing).toBe('waiting');
  await p.t2a('land', '--check', 'grep whole a.txt');
  expect([p.git('show', 'main:a.txt'), p.git('show', 'main:b.txt')]).toEqual(['whole', 'whole']);
  expect(p.git('log', '--format=%b', 'main')).toContain('Finished it');
  expect(p.folders()).toEqual([]);
  expect((await p.t2a('stats')).data.programs.map(({ program }) => program)).toEqual(['sh']);
});

test('`take` stops the agent and keeps its work, and `release` gives the edits to the next agent', async () => {
  const p = repositoryRun();
  p.add(`echo half > a.txt; echo $$ > "$HOME/pid"; touch "$HOME/started"; ${until('never')}`);
  const runner = p.start(['--once']);
  await p.reached('started');
  const { data } = await p.t2a('task', 'take', 1);
  expect(data).toMatchObject({ status: 'doing', lease_until: null, resume: null });
  expect(() => process.kill(Number(contentOf(p.home, 'pid')), 0)).toThrow();
  expect(p.onBranch(1, 'a.txt')).toBe('half');
  await runner.ended;

  write(data.folder, 'mine.txt', 'mine\n');
  expect((await p.t2a('task', 'take', 1)).data).toMatchObject({ folder: data.folder, claim_id: data.claim_id });
  await p.t2a('task', 'release', 1);
  expect((await p.t2a('task', 'diff', 1)).data.text).toContain('+mine');
  p.script(1, `cat a.txt mine.txt > both.txt; ${DONE}`);
  await p.run(['--land']);
  expect(p.git('show', 'main:both.txt')).toBe('half\nmine');
});

test('a task that never ran gets a folder with its setup; unfit work is refused, and a secret is left out', async () => {
  const p = repositoryRun({ '.gitignore': 'installed\n' });
  await p.t2a('run', '--save', '--worktree', '--setup', 'echo noise; touch installed', '--', 'true');
  p.add('');
  const { folder } = (await p.t2a('task', 'take', 1)).data;
  expect(existsSync(path.join(folder, 'installed'))).toBe(true);

  const conflicted = `${'<'.repeat(7)} ours\na\n${'>'.repeat(7)} theirs\n`;
  write(folder, 'a.txt', conflicted);
  expect((await p.t2a('task', 'done', 1)).error.message).toContain('conflict markers in a.txt');
  expect(contentOf(folder, 'a.txt')).toContain('ours');
  expect(p.task(1).status).toBe('doing');

  write(folder, 'a.txt', 'a\n');
  write(folder, '.env', 'KEY=1\n');
  const { data } = await p.t2a('task', 'done', 1);
  expect(data).toMatchObject({ status: 'review', doubts: [{ kind: 'left_out', files: ['.env'] }] });
  expect(p.changed(1)).toEqual(['a.txt']);
});

test('a fix in the folder of a task in review is approved with the rest, and a new doubt is shown first', async () => {
  const p = repositoryRun();
  p.add(`echo tpyo > a.txt; ${DONE}`);
  await p.run(['--submit', '--keep']);
  const folder = p.folder(1);
  write(folder, 'a.txt', 'typo\n');
  gitIn(folder, 'commit', '-qam', 'Fix a typo');
  write(folder, 'b.txt', 'uncommitted\n');
  write(folder, '.env', 'KEY=1\n');
  expect((await p.t2a('task', 'approve', 1)).error.message).toContain('.env');
  expect((await p.t2a('task', 'approve', 1)).data.landing).toBe('waiting');
  await p.t2a('land');
  expect(p.git('show', 'main:a.txt', 'main:b.txt')).toBe('typo\nuncommitted');
  expect(p.onMain()).not.toContain('.env');
  expect(p.git('log', '-1', '--format=%s')).toBe('A task');
});

test('a program that takes a task which never ran gets a lease, as with `task claim`', async () => {
  const p = repositoryRun();
  for (const script of ['true', 'true']) p.add(script);
  const leaseOf = async (...args) => {
    const { claimed_at, lease_until } = (await p.t2a('task', 'take', ...args)).data;
    return lease_until - claimed_at;
  };
  expect([await leaseOf(1), await leaseOf(2, '--lease', '1m')]).toEqual([30 * 60_000, 60_000]);
});

test('a secret in work that is handed in by hand sends it to review', async () => {
  const p = repositoryRun();
  p.add('true');
  write(p.root, '.env', 'API_TOKEN=k8Qz1vXw93LmTr5b\n');
  const { folder } = (await p.t2a('task', 'take', 1)).data;
  write(folder, 'settings.js', 'export const token = "k8Qz1vXw93LmTr5b";\n');
  const { data } = await p.t2a('task', 'done', 1);
  expect(data).toMatchObject({ status: 'review', doubts: [{ kind: 'secret', files: ['settings.js'] }] });
});

test('a secret that only the runner knew is still doubted after `take`, until it is taken out', async () => {
  const p = repositoryRun();
  p.add(`echo 'token = k8Qz1vXw93LmTr5b' > a.txt; ${DONE}`);
  write(p.root, '.env', 'API_TOKEN=k8Qz1vXw93LmTr5b\n');
  await p.run([]);
  write(p.root, '.env', '');
  const finishWith = async (text: string) => {
    write((await p.t2a('task', 'take', 1)).data.folder, 'a.txt', text);
    return (await p.t2a('task', 'done', 1)).data;
  };
  expect(await finishWith('token = k8Qz1vXw93LmTr5b\nmore\n')).toMatchObject({
    status: 'review',
    doubts: [{ kind: 'secret', files: ['a.txt'] }],
  });
  expect(await finishWith('token = $API_TOKEN\nmore\n')).toMatchObject({ status: 'done', doubts: [] });
});

test('a task is taken out of review with its conversation, and is finished over MCP', async () => {
  const p = repositoryRun();
  p.add(`echo one > a.txt; ${DONE}`);
  await p.run(['--submit']);
  const resumeOf = async (conversation: string) => {
    p.session.store
      .database('write')
      .run("UPDATE runs SET program = 'codex', conversation = ? WHERE id = 1", conversation);
    return (await p.t2a('task', 'take', 1, '--agent', 'ann')).data.resume;
  };
  expect(await resumeOf('abc-1')).toEqual(['codex', 'resume', 'abc-1']);
  expect(await resumeOf('--yolo')).toBeNull();
  expect((await p.t2a('task', 'take', 1, '--agent', 'bob')).error.code).toBe('CONFLICT');
  write(p.folder(1), 'a.txt', 'two\n');
  const { Dispatcher } = await import('../../src/mcp/dispatcher.ts');
  const workspace = core.openWorkspace({ env: p.env, cwd: p.root, db: p.session.store.path });
  const server = new Dispatcher({ workspace, agent: 'ann', tools: 'all' });
  await server.call({ name: 'task_done', arguments: { id: 1 }, signal: new AbortController().signal });
  await server.close();
  expect(p.task(1).landing).toBe('waiting');
  expect(p.git('show', `${p.task(1).pending_commit}:a.txt`)).toBe('two');
});
