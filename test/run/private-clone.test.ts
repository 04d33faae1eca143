/** Whatever an agent does with git stays in its own clone, and only its patch leaves it. */
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { contentOf, gitIn, write } from '../support/repository.ts';
import { AGENT, DONE, repositoryRun, until } from './repository-run.ts';

const LAND = ['--land', '--check', 'true'];

test("the user's stash, config, branches and remote are out of an agent's reach", async () => {
  const { root, git, add, run, task, onMain } = repositoryRun();
  const remote = tempFolder();
  gitIn(remote, 'init', '-q', '--bare');
  git('remote', 'add', 'origin', remote);
  git('push', '-qu', 'origin', 'main');
  write(root, 'shared.txt', 'private\n');
  git('stash');
  const look = () => [
    git('stash', 'list'),
    contentOf(root, '.git/config'),
    git('for-each-ref', 'refs/heads/main', 'refs/heads/other', 'refs/tags', 'refs/remotes'),
    gitIn(remote, 'for-each-ref'),
  ];
  const before = look();
  const id = add(`
    g stash; g stash pop
    g config core.hooksPath hooks; touch a; save Mine; g branch -f main; g branch other; g tag v1
    g remote add second '${remote}'
    for to in origin second '${remote}'; do g push -f "$to" HEAD:main && touch "$HOME/pushed"; done; true`);
  await run(['--check', 'test ! -e "$HOME/pushed"', '--max', '1']);
  expect([task(id).status, look()]).toEqual(['done', before]);
  await run(LAND);
  expect([onMain(), git('show', 'main:shared.txt')]).toEqual([['a', 'shared.txt'], 'start']);
});

test.for(['main', 'FETCH_HEAD'])('`git reset --soft %s` does not undo what main gained meanwhile', async (onto) => {
  const { home, git, add, commit, start, reached, onMain } = repositoryRun();
  add(`touch a "$HOME/started"; ${until('go')}; g fetch -q "$ROOT" main; g reset --soft ${onto}; save Squashed`);
  const { ended } = start(LAND);
  await reached('started');
  commit({ 'theirs.txt': 'theirs\n' });
  write(home, 'go', '');
  await ended;
  expect(onMain()).toEqual(['a', 'shared.txt', 'theirs.txt']);
  expect(git('diff', '--name-status', 'main^', 'main')).toBe('A\ta');
});

test("while a task is open, the checkout has only the user's files, and the clone finds its board", async () => {
  const { root, home, cli, add, start, reached, folder } = repositoryRun();
  const files = () => readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((one) => !/^\.git\b/.test(one));
  const id = add(`mkdir src; touch src/a.test.js "$HOME/started"; ${until('go')}`);
  const { ended } = start([]);
  await reached('started');
  expect(files()).toEqual(['shared.txt']);
  expect(folder(id).startsWith(path.join(home, '.local/state/t2a/'))).toBe(true);
  const shown = await cli.json(['task', 'list'], { cwd: path.join(folder(id), 'src'), env: { T2A_DB: undefined } });
  expect(shown.data).toMatchObject([{ id, status: 'doing' }]);
  write(home, 'go', '');
  await ended;
});

test("commits have the identity that includeIf picks for the checkout, whatever git's variables say", async () => {
  const { root, home, git, add, run } = repositoryRun();
  write(home, 'work.inc', '[user]\nname = At work\nemail = work@example.com\n');
  const personal = '[user]\nname = At home\nemail = home@example.com\n';
  write(home, 'config', `${personal}[includeIf "gitdir:${path.dirname(root)}/"]\npath = work.inc\n`);
  add('touch a; git add a; git commit -qm Mine; git log -1 --format=%ae > a');
  const stale = { GIT_AUTHOR_NAME: 'Stale', GIT_AUTHOR_EMAIL: 'stale@example.com', GIT_COMMITTER_NAME: 'Stale' };
  await run(LAND, { env: { GIT_CONFIG_GLOBAL: path.join(home, 'config'), ...stale } });
  expect(git('log', '-1', '--format=%an %ae %cn', 'main')).toBe('At work work@example.com At work');
  expect(git('show', 'main:a')).toBe('work@example.com');
});

test('four workers lose no update, though nobody asked for worktrees', async () => {
  const { git, cli, inRoot, add } = repositoryRun({ '.gitattributes': 'shared.txt merge=union\n' });
  const update = 'old=$(cat shared.txt); touch "$HOME/read-$T2A_TASK_ID"';
  const together = [1, 2, 3, 4].map((id) => until(`read-${id}`)).join('; ');
  for (const _ of [1, 2, 3, 4]) add(`${update}; ${together}; printf '%s\\n' "$old" $T2A_TASK_ID > shared.txt`);
  await cli.text(['run', '--workers', '4', '--trust-exit', '--', 'sh', '-c', AGENT], inRoot());
  expect(git('status', '-s')).toBe('');
  await cli.text(['land', '--check', 'true'], inRoot());
  expect(git('show', 'main:shared.txt').split('\n').sort()).toEqual(['1', '2', '3', '4', 'start']);
});

test('a second runner may not share a folder, unless it asks to', async () => {
  const { home, cli, inRoot, add, reached, task } = repositoryRun();
  const line = (...flags: string[]) => ['run', '--once', '--trust-exit', ...flags, '--', 'sh', '-c', AGENT];
  const [, second] = [add(`touch a "$HOME/started"; ${until('go')}`), add('touch b')];
  const first = cli.start(line(), inRoot());
  await reached('started');
  expect(await cli.text(line(), inRoot())).toMatchObject({ stderr: expect.stringContaining('--no-worktree') });
  expect(task(second).status).toBe('todo');
  await cli.text(line('--no-worktree'), inRoot());
  expect(task(second).status).toBe('done');
  write(home, 'go', '');
  await first.ended;
});

test('folders do not pile up, even while their tasks wait for review', async () => {
  const { home, add, run, task, folders } = repositoryRun();
  const count = 'ls -d ../[0-9]*/ | wc -l >> "$HOME/counts"; touch $T2A_TASK_ID';
  const ids = Array.from({ length: 6 }, () => add(count));
  await run(['--workers', '2', '--submit']);
  expect(ids.map((id) => task(id).status)).toEqual(ids.map(() => 'review'));
  expect(Math.max(...contentOf(home, 'counts').trim().split(/\s+/).map(Number))).toBeLessThanOrEqual(2);
  expect(folders()).toEqual([]);
});

test('an ignored file that is the result is kept and named, and any other goes with its folder', async () => {
  const { add, run, task, folder, folders } = repositoryRun({ '.gitignore': 'out/\n' });
  const report = 'mkdir out; echo figures > out/report.pdf';
  const only = add(report);
  const named = add(`${report}; touch a; t2a task done $T2A_TASK_ID --result "See out/report.pdf."`);
  const byProduct = add(`${report}; touch b`);
  await run(['--trust-exit', ...LAND]);
  for (const id of [only, named]) {
    expect(task(id).result).toContain(`out/report.pdf, so it does not land. It is kept in ${folder(id)}`);
    expect(existsSync(path.join(folder(id), 'out/report.pdf'))).toBe(true);
  }
  expect([task(named).landing, task(byProduct).landing, folders().length]).toEqual(['landed', 'landed', 2]);
});

test("a tool that installs hooks in the clone does not reach the user's hooks folder", async () => {
  const t = repositoryRun();
  t.git('config', 'core.hooksPath', `${t.home}/hooks`);
  write(t.home, 'hooks/post-merge', 'mine');
  t.add(`echo theirs > "$(git rev-parse --git-path hooks)/post-merge" && touch a && ${DONE}`);
  await t.run();
  expect([t.task(1).status, contentOf(t.home, 'hooks/post-merge')]).toEqual(['done', 'mine']);
});
