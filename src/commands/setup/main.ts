/** Connects one host. Nothing is written until both files can be edited and the entry is seen to work. */
import path from 'node:path';
import {
  applyEdits,
  changesOf,
  type FileChange,
  findCheckout,
  type Phrase,
  parseChoice,
  plannedEdit,
  T2aError,
  type Workspace,
} from '../../core/index.ts';
import { withEntry } from './entry.ts';
import { handshake } from './handshake.ts';
import { HOSTS, type HostName } from './hosts.ts';
import { withInstructions } from './instructions.ts';
import type { ServerEntry } from './server-entry.ts';
import * as say from './wording.ts';

export interface SetupInput {
  host: string;
  dryRun: boolean;
  workspace: Workspace;
  entry: ServerEntry;
}

export interface SetupResult {
  host: HostName;
  files: FileChange[];
  /** How many tools the server offered in the handshake. */
  tools: number;
  writable_folder: string | null;
  notes: Phrase[];
  next: Phrase;
}

export function setUpHost({ workspace, dryRun, ...input }: SetupInput): SetupResult {
  const name = parseChoice(input.host, Object.keys(HOSTS) as HostName[], 'host');
  const host = HOSTS[name];
  let { entry } = input;
  const rewritten = [entry.command, ...entry.args, ...Object.values(entry.env)].find((one) => host.expands?.test(one));
  if (rewritten) throw new T2aError('USAGE', say.wouldExpand(host.title, rewritten));

  const root = findCheckout(workspace.cwd)?.root ?? workspace.cwd;
  const [config, instructions] = [path.join(root, host.config), path.join(root, host.instructions)];
  const edits = [
    plannedEdit(root, config, (text, eol) => {
      const edited = withEntry({ path: config, text, eol }, host, entry);
      entry = edited.entry;
      return edited.text;
    }),
    plannedEdit(root, instructions, (text, eol) => withInstructions({ path: instructions, text, eol })),
  ];
  const tools = handshake(entry, workspace.env);
  if (!dryRun) applyEdits(edits);

  const folder = path.dirname(workspace.database.value);
  const inside = `${folder}${path.sep}`.startsWith(`${root}${path.sep}`);
  return {
    host: name,
    files: changesOf(edits),
    tools,
    writable_folder: host.sandbox ? folder : null,
    notes: host.sandbox?.(folder, inside) ?? [],
    next: say.afterSetup(host.title, host.config),
  };
}
