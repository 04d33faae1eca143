/** What a command declares about itself, as data: the source of help and of the manual. */

import type { Entry } from '../registry.ts';
import { type Flag, Parser } from '../shell/parser.ts';

export interface CommandReference {
  path: string;
  aliases: string[];
  synopsis: string;
  description: string;
  details: string;
  flags: (Flag & { usage: string })[];
  examples: { what: string; command: string }[];
}

const VALUE_NAMES: Record<string, string[]> = {
  duration: ['--lease', '--wait', '--timeout', '--since', '--backoff'],
  text: ['--title', '--content', '--result', '--error', '--reason', '--answer', '--desc', '--q'],
  id: ['--task', '--before', '--after', '--on', '--claim'],
  name: ['--to', '--from', '--assignee', '--actor', '--user'],
  n: ['--limit', '--offset', '--max', '--workers', '--if-revision'],
  'a,b': ['--label', '--unlabel', '--kind'],
  path: ['--out'],
  command: ['--check'],
  'on|off': ['--review'],
};

function flagUsage({ name, takesValue }: Flag): string {
  const value = Object.keys(VALUE_NAMES).find((candidate) => VALUE_NAMES[candidate]?.includes(name));
  return takesValue ? `${name} <${value ?? name.slice(2)}>` : name;
}

/** Flags that many commands share come after a command's own. */
const SHARED_FLAGS = ['--claim', '--force', '--limit', '--offset'];

export async function describeCommand({ path, aliases = [], load }: Entry): Promise<CommandReference> {
  const command = (await load()).default;
  const { synopsis, flags } = new Parser(path, command);
  const { description = '', details = '', examples = [] } = command.usage ?? {};
  return {
    path,
    aliases,
    synopsis,
    description,
    details,
    flags: flags
      .toSorted((a, b) => SHARED_FLAGS.indexOf(a.name) - SHARED_FLAGS.indexOf(b.name))
      .map((flag) => ({ ...flag, usage: flagUsage(flag) })),
    examples: examples.map(([what, line]) => ({ what, command: line })),
  };
}
