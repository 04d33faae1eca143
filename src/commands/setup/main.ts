/** Connects one host. Nothing is written until every file can be edited and the entry is seen to work. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import {
  AGENT_PROGRAMS,
  applyEdits,
  changesOf,
  type FileChange,
  findCheckout,
  isInside,
  type Phrase,
  plannedEdit,
  programNamed,
  realFolderOf,
  T2aError,
  type Workspace,
} from '../../core/index.ts';
import { withEntry } from './entry.ts';
import { handshake } from './handshake.ts';
import { withHooks, withPermission } from './hooks.ts';
import type { TextFile } from './host.ts';
import { withInstructions } from './instructions.ts';
import { withPlugin } from './opencode-plugin.ts';
import type { ServerEntry } from './server-entry.ts';
import * as say from './wording.ts';

export interface SetupInput {
  host: string;
  dryRun: boolean;
  hooks: boolean;
  workspace: Workspace;
  entry: ServerEntry;
}

export interface SetupResult {
  host: string;
  files: FileChange[];
  /** How many tools the server offered in the handshake. */
  tools: number;
  writable_folder: string | null;
  notes: Phrase[];
  next: Phrase;
}

type Change = [file: string, edit: (file: TextFile) => string];

/** One edit for each file, with that file's changes made in turn. */
function plannedChanges(root: string, changes: Change[]): ReturnType<typeof plannedEdit>[] {
  return [...new Set(changes.map(([name]) => name))].map((name) => {
    const file = path.join(root, name);
    const own = changes.filter(([other]) => other === name);
    return plannedEdit(root, file, (before, eol) =>
      own.reduce((text, [, edit]) => edit({ path: file, text, eol }), before),
    );
  });
}

export function setUpHost({ workspace, dryRun, ...input }: SetupInput): SetupResult {
  const program = programNamed(AGENT_PROGRAMS, input.host, 'host');
  const { name, title, connect: host, hooks } = program;
  let { entry } = input;
  const rewritten = [entry.command, ...entry.args, ...Object.values(entry.env)].find((one) => host.expands?.test(one));
  if (rewritten) throw new T2aError('USAGE', say.wouldExpand(title, rewritten));

  const root = findCheckout(workspace.cwd)?.root ?? workspace.cwd;
  const config = host.otherConfig && existsSync(path.join(root, host.otherConfig)) ? host.otherConfig : host.config;
  const changes: Change[] = [
    [
      config,
      (file) => {
        const edited = withEntry(file, host, entry);
        entry = edited.entry;
        return edited.text;
      },
    ],
    [host.instructions, withInstructions],
  ];
  const { permission } = host;
  if (hooks && permission) changes.push([hooks.file, (file) => withPermission(file, permission)]);
  if (hooks && input.hooks) {
    changes.push([
      hooks.file,
      (file) => (hooks.isPlugin ? withPlugin(file, entry) : withHooks(file, program, hooks, entry)),
    ]);
  }
  const edits = plannedChanges(root, changes);
  const tools = handshake(entry, workspace.env);
  if (!dryRun) applyEdits(edits);

  const folder = realFolderOf(workspace.database.value);
  const inside = isInside(root, folder);
  return {
    host: name,
    files: changesOf(edits),
    tools,
    writable_folder: host.sandbox ? folder : null,
    notes: [...(host.sandbox?.(folder, inside) ?? []), ...(host.trust?.(input.hooks) ?? [])],
    next: say.afterSetup(title, config),
  };
}
