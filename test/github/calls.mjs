// Each of t2a's calls to gh, with what it must return. `npm test` runs these on the stand-in and `npm run check-github`
// on the real gh, which is what keeps the stand-in honest.
import assert from 'node:assert/strict';
import { ADDRESS, HOST } from './fake.mjs';

export const SHOP = { host: HOST, owner: 'acme', name: 'shop' };

export async function propose({ gh, github }, name) {
  const branch = `t2a/${name}`;
  github.git('branch', branch, 'main');
  const commit = github.commit(branch, { [name]: 'work\n' });
  const request = { branch, commit, base: 'main', title: `--web $(${name}) {owner}`, body: '@/etc/hosts\n\n你好' };
  return { request, opened: await gh.openRequest(SHOP, request) };
}

export const CALLS = {
  async 'finds the repository behind a remote, and asks nothing of other hosts'({ gh, github, checkout }) {
    const find = (url) => gh.findRepository({ root: checkout, config: [{ key: 'remote.far.url', value: url }] }, 'far');
    for (const url of [`${ADDRESS}.git`, `git@${HOST}:acme/shop.git`, `ssh://git@${HOST}:22/acme/shop/`])
      assert.deepEqual(await find(url), { ...SHOP, defaultBranch: 'main', canPush: true });
    for (const url of ['https://forge.invalid/acme/shop.git', '/srv/acme/shop.git', `${HOST}/acme/shop`])
      await assert.rejects(find(url), { trouble: 'not_github' });
    assert.equal(github.state.calls.length, 3);
  },

  async 'opens a request once, with its text as it is'(world) {
    const { gh, github } = world;
    const { request, opened } = await propose(world, 'a');
    assert.deepEqual(await gh.openRequest(SHOP, request), opened);
    assert.deepEqual(gh.requestAt(opened.url), { repository: SHOP, number: 1, url: `${ADDRESS}/pull/1` });
    github.merge(1);
    assert.equal((await gh.openRequest(SHOP, request)).state, 'merged');
    const texts = github.requests.map(({ title, body }) => [title, body]);
    assert.deepEqual(texts, [[request.title, request.body]]);
    await assert.rejects(gh.openRequest(SHOP, { ...request, branch: 'absent' }), /Validation Failed: No such branch/);
  },

  async 'polls open requests together, and sees how each has ended'(world) {
    const { gh, github } = world;
    for (const name of 'abcd') await propose(world, name);
    const merged = github.merge(1);
    github.close(2);
    github.commit('main', { c: 'other work\n' });
    github.review(4, { state: 'APPROVED' });
    const states = await gh.pollRequests(SHOP, [1, 2, 3, 4]);
    assert.deepEqual([states.get(1).state, states.get(1).mergeCommit], ['merged', merged]);
    assert.equal(states.get(2).state, 'closed');
    assert.deepEqual([states.get(3).conflicts, states.get(3).review], [true, 'required']);
    assert.deepEqual([states.get(4).conflicts, states.get(4).review], [false, 'approved']);
    assert.deepEqual(states.get(4), await gh.viewRequest(SHOP, 4));
  },

  async 'reads checks, the end of a log, and that a job never ran'(world) {
    const { gh, github } = world;
    await propose(world, 'a');
    github.check(1, { name: 'flaky' });
    github.check(1, { name: 'flaky', conclusion: 'SUCCESS' });
    github.check(1, { name: 'test', log: `${'early\n'.repeat(500)}expected 2` });
    github.check(1, { name: 'billed', ran: false });
    github.check(1, { name: 'deploy', conclusion: 'CANCELLED' });
    github.check(1, { name: 'other', service: 'status', log: '3 problems' });
    github.check(1, { name: 'slow', conclusion: '' });
    const { head, checks } = await gh.viewRequest(SHOP, 1);
    assert.equal(
      checks.map(({ name, state }) => `${name} ${state}`).join(', '),
      'CI / flaky passed, CI / test failed, CI / billed failed, CI / deploy not_run, other failed, CI / slow pending',
    );
    const { log } = await gh.readFailure(SHOP, head, checks[1]);
    assert.match(log, /^(early\n){78}expected 2\n##\[error\].*1\.$/);
    assert.deepEqual(await gh.readFailure(SHOP, head, checks[2]), { ran: false, log: '' });
    assert.deepEqual(await gh.readFailure(SHOP, head, checks[4]), { ran: true, log: '3 problems' });
  },

  async 'reads every page of comments, and who may write'(world) {
    const { gh, github } = world;
    await propose(world, 'a');
    const lines = (count) =>
      Array.from({ length: count }, (_, index) => ({ path: 'a', line: index + 1, body: 'Why?' }));
    github.review(1, { comments: lines(205) });
    for (const author of ['reader', 'stranger']) github.review(1, { author, comments: lines(1) });
    github.review(1, { author: 'user', state: 'PENDING', comments: lines(1) });
    const { reviews, comments } = await gh.readReviews(SHOP, 1);
    const writers = reviews.map(({ author, canWrite }) => `${author} ${canWrite}`);
    assert.deepEqual(writers, ['maintainer true', 'reader false', 'stranger false']);
    assert.deepEqual([comments.length, comments.findLast(({ canWrite }) => canWrite).line], [207, 205]);
  },

  async 'asks to merge only the commit that it names'(world) {
    const { gh, github } = world;
    const { head } = (await propose(world, 'a')).opened;
    await assert.rejects(gh.enableAutoMerge(SHOP, 1, '0'.repeat(40)), { trouble: 'refused' });
    await gh.enableAutoMerge(SHOP, 1, head);
    assert.deepEqual([github.requests[0].autoMerge, github.requests[0].state], ['squash', 'OPEN']);
    github.review(1, { state: 'APPROVED' });
    await gh.enableAutoMerge(SHOP, 1, head);
    assert.equal(github.requests[0].state, 'MERGED');
  },

  async 'tells a rate limit, a lost network and a bad token apart'({ gh, github }) {
    const resetAt = Date.UTC(2040, 0, 1);
    const expected = {
      rate_limit: { trouble: 'rate_limit', resetAt },
      secondary_limit: { trouble: 'rate_limit' },
      network: { trouble: 'network' },
      outage: { trouble: 'network' },
      signed_out: { trouble: 'signed_out' },
    };
    for (const [kind, error] of Object.entries(expected)) {
      github.setTrouble(kind, resetAt);
      await assert.rejects(gh.readReviews(SHOP, 1), error);
      await assert.rejects(gh.viewRequest(SHOP, 1), error);
    }
  },
};
