/** Codex's sandbox: a permission profile for one start, and the refusals that Codex does not report as such. */

import { open, readdir } from 'node:fs/promises';
import path from 'node:path';
import { parse as parseShell } from 'shell-quote';
import { parse as parseToml } from 'smol-toml';
import type { Environment } from '../../../store/workspace/environment.ts';
import { contentOf, fieldsOf, textOf } from '../fields.ts';
import { type AgentEvent, type Fields, type StartRequest, userGave } from '../program.ts';
import { homeOf, inlineToml, readRecord, textsOf } from '../trust.ts';
import { boundsOf, DENIED, type Sandbox, valuesOf } from './bounds.ts';
import * as say from './wording.ts';

const codexHome = (env: Environment): string => env.CODEX_HOME || path.join(homeOf(env), '.codex');

/** Text that does not parse is an empty record. */
function recordIn(text: string, parse: (text: string) => unknown): Fields {
  try {
    return fieldsOf(parse(text));
  } catch {
    return {};
  }
}

/** Codex takes a value that is not TOML for a string. */
const settingsGiven = (extra: string[]): Fields[] =>
  [
    ...valuesOf(extra, '-c', '--config'),
    ...valuesOf(extra, '--disable').map((feature) => `features.${feature}=false`),
  ].flatMap((line) => [recordIn(line.replace(/=(.*)/, '="$1"'), parseToml), recordIn(line, parseToml)]);

/** The value in the last of the layers that has one. */
const valueIn = (layers: Fields[], ...keys: string[]): unknown =>
  layers
    .map((layer) => keys.reduce<unknown>((table, key) => fieldsOf(table)[key], layer))
    .findLast((value) => value !== undefined);

const CHOOSING_FLAGS = [
  ...['-s', '--sandbox', '--approve-for-me', '--full-auto'],
  ...['--yolo', '--dangerously-bypass-approvals-and-sandbox'],
];

function confinement(request: StartRequest): Pick<Sandbox, 'args' | 'notice'> & { release?: () => void } {
  const { checkout, subfolder, cwd, extra, env } = request;
  const given = settingsGiven(extra);
  const choosesSandbox = ['sandbox_mode', 'default_permissions'].some((key) => valueIn(given, key));
  if (choosesSandbox || userGave(extra, ...CHOOSING_FLAGS)) return { args: [] };

  const read = (file: string): Fields => readRecord(file, parseToml);
  const profiles = valuesOf(extra, '-p', '--profile').map((name) => `${name}.config.toml`);
  const homeFiles = [...(userGave(extra, '--ignore-user-config') ? [] : ['config.toml']), ...profiles];
  const saved = ['/etc/codex/config.toml', ...homeFiles.map((name) => path.join(codexHome(env), name))].map(read);
  const folders = checkout ? [checkout, path.join(checkout, subfolder)] : [cwd];
  const project = folders.map((folder) => read(path.join(folder, '.codex/config.toml')));
  const managed = ['managed_config.toml', 'requirements.toml'].map((name) => read(`/etc/codex/${name}`));
  // A project may not be trusted, so its settings can set a limit, but cannot lift one.
  const users = [...saved, ...given];
  const anywhere = (...keys: string[]): unknown[] =>
    [users, [...project, ...given], managed].map((layers) => valueIn(layers, ...keys));

  if (anywhere('sandbox_mode').includes('read-only'))
    return {
      args: ['--sandbox', 'read-only'],
      notice: say.keepsLimit('Codex', 'read-only', '--sandbox workspace-write'),
    };
  const profile = anywhere('default_permissions').find((name) => name && !/^:(workspace|danger)/.test(textOf(name)));
  if (profile) return { args: [], notice: say.keepsLimit('Codex', textOf(profile), '--sandbox workspace-write') };

  const bounds = boundsOf(request);
  const all = (access: string, files: (string | false | undefined)[]): Fields =>
    Object.fromEntries(files.flatMap((file) => (file ? [[file, access]] : [])));
  const excludes = (key: string): boolean => anywhere('sandbox_workspace_write', key).includes(true);
  const filesystem = {
    ...all('write', textsOf(valueIn(users, 'sandbox_workspace_write', 'writable_roots'))),
    ...all('read', [excludes('exclude_slash_tmp') && ':slash_tmp', excludes('exclude_tmpdir_env_var') && ':tmpdir']),
    ...all('read', bounds.readOnly),
    ...all('write', [bounds.top, bounds.ownGit, bounds.cache]),
  };
  // Without the proxy, enabling a profile's network opens all of it. If the user has set either network access or the
  // proxy, their choice stands.
  const access = anywhere('sandbox_workspace_write', 'network_access');
  const isOpen = access[0] === true && !access.includes(false);
  const proxies = anywhere('features', 'network_proxy');
  const usesProxy = !isOpen && !access.includes(false) && proxies.every((one) => one === undefined || one === true);
  const network = { enabled: isOpen || usesProxy, ...(usesProxy && { domains: all('allow', bounds.registries) }) };
  const settings = [
    'default_permissions="t2a"',
    `permissions.t2a=${inlineToml({ extends: ':workspace', filesystem, network })}`,
    ...Object.entries(bounds.env).map(([name, value]) => `shell_environment_policy.set.${name}=${inlineToml(value)}`),
  ];
  // The proxy is enabled by a flag, because a Codex that lacks it refuses the flag, but would silently ignore a
  // setting.
  return {
    args: [...(usesProxy ? ['--enable', 'network_proxy'] : []), ...settings.flatMap((one) => ['-c', one])],
    release: bounds.release,
  };
}

const BLOCKED = /was blocked: |Rejected\(|rejected by |patch rejected|cannot ask for escalated|approval policy is/i;
const refusal = (command: string): AgentEvent => ({ kind: 'refused', name: 'shell', input: { command } });

/** The stream wraps a command in its shell, as in `bash -c '…'`. */
function unwrapped(line: string): string {
  try {
    const [, flag, command, ...rest] = parseShell(line, (name) => `$${name}`);
    return /^-l?c$/.test(textOf(flag)) && typeof command === 'string' && rest.length === 0 ? command : line;
  } catch {
    return line;
  }
}

/** A command whose approval was rejected fails with no exit code and no output. */
function refusalsIn({ type, item }: Fields): AgentEvent[] {
  const { command, status, exit_code, aggregated_output } = fieldsOf(item);
  if (type !== 'item.completed' || status !== 'failed' || typeof command !== 'string') return [];
  const output = textOf(aggregated_output);
  return exit_code === null || DENIED.test(output) || BLOCKED.test(output) ? [refusal(unwrapped(command))] : [];
}

/** The stream leaves out a command that the sandbox stops at once. Only Codex's record of the conversation has it. */
async function refusalsOnRecord(env: Environment, conversation: string, since: number): Promise<AgentEvent[]> {
  const folder = path.join(codexHome(env), 'sessions');
  const name = (await readdir(folder, { recursive: true })).find((one) => one.endsWith(`-${conversation}.jsonl`));
  if (!name) return [];
  const commands = new Map<unknown, string>();
  const refusals: AgentEvent[] = [];
  for await (const line of (await open(path.join(folder, name))).readLines()) {
    const { timestamp, payload } = recordIn(line, JSON.parse);
    if (!(Date.parse(textOf(timestamp)) >= since)) continue;
    const { call_id, arguments: input, input: patch, output } = fieldsOf(payload);
    if (output === undefined) {
      const file = /^\*\*\* \w+ File: (.+)/m.exec(textOf(patch))?.[1];
      commands.set(call_id, file ? `apply_patch ${file}` : textOf(recordIn(textOf(input), JSON.parse).cmd));
      continue;
    }
    const [command, text] = [commands.get(call_id), contentOf(output)];
    const wentWell = /^Process (exited with code 0|running)/m.test(text);
    if (command && !wentWell && (DENIED.test(text) || BLOCKED.test(text))) refusals.push(refusal(command));
    commands.delete(call_id);
  }
  return refusals;
}

export function codexSandbox(request: StartRequest): Sandbox {
  const { args, notice, release } = confinement(request);
  // Codex stamps its record by the machine's own clock.
  const since = Date.now();
  return {
    args: [...args, ...request.extra],
    isShellSandboxed: true,
    notice,
    refusalsIn,
    async finish(id) {
      release?.();
      // With `--ephemeral` there is no record.
      return id ? refusalsOnRecord(request.env, id, since).catch(() => []) : [];
    },
  };
}
