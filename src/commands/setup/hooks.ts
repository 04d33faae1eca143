/** Adds t2a's hooks and permission to a host's settings, beside the user's own. */
import type { AgentProgram, Hooks } from '../../core/index.ts';
import { isRecord, shellWord } from '../../core/index.ts';
import { listAt, withItem, withValue } from './edits.ts';
import type { TextFile } from './host.ts';
import { JSON_FORMAT } from './json-format.ts';
import type { ServerEntry } from './server-entry.ts';

/** The command line of the hook. It uses the same board and the same agent name as the MCP server. */
export function hookWords(host: string, { command, args, env }: ServerEntry): string[] {
  const program = args.slice(0, args.indexOf('mcp'));
  const agent = env.T2A_AGENT ? [`--agent=${env.T2A_AGENT}`] : [];
  return [command, ...program, 'hook', host, `--db=${env.T2A_DB}`, ...agent];
}

/** Where the hook that an earlier set-up wrote is, among an event's groups. */
function placeOfOurs(groups: unknown[], host: string): (string | number)[] | undefined {
  const ours = new RegExp(`/bin/t2a'? hook ${host} '?--db=`);
  for (const [index, group] of groups.entries()) {
    const hooks: unknown[] = isRecord(group) && Array.isArray(group.hooks) ? group.hooks : [];
    const at = hooks.findIndex((hook) => isRecord(hook) && ours.test(String(hook.command)));
    if (at >= 0) return [index, 'hooks', at];
  }
  return undefined;
}

export function withHooks(
  file: TextFile,
  { name: host, identity }: AgentProgram,
  { moments }: Hooks,
  entry: ServerEntry,
): string {
  const config = entry.env.T2A_CONFIG ? [`T2A_CONFIG=${shellWord(entry.env.T2A_CONFIG)}`] : [];
  // With `exec` the hook's parent is Claude Code itself, which is how a window is recognised after /clear.
  const command = [
    ...config,
    ...(identity.renamesConversation ? ['exec'] : []),
    ...hookWords(host, entry).map(shellWord),
  ].join(' ');
  return Object.keys(moments).reduce((text, event) => {
    const [current, keys] = [{ ...file, text }, ['hooks', event]];
    const place = placeOfOurs(listAt(current, JSON_FORMAT, keys), host);
    return place
      ? withValue(current, JSON_FORMAT, [...keys, ...place, 'command'], command)
      : withItem(current, JSON_FORMAT, keys, { hooks: [{ type: 'command', command }] });
  }, file.text);
}

/** Headless, Claude Code denies every tool that its settings do not allow. */
export const withPermission = (file: TextFile, rule: string): string =>
  withItem(file, JSON_FORMAT, ['permissions', 'allow'], rule);
