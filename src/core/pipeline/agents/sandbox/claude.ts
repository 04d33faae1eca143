/** Claude Code's sandbox or, where it cannot have one, its rules for ordinary work. */

import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isRecord } from '../../../base/system/decoding.ts';
import { isInside } from '../../../base/system/paths.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { shellWord } from '../../../base/text/plain.ts';
import { globalIgnoreFile } from '../../../git/config.ts';
import type { Environment } from '../../../store/workspace/environment.ts';
import { replaceFile } from '../../../store/workspace/settings-file.ts';
import { contentOf, fieldsOf, listOf, textOf } from '../fields.ts';
import { type AgentEvent, type Fields, type StartRequest, userGave } from '../program.ts';
import { homeOf, readRecord } from '../trust.ts';
import { noSandbox } from '../wording.ts';
import { type Bounds, boundsOf, DENIED, type Sandbox, valuesOf, withoutLink } from './bounds.ts';
import * as say from './wording.ts';

/** Lays settings over others as Claude Code does: lists add up, and any other value replaces. */
function merged(under: Fields, over: Fields): Fields {
  const entries = Object.entries(over).map(([key, value]) => {
    const earlier = under[key];
    if (Array.isArray(earlier) && Array.isArray(value)) return [key, [...earlier, ...value]];
    return [key, isRecord(earlier) && isRecord(value) ? merged(earlier, value) : value];
  });
  return { ...under, ...Object.fromEntries(entries) };
}

/** A project's files are read in the checkout, where the agent cannot change them. */
function savedSettings({ checkout, subfolder, cwd, env }: StartRequest): Fields {
  const folders = checkout ? [checkout, path.join(checkout, subfolder)] : [cwd];
  return [
    path.join(env.CLAUDE_CONFIG_DIR || path.join(homeOf(env), '.claude'), 'settings.json'),
    ...['settings.json', 'settings.local.json'].flatMap((name) =>
      folders.map((one) => path.join(one, '.claude', name)),
    ),
  ]
    .map((file) => readRecord(file, JSON.parse))
    .reduce(merged);
}

/** Claude Code reads only the last `--settings`, so those that are JSON are taken out to be merged. Undefined if one is a file. */
function splitSettings(extra: string[]): { given: Fields; others: string[] } | undefined {
  try {
    const given = valuesOf(extra, '--settings').map((text) => fieldsOf(JSON.parse(text)));
    const others = extra.filter((word, at) => !userGave([word], '--settings') && extra[at - 1] !== '--settings');
    return { given: given.reduce(merged, {}), others };
  } catch {
    return undefined;
  }
}

/** Says what to do, if the sandbox cannot start here. Bubblewrap is tried, because many containers forbid it. */
function whatIsMissing(env: Environment): Phrase | undefined {
  if (process.platform === 'darwin') return undefined;
  if (process.platform !== 'linux') return say.USE_WSL;
  const attempt = (program: string, ...args: string[]) => spawnSync(program, args, { env, stdio: 'ignore' });
  const bubblewrap = attempt('bwrap', ...'--ro-bind / / --unshare-all --proc /proc /bin/sh -c :'.split(' '));
  if (bubblewrap.error || attempt('socat', '-V').error) return say.INSTALL_BUBBLEWRAP;
  return bubblewrap.status === 0 ? undefined : say.ALLOW_BUBBLEWRAP;
}

/** Claude Code allows these by itself when they only read, and judges their flags better than a rule could. */
const JUDGED_BY_CLAUDE = /^(find|rg|sed|sort)\b/;

function rulesByName({ ordinary: { commands, lines, refusedFlags }, extra }: StartRequest): string[] {
  const named = commands.filter((command) => !JUDGED_BY_CLAUDE.test(command));
  // A rule that refuses outranks one that allows, so a flag that the check or the user's own arguments use is not
  // refused.
  const isWanted = (program: string, flag: string): boolean =>
    [...lines, ...extra].some((text) => text.includes(program) && text.includes(` ${flag}`));
  const refused = Object.entries(refusedFlags)
    .filter(([program]) => named.some((command) => command.startsWith(`${program} `)))
    .flatMap(([program, flags]) =>
      flags
        .filter((flag) => !isWanted(program, flag))
        .flatMap((flag) => ['', ' *', '=*'].map((rest) => `Bash(${program} * ${flag}${rest})`)),
    );
  return ['--allowedTools', ...named.map((command) => `Bash(${command}:*)`), '--disallowedTools', ...refused];
}

/** On Linux, the sandbox guards these names by putting an empty stand-in at each while a command runs. */
const GUARDED = [
  ...['.bash_profile', '.bashrc', '.profile', '.zprofile', '.zshrc', '.gitconfig', '.gitmodules', '.ripgreprc'],
  ...['.idea', '.vscode', '.mcp.json', '.claude'],
];

/** `git add --all` fails at a stand-in, so the agent's git ignores them. t2a's own git does not, and saves a real file. */
async function ignoringStandIns({ cache }: Bounds, { cwd, env }: StartRequest): Promise<Record<string, string>> {
  const usersFile =
    (await globalIgnoreFile(cwd)) ?? path.join(env.XDG_CONFIG_HOME || path.join(homeOf(env), '.config'), 'git/ignore');
  const file = withoutLink(path.join(cache, '..', 'sandbox-ignore'));
  const usersRules = existsSync(usersFile) ? readFileSync(usersFile, 'utf8') : '';
  replaceFile(file, [usersRules, ...GUARDED, ''].join('\n'));
  const at = Number(env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_CONFIG_COUNT: String(at + 1),
    [`GIT_CONFIG_KEY_${at}`]: 'core.excludesFile',
    [`GIT_CONFIG_VALUE_${at}`]: file,
  };
}

/** A Claude Code that is killed leaves its stand-ins, which would be saved as work. Returns what removes them. */
function standInRemover(folders: string[]): () => void {
  const statOf = (file: string) => lstatSync(file, { throwIfNoEntry: false });
  const guardedIn = (folder: string): string[] => {
    const own = path.join(folder, '.claude');
    const inOwn = statOf(own)?.isDirectory() ? readdirSync(own).map((name) => path.join(own, name)) : [];
    return [...GUARDED.map((name) => path.join(folder, name)), ...inOwn].filter(existsSync);
  };
  const before = new Set(folders.flatMap(guardedIn));
  return () => {
    for (const file of folders.flatMap(guardedIn).filter((one) => !before.has(one))) {
      const found = statOf(file);
      if (found?.isFile() && found.size === 0) rmSync(file);
    }
  };
}

/** A command that the sandbox stopped is not among Claude Code's `permission_denials`. */
function denialReader(): (line: Fields) => AgentEvent[] {
  const commands = new Map<unknown, unknown>();
  return (line) =>
    listOf(fieldsOf(line.message).content).flatMap((block): AgentEvent[] => {
      if (block.type === 'tool_use' && block.name === 'Bash') commands.set(block.id, block.input);
      const input = commands.get(block.tool_use_id);
      if (block.type !== 'tool_result' || !commands.delete(block.tool_use_id)) return [];
      const text = contentOf(block.content);
      const isDenied = /^<sandbox_violations>$/m.test(text) || (block.is_error === true && DENIED.test(text));
      return isDenied ? [{ kind: 'refused', name: 'Bash', input }] : [];
    });
}

/**
 * The sandbox exempts loopback from its proxy, which is the only way to a registry there. Claude Code runs this before
 * each command. It lifts the exemption only for installing, since a test must still reach the server that it starts.
 */
const NPM_THROUGH_PROXY = `npm() {
  case "$1" in
    install|i|add|ci|update|uninstall|view) no_proxy= NO_PROXY= command npm "$@" ;;
    *) command npm "$@" ;;
  esac
}
`;

/**
 * Writes the script that Claude Code runs before each command, and returns its path. The caches are named here and not
 * in the environment, because hooks and MCP servers inherit that, and they run outside the sandbox.
 */
function shellScript({ cache, registries, env }: Bounds, { CLAUDE_ENV_FILE: own }: Environment): string {
  const usesLoopback = registries.some((host) => /^(localhost|127\.0\.0\.1)(:|$)/.test(host));
  const script = [
    ...(own ? [`. ${shellWord(own)}`] : []),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`),
    usesLoopback ? NPM_THROUGH_PROXY : '',
  ].join('\n');
  // Runners without worktrees share this folder, and each may need a different script.
  const file = withoutLink(path.join(cache, '..', `sandbox-shell-${hash('sha256', script).slice(0, 8)}`));
  replaceFile(file, script);
  return file;
}

/** In these modes, Claude Code may do less than t2a would allow it. */
const STRICT_MODES = ['plan', 'dontAsk'];

export async function claudeSandbox(request: StartRequest): Promise<Sandbox> {
  const { extra, cwd, env } = request;
  const split = splitSettings(extra);
  const file = split ? undefined : valuesOf(extra, '--settings').at(-1);
  const given = split?.given ?? readRecord(path.resolve(cwd, file ?? ''), JSON.parse);
  const users = merged(savedSettings(request), given);
  const own = fieldsOf(users.sandbox);

  const savedMode = textOf(fieldsOf(users.permissions).defaultMode);
  const choosesMode = userGave(extra, '--permission-mode', '--dangerously-skip-permissions');
  const keepsMode = !choosesMode && STRICT_MODES.includes(savedMode);
  const isStrict = keepsMode || STRICT_MODES.includes(valuesOf(extra, '--permission-mode').at(-1) ?? '');
  const mode = choosesMode ? [] : ['--permission-mode', keepsMode ? savedMode : 'acceptEdits'];
  const modeNotice = keepsMode ? say.keepsLimit('Claude Code', savedMode, '--permission-mode acceptEdits') : undefined;

  // A file of settings replaces t2a's, and says for itself whether there is a sandbox.
  if (!split && own.enabled === true)
    return { args: [...mode, ...extra], isShellSandboxed: true, notice: modeNotice, refusalsIn: denialReader() };
  const remedy = !split || own.enabled === false ? say.ENABLE_IN_SETTINGS : whatIsMissing(env);
  if (remedy || !split) {
    const settings = split && Object.keys(given).length > 0 ? ['--settings', JSON.stringify(given)] : [];
    return {
      args: [...(isStrict ? [] : rulesByName(request)), ...mode, ...settings, ...(split?.others ?? extra)],
      isShellSandboxed: false,
      notice: modeNotice ?? noSandbox('Claude Code', remedy),
    };
  }

  const bounds = boundsOf(request);
  const { top, cache, readOnly, registries } = bounds;
  const script = shellScript(bounds, env);
  // Claude Code cannot allow writing inside a denied folder, so the folders around the clone and the cache are not
  // denied.
  const denyWrite = [...readOnly.filter((one) => !isInside(one, top) && !isInside(one, cache)), script];
  const network = fieldsOf(own.network);
  const ours = {
    permissions: { additionalDirectories: [top] },
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      autoAllowBashIfSandboxed: !isStrict && own.autoAllowBashIfSandboxed !== false,
      filesystem: { allowWrite: [cache], denyWrite },
      network: {
        allowLocalBinding: network.allowLocalBinding !== false,
        // If the user has saved a list of allowed domains, t2a adds nothing to it.
        allowedDomains: fieldsOf(fieldsOf(savedSettings(request).sandbox).network).allowedDomains ? [] : registries,
      },
    },
  };
  const removeStandIns = standInRemover([top, cwd]);
  return {
    args: [...mode, '--settings', JSON.stringify(merged(ours, given)), ...split.others],
    env: {
      ...(bounds.ownGit && (await ignoringStandIns(bounds, request))),
      CLAUDE_ENV_FILE: script,
    },
    isShellSandboxed: true,
    notice: modeNotice,
    refusalsIn: denialReader(),
    async finish() {
      removeStandIns();
      bounds.release();
      return [];
    },
  };
}
