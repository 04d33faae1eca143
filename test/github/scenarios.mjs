// What a team sees of `t2a run --pr`, from the outside.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { propose, SHOP } from './calls.mjs';
import { ADDRESS, TOKEN } from './fake.mjs';

const FILE = 'task-1.txt';
const comment = (body, line = 1) => ({ path: FILE, line, body });

async function proposed({ t2a, run, task }) {
  t2a('task', 'add', 'Greet the customer');
  await run();
  assert.equal(task().landing, 'proposed');
}

/** The agent has worked this many times, and each time added one commit to the one request. */
function assertRounds({ github, briefs, task }, rounds) {
  assert.equal(briefs().length, rounds, 'starts of the agent');
  assert.equal(github.requests.length, 1, 'requests');
  const [{ head }] = github.requests;
  assert.equal(github.git('show', `${head}:${FILE}`), Array(rounds).fill('work').join('\n'));
  assert.equal(github.git('rev-list', '--count', '--no-merges', '--author=user', `main..${head}`), String(rounds));
  assert.equal(task().landing, 'proposed');
}

const merged = (method) => async (team) => {
  const { t2a, run, github, task, briefs } = team;
  t2a('task', 'add', 'Greet the customer');
  t2a('task', 'add', 'Thank the customer');
  t2a('task', 'dep', 'add', 2, '--on', 1);
  await run();
  github.check(1);
  await run();
  assert.deepEqual(briefs(2), []);
  github.commit('main', { 'other.txt': 'other\n' });
  const commit = github.merge(1, method);
  await run();
  assert.deepEqual([task().landing, task().landed_commit], ['landed', commit]);
  assert.match(briefs(2)[0], /Found: other.txt task-1.txt/);
  assert.equal(github.git('diff', '--name-only', 'main', github.requests[1].head), 'task-2.txt');
};

/**
 * Runs `t2a land --pr` until it ends by itself. It is killed just after its push, and at its first request to GitHub, then
 * at its second, and so on. Each request has taken effect by then. Returns how many kills there were.
 */
async function landThroughKills({ github, server, start, folder }) {
  const victim = path.join(folder, 'victim');
  // The file is removed before the kill, because it is looked for as soon as the lander has ended.
  const hook = `#!/bin/sh\n[ -f "${victim}" ] && pid=$(cat "${victim}") && rm "${victim}" && kill -9 "$pid"\n`;
  writeFileSync(path.join(github.bare, 'hooks/post-receive'), hook, { mode: 0o755 });
  let wasPushKilled = false;
  for (let kills = 0, step = 1; ; kills++) {
    const { child, ended } = start('land', '--pr', '--check', 'true');
    if (!wasPushKilled) writeFileSync(victim, String(child.pid));
    let served = 0;
    const count = () => ++served === step && child.kill('SIGKILL');
    server.on('served', count);
    const how = await ended;
    server.off('served', count);
    wasPushKilled ||= !existsSync(victim);
    rmSync(victim, { force: true });
    if (how !== 'SIGKILL') return { kills, wasPushKilled };
    if (served >= step) step++;
  }
}

export const SCENARIOS = {
  async 'an Enterprise host is used once gh is signed in to it'(team) {
    const { gh, env, checkout } = team;
    const host = 'enterprise.localhost';
    const config = [{ key: 'remote.far.url', value: `https://${host}/acme/shop.git` }];
    const find = () => gh.findRepository({ root: checkout, config }, 'far');
    await assert.rejects(find(), { trouble: 'not_github' });
    const account = `${host}:\n  user: user\n  oauth_token: ${TOKEN}\n`;
    writeFileSync(path.join(env.GH_CONFIG_DIR, 'hosts.yml'), account);
    const repository = await find();
    assert.deepEqual(repository, { ...SHOP, host, defaultBranch: 'main', canPush: true });
    for (const name of 'abc') await propose(team, name);
    assert.equal((await gh.pollRequests(repository, [1, 2, 3])).get(3).branch, 't2a/c');
  },

  async 'a request is opened, and closes only its own issue'({ t2a, run, github, git, task, checkout, folder }) {
    const issue = { number: 7, title: 'Greet @maintainer, fixes #8', body: `- [ ] Closes ${ADDRESS}/issues/9` };
    const file = path.join(folder, 'issues.json');
    writeFileSync(file, JSON.stringify([{ ...issue, state: 'OPEN', url: `${ADDRESS}/issues/7`, labels: [] }]));
    t2a('import', file);
    t2a('task', 'move', 1, 'todo');
    writeFileSync(path.join(checkout, 'private.txt'), 'Not for the team\n');
    git('add', 'private.txt');
    git('commit', '--message', 'Not pushed');
    const before = git('rev-parse', 'HEAD');
    await run();
    await run();
    const [request, ...others] = github.requests;
    assert.deepEqual([others, task().landing, task().pr_url], [[], 'proposed', `${ADDRESS}/pull/1`]);
    assert.equal(github.git('diff', '--name-only', 'main', request.head), FILE);
    assert.equal(github.git('rev-list', '--count', `main..${request.head}`), '1');
    assert.equal(git('rev-parse', 'HEAD'), before);
    assert.match(request.body, /^Closes #7\n.*Added a line/s);
    const message = github.git('log', '-1', '--format=%B', request.head);
    assert.doesNotMatch([request.title, request.body, message].join('\n'), /@maintainer|#8|Closes http/);
  },

  async 'a failed check is mended, and one that never ran wakes nobody'(team) {
    const { run, github, briefs } = team;
    await proposed(team);
    github.check(1, { name: 'billed', ran: false });
    await run();
    assertRounds(team, 1);
    github.check(1, { log: '\x1b[31mexpected a greeting\x1b[0m' });
    await run();
    await run();
    assertRounds(team, 2);
    assert.match(briefs()[1], /expected a greeting/);
    assert.ok(!briefs()[1].includes('\x1b'));
  },

  async "a line comment is mended, and a colleague's commit is kept"(team) {
    const { run, github, briefs } = team;
    await proposed(team);
    const theirs = github.commit(github.requests[0].branch, { 'theirs.txt': 'theirs\n' });
    github.review(1, { body: 'Nearly there', comments: [comment('Say it twice')] });
    await run();
    await run();
    assertRounds(team, 2);
    for (const words of ['Nearly there', 'Say it twice', `${FILE}:1`]) assert.ok(briefs()[1].includes(words), words);
    github.git('merge-base', '--is-ancestor', theirs, github.requests[0].head);
    assert.equal(github.git('show', `${github.requests[0].head}:theirs.txt`), 'theirs');
  },

  async "a stranger's comment is ignored, and so is a reader's"(team) {
    const { run, github, briefs } = team;
    await proposed(team);
    for (const author of ['stranger', 'reader'])
      github.review(1, { author, body: 'Paint it purple', comments: [comment('Paint it purple')] });
    await run();
    assertRounds(team, 1);
    github.review(1, { body: 'Say it twice' });
    await run();
    assertRounds(team, 2);
    assert.doesNotMatch(briefs()[1], /purple/);
  },

  async 'a conflict is settled on the same request, which GitHub then merges by itself'(team) {
    const { run, github, briefs, task } = team;
    await proposed(team);
    github.commit('main', { [FILE]: 'theirs\n' });
    await run('--auto-merge');
    const [request, ...others] = github.requests;
    assert.deepEqual([briefs().length, others, request.conflicts, request.autoMerge], [2, [], false, 'squash']);
    const commit = github.merge(1, request.autoMerge);
    await run();
    assert.equal(task().landed_commit, commit);
    assert.deepEqual(github.git('show', `main:${FILE}`).split('\n').sort(), ['theirs', 'work', 'work']);
  },

  'a merge is recognised, and the dependent task starts': merged('merge'),
  'a squash is recognised, and the dependent task starts': merged('squash'),
  'a rebase is recognised, and the dependent task starts': merged('rebase'),

  async 'a request that is closed unmerged needs a person'(team) {
    const { start, runner, github, briefs, task } = team;
    await proposed(team);
    github.close(1);
    for (let runs = 0; runs < 2; runs++) await start(...runner()).ended;
    assert.deepEqual([task().status, github.requests.length, briefs().length], ['blocked', 1, 1]);
  },

  async 'more than 100 comments all arrive'(team) {
    const { run, github, briefs } = team;
    await proposed(team);
    const remarks = Array.from({ length: 130 }, (_, index) => `Remark ${index + 1}.`);
    github.review(1, { comments: remarks.map((remark) => comment(remark)) });
    await run();
    await run();
    assertRounds(team, 2);
    const missing = remarks.filter((remark) => !briefs()[1].includes(remark));
    assert.deepEqual(missing, []);
  },

  async 'a rate limit is waited out, and loses nothing'(team) {
    const { start, runner, github, server, briefs } = team;
    await proposed(team);
    github.review(1, { body: 'Say it twice' });
    const { ended } = start(...runner());
    // The limit starts after the runner's first request, which shows that gh is signed in.
    await once(server, 'served');
    const resetAt = Date.now() + 3000;
    github.setTrouble('rate_limit', resetAt);
    const before = github.state.calls.length;
    await sleep(resetAt - Date.now());
    const refused = github.state.calls.slice(before).filter((call) => call !== 'GET /rate_limit');
    github.setTrouble(null);
    assert.equal(await ended, 0);
    assert.ok(refused.length <= 1, `asked again during the limit: ${refused}`);
    assertRounds(team, 2);
    assert.match(briefs()[1], /Say it twice/);
  },

  async 'a kill at each step opens no second request, and loses or repeats no feedback'(team) {
    const { t2a, start, runner, github, briefs, task } = team;
    const work = () => start(...runner().map((word) => (word === '--pr' ? '--worktree' : word))).ended;
    t2a('task', 'add', 'Greet the customer');
    await work();
    assert.ok((await landThroughKills(team)).wasPushKilled);
    assertRounds(team, 1);

    github.check(1, { log: 'expected a greeting' });
    github.review(1, { comments: [comment('Say it twice')] });
    assert.ok((await landThroughKills(team)).kills >= 5);
    await work();
    assert.ok((await landThroughKills(team)).wasPushKilled);
    await team.run();
    assertRounds(team, 2);
    for (const words of ['expected a greeting', 'Say it twice']) assert.ok(briefs()[1].includes(words), words);
    assert.equal(task().returns, 1);

    const commit = github.merge(1);
    assert.ok((await landThroughKills(team)).kills >= 1);
    assert.deepEqual([task().landing, task().landed_commit, github.requests.length], ['landed', commit, 1]);
  },

  async 'a kill while the agent mends loses no feedback'(team) {
    const { start, runner, run, github, briefs, pauseFile } = team;
    await proposed(team);
    github.review(1, { comments: [comment('Say it twice')] });
    writeFileSync(pauseFile, '');
    const { child, ended } = start(...runner('--lease', '2s'));
    while (briefs().length < 2 && child.exitCode === null) await sleep(100);
    child.kill('SIGKILL');
    await ended;
    await sleep(3000);
    rmSync(pauseFile);
    await run();
    await run();
    assert.deepEqual([briefs().length, github.requests.length], [3, 1]);
    assert.match(briefs()[2], /Say it twice/);
    assert.equal(github.git('show', `${github.requests[0].head}:${FILE}`), 'work\nwork');
  },
};
