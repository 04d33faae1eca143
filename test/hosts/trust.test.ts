import path from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { claudeTrust, codexTrust, geminiTrust } from '../../src/core/pipeline/agents/trust.ts';
import { PATIENT } from '../run/running.ts';
import { tempFolder } from '../support/board.ts';
import { scratchRepository, write } from '../support/repository.ts';
import { hosting } from './hosting.ts';

/** A checkout, and a task's clone inside the home folder. */
function places() {
  const [home, checkout] = [tempFolder(), path.join(tempFolder(), 'shop.v2')];
  const cwd = path.join(home, '.local/clone');
  const rest = { server: { command: '', args: [], env: {} }, checks: [], resume: undefined };
  const request = { ...rest, checkout, mainCheckout: checkout, subfolder: '', cwd, extra: [], env: { HOME: home } };
  return { home, checkout, cwd, request };
}

test('Gemini CLI trusts the clone exactly when its rules trust the checkout', () => {
  const { home, checkout, request } = places();
  const given = (rules: Record<string, string>, env = {}) => {
    write(home, '.gemini/trustedFolders.json', `// Mine\n${JSON.stringify(rules)}`);
    return geminiTrust({ ...request, env: { ...request.env, ...env } }).GEMINI_CLI_TRUST_WORKSPACE;
  };
  expect(given({ [checkout]: 'TRUST_FOLDER' })).toBe('true');
  expect(given({ [`${checkout}-other`]: 'TRUST_PARENT' })).toBe('true');
  expect(given({ [checkout.slice(0, -1)]: 'TRUST_FOLDER' })).toBeUndefined();
  expect(given({ [path.dirname(checkout)]: 'TRUST_FOLDER', [checkout]: 'DO_NOT_TRUST' })).toBeUndefined();
  expect(given({ [checkout]: 'TRUST_FOLDER' }, { GEMINI_CLI_TRUST_WORKSPACE: 'false' })).toBeUndefined();
  expect(given({ [checkout]: 'TRUST_FOLDER' }, { GEMINI_CLI_HOME: tempFolder() })).toBeUndefined();
  expect(given({ [home]: 'TRUST_FOLDER' })).toBe('false');
});

test.for(['trusted', 'untrusted'])('Codex is told that the clone is %s, as the checkout is', (trust_level) => {
  const { home, checkout, cwd, request } = places();
  const hook = '.codex/hooks.json:stop:0:0';
  const config = `projects."${checkout}".trust_level = "${trust_level}"
    projects."${path.dirname(checkout)}".trust_level = "trusted"
    hooks.state."${checkout}/${hook}".trusted_hash = "abc"`;
  write(home, 'elsewhere/config.toml', config);
  expect(codexTrust(request)).toEqual([]);
  const env = { HOME: home, CODEX_HOME: path.join(home, 'elsewhere') };
  const args = codexTrust({ ...request, env, subfolder: 'web/', cwd: path.join(cwd, 'web') });
  expect(parse(args.filter((word) => word !== '-c').join('\n'))).toEqual({
    projects: { [cwd]: { trust_level } },
    hooks: { state: { [`${cwd}/${hook}`]: { trusted_hash: 'abc' } } },
  });
});

test("Claude Code gets a trusted checkout's permissions, and never the clone's", () => {
  const { home, checkout, cwd, request } = places();
  const permissions = { allow: ['Bash(make:*)'], additionalDirectories: ['../docs', 'web'] };
  write(checkout, '.claude/settings.local.json', JSON.stringify({ permissions }));
  write(cwd, '.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash'] } }));
  const given = (hasTrustDialogAccepted: boolean) => {
    write(home, '.claude.json', JSON.stringify({ projects: { [checkout]: { hasTrustDialogAccepted } } }));
    return claudeTrust(request);
  };
  const additionalDirectories = [path.join(checkout, '../docs'), 'web'];
  expect(given(true)).toEqual([
    '--settings',
    JSON.stringify({ permissions: { ...permissions, additionalDirectories } }),
  ]);
  expect(given(false)).toEqual([]);
});

test("a runner passes the checkout's trust to each program", PATIENT, async () => {
  const { cli, play, starts } = hosting('One', 'Two', 'Three');
  const cwd = scratchRepository();
  write(cwd, '.claude/settings.local.json', '{"permissions": {"allow": ["Bash(make:*)"]}}');
  write(cli.home, '.claude.json', JSON.stringify({ projects: { [cwd]: { hasTrustDialogAccepted: true } } }));
  write(cli.home, '.codex/config.toml', `projects."${cwd}".trust_level = "trusted"`);
  write(cli.home, '.gemini/trustedFolders.json', JSON.stringify({ [cwd]: 'TRUST_FOLDER' }));
  for (const host of ['claude', 'codex', 'gemini']) await play(host, [[]], ['--worktree', '--max', '1'], { cwd });
  const [claude, codex, gemini] = starts();
  expect(claude.args).toContainEqual(expect.stringContaining('"allow":["Bash(make:*)"]'));
  expect(codex.args).toContain(`projects={${JSON.stringify(codex.cwd)}={"trust_level"="trusted"}}`);
  expect(gemini.env.GEMINI_CLI_TRUST_WORKSPACE).toBe('true');
});
