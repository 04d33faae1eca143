/**
 * Gives a task's clone, for one start of an agent program, the trust that the user's own records give their checkout.
 * Nothing is written, and a record that cannot be read grants nothing. This is kept apart from the programs'
 * own files, which every command loads, because its parsers are large.
 */
import { readFileSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripComments } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { isInside } from '../../base/system/paths.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { fieldsOf } from './fields.ts';
import type { Fields, StartRequest } from './program.ts';

export const homeOf = (env: Environment): string => env.HOME || os.homedir();

export function readRecord(file: string, parse: (text: string) => unknown): Fields {
  try {
    return fieldsOf(parse(readFileSync(file, 'utf8')));
  } catch {
    return {};
  }
}

export const parseCommentedJson = (text: string): unknown => JSON.parse(stripComments(text));

function realPath(folder: string): string {
  try {
    return realpathSync(folder);
  } catch {
    return path.resolve(folder);
  }
}

export const textsOf = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item): item is string => typeof item === 'string') : [];

/**
 * Claude Code has no way to trust a folder for one run. What it holds back from an untrusted one is the allow rules and
 * the added folders, so those are given as settings. They are read in the checkout, where the agent cannot add to them.
 */
export function claudeTrust({ checkout, mainCheckout, subfolder, env, extra }: StartRequest): string[] {
  if (!checkout || extra.some((word) => /^--(settings|setting-sources)(=|$)/.test(word))) return [];
  const { projects } = readRecord(path.join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json'), JSON.parse);
  if (fieldsOf(fieldsOf(projects)[mainCheckout ?? checkout]).hasTrustDialogAccepted !== true) return [];
  const start = path.resolve(checkout, subfolder);
  const granted = [
    path.join(start, '.claude/settings.json'),
    path.join(start, '.claude/settings.local.json'),
    path.join(checkout, '.claude/settings.local.json'),
  ].map((file) => fieldsOf(readRecord(file, JSON.parse).permissions));
  const all = (key: string): string[] => [...new Set(granted.flatMap((permissions) => textsOf(permissions[key])))];
  // A relative path inside the checkout stays relative, and so means the clone's copy.
  const additionalDirectories = all('additionalDirectories').map((folder) =>
    isInside(checkout, path.resolve(start, folder)) ? folder : path.resolve(start, folder),
  );
  const allow = all('allow');
  if (allow.length + additionalDirectories.length === 0) return [];
  return ['--settings', JSON.stringify({ permissions: { allow, additionalDirectories } })];
}

/**
 * Writes a value as inline TOML. Codex splits the key of a `-c` at every dot, so a file path can be a key only inside
 * the value.
 */
export const inlineToml = (value: unknown): string =>
  typeof value === 'object'
    ? `{${Object.entries(fieldsOf(value)).map(([key, inner]) => `${JSON.stringify(key)}=${inlineToml(inner)}`)}}`
    : JSON.stringify(value);

/** Codex records trust and distrust by exact path, for folders and for hooks. Each record is repeated for the clone. */
export function codexTrust({ checkout, mainCheckout, subfolder, cwd, env }: StartRequest): string[] {
  if (!checkout) return [];
  const config = readRecord(path.join(env.CODEX_HOME || path.join(homeOf(env), '.codex'), 'config.toml'), parseToml);
  const top = realPath(path.resolve(cwd, path.relative(path.resolve(checkout, subfolder), checkout)));
  const moved = (records: unknown): Fields =>
    Object.fromEntries(
      // The checkout's own records come last, and so outrank those of the main one.
      [mainCheckout ?? checkout, checkout].flatMap((from) =>
        Object.entries(fieldsOf(records))
          .filter(([key]) => path.isAbsolute(key) && isInside(from, key))
          .map(([key, record]) => [path.join(top, path.relative(from, key)), record]),
      ),
    );
  return Object.entries({ projects: moved(config.projects), 'hooks.state': moved(fieldsOf(config.hooks).state) })
    .filter(([, records]) => Object.keys(records).length > 0)
    .flatMap(([key, records]) => ['-c', `${key}=${inlineToml(records)}`]);
}

export const geminiFolder = (env: Environment): string => path.join(env.GEMINI_CLI_HOME || homeOf(env), '.gemini');

/** The rule for the nearest folder decides, and distrust wins a tie. */
function geminiTrusts(rules: Fields, folder: string): boolean {
  const [nearest] = Object.entries(rules)
    .map(([key, level]) => ({
      reach: realPath(level === 'TRUST_PARENT' ? path.dirname(key) : key),
      trusts: level === 'TRUST_FOLDER' || level === 'TRUST_PARENT',
    }))
    .filter(({ reach }) => isInside(reach, realPath(folder)))
    .sort((one, other) => other.reach.length - one.reach.length || Number(one.trusts) - Number(other.trusts));
  return nearest?.trusts ?? false;
}

/** A variable is used because `--skip-trust` takes effect only after Gemini CLI has passed over the folder's settings. */
export function geminiTrust({ checkout, subfolder, cwd, env }: StartRequest): Record<string, string> {
  if (!checkout || env.GEMINI_CLI_TRUST_WORKSPACE) return {};
  const own = geminiFolder(env);
  const file = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(own, 'trustedFolders.json');
  const rules = readRecord(file, parseCommentedJson);
  if (geminiTrusts(rules, path.resolve(checkout, subfolder))) return { GEMINI_CLI_TRUST_WORKSPACE: 'true' };
  const { security } = readRecord(path.join(own, 'settings.json'), parseCommentedJson);
  const asksForTrust = fieldsOf(fieldsOf(security).folderTrust).enabled !== false;
  // The clone may lie in a trusted folder, such as the home folder, although the checkout is not trusted.
  return asksForTrust && geminiTrusts(rules, cwd) ? { GEMINI_CLI_TRUST_WORKSPACE: 'false' } : {};
}

/** The arguments and variables to add to a start of the program. opencode asks for no trust. */
export function trustFor(name: string, request: StartRequest): { args: string[]; env: Record<string, string> } {
  if (name === 'claude') return { args: claudeTrust(request), env: {} };
  if (name === 'codex') return { args: codexTrust(request), env: {} };
  return { args: [], env: name === 'gemini' ? geminiTrust(request) : {} };
}
