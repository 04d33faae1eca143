import * as core from '../../src/core/index.ts';

const CONTENT = `Rotate the token on **every** use, so that a stolen one works at most once.

## Done when
- [x] \`renew()\` issues a new pair
- [ ] reuse revokes the family
- [ ] the [RFC](https://example.com/rfc) cases pass
`;

/** A small project with a task in every state. `board` is a `testBoard()`. */
export function stockShop({ as, advance }) {
  const [ann, claude, codex] = [as('ann'), as('claude'), as('codex')];
  const add = (title, fields = {}) => core.addTask(ann, { title, ...fields }).id;
  core.addProject(ann, { name: 'shop' });
  add('Old prototype', { status: 'archive' });
  core.doneTask(codex, { id: add('Schema') });
  advance(core.MINUTE_MS);
  core.doneTask(claude, { id: add('Users table'), result: 'Added `users`.' });
  advance(core.HOUR_MS);
  core.submitTask(codex, { id: add('Hash passwords'), result: 'Uses argon2id.' });
  core.blockTask(claude, { id: add('Password reset mail'), reason: 'which sender address?' });
  add('Offer gift cards', { status: 'idea', priority: 'low' });
  advance(3 * core.MINUTE_MS);
  core.claimTask(claude, { id: add('Refresh tokens', { content: CONTENT, labels: ['auth'], dependsOn: [3] }) });
  core.logOnTask(claude, { id: 7, content: 'the race is in renew()' });
  core.claimTask(codex, { id: add('Login form'), lease: '11m' });
  add('Rate-limit the login route', { priority: 'high', labels: ['api', 'security'] });
  add('Write the release notes', { dependsOn: [7] });
  add('会话过期后跳转登录页');
  core.assignTask(ann, { id: add('Audit the cookies'), to: 'codex' });
  core.failTask(codex, { id: 9, error: 'redis is not running' });
  advance(9 * core.MINUTE_MS);
}
