// What Codex saves in its user's config when they answer that they trust a project and its hooks.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

/** A hook is trusted by a hash that only Codex can work out. */
async function listHooks({ env, repository }) {
  const codex = spawn(path.join(env.PATH, 'codex'), ['app-server'], {
    cwd: repository,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: 60_000,
  });
  const send = (message) => codex.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'check-hosts', version: '1' } } });
  for await (const line of createInterface({ input: codex.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: 'initialized' });
      send({ id: 2, method: 'hooks/list', params: { cwds: [repository] } });
    } else if (id === 2) {
      codex.stdin.end();
      return result.data[0].hooks;
    }
  }
  throw new Error('Codex did not list its hooks');
}

export async function trustProjectAndHooks(user) {
  const save = (table, key, setting) =>
    appendFileSync(path.join(user.env.HOME, '.codex/config.toml'), `\n[${table}.${JSON.stringify(key)}]\n${setting}\n`);
  save('projects', user.repository, 'trust_level = "trusted"');
  for (const { key, currentHash } of await listHooks(user)) save('hooks.state', key, `trusted_hash = "${currentHash}"`);
}
