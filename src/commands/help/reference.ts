/** What a command declares about itself, as data: the source of help and of the manual. */

import { FIELDS } from '../../core/index.ts';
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
  duration: ['--lease', '--wait', '--timeout', '--idle', '--since', '--backoff', '--for', '--older-than'],
  text: ['--title', '--content', '--result', '--error', '--reason', '--answer', '--desc', '--q', '--subject'],
  id: ['--task', '--before', '--after', '--on', '--claim', '--parent'],
  name: ['--to', '--from', '--assignee', '--actor', '--user'],
  n: ['--limit', '--offset', '--max', '--max-runs', '--workers', '--batch', '--if-revision'],
  'a,b': ['--label', '--unlabel', '--kind'],
  when: ['--defer', '--due'],
  filter: ['--where'],
  path: ['--out'],
  command: ['--check', '--setup', '--teardown'],
  branch: ['--into'],
  program: ['--with'],
  dollars: ['--budget'],
  'field=column': ['--column'],
  'on|off': ['--review'],
};

function flagUsage({ name, takesValue }: Flag): string {
  const value = Object.keys(VALUE_NAMES).find((candidate) => VALUE_NAMES[candidate]?.includes(name));
  return takesValue ? `${name} <${value ?? name.slice(2)}>` : name;
}

/** Flags that many commands share come after a command's own. */
const SHARED_FLAGS = ['--where', '--claim', '--force', '--limit', '--offset'];

export async function describeCommand({ path, aliases = [], load }: Entry): Promise<CommandReference> {
  const command = (await load()).default;
  const { synopsis, flags } = new Parser(path, command);
  const { description = '', details = '', examples = [] } = command.usage ?? {};
  // The flags of a task's fields come first, although they are declared last.
  const rank = ({ name }: Flag): number => (name.slice(2) in FIELDS ? -2 : SHARED_FLAGS.indexOf(name));
  return {
    path,
    aliases,
    synopsis,
    description,
    details,
    flags: flags.toSorted((a, b) => rank(a) - rank(b)).map((flag) => ({ ...flag, usage: flagUsage(flag) })),
    examples: examples.map(([what, line]) => ({ what, command: line })),
  };
}
