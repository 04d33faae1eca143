/** Under `--remote`, a command still reads its input file and writes its output file on the user's machine. */
import { statSync } from 'node:fs';
import path from 'node:path';
import { absolutePath, checkOutputFile, T2aError, type Workspace } from '../../../core/index.ts';
import type { Entry } from '../../registry.ts';
import { outPath } from '../out-path.ts';
import { Parser } from '../parser.ts';
import * as say from './wording.ts';

export interface Transfer {
  args: string[];
  /** The file to send in place of stdin. */
  source?: string;
  /** Where the output file goes, given the name that the far end chose for it. */
  destination?: (name: string) => string;
}

function sourceFile(file: string, host: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new T2aError('NOT_FOUND', say.noSuchFile(file));
  if (found.isDirectory()) throw new T2aError('USAGE', say.notOneFile(file, host));
  return file;
}

export async function planTransfer(
  entry: Entry,
  args: string[],
  workspace: Workspace,
  host: string,
): Promise<Transfer> {
  const { upload, download } = entry.remote ?? {};
  if (upload === undefined && download === undefined) return { args };
  const { flags, words } = new Parser(entry.path, (await entry.load()).default).separate(args);
  const transfer: Omit<Transfer, 'args'> = {};
  if (upload !== undefined && (words[upload] ?? '-') !== '-') {
    transfer.source = sourceFile(absolutePath(workspace, words[upload] ?? ''), host);
    words[upload] = '-';
  }
  const at = flags.findLastIndex((flag) => flag.startsWith(`${download}=`));
  const given = flags[at]?.slice(`${download}=`.length);
  if (given !== undefined) {
    const out = outPath(workspace, given);
    const isFolder = out.endsWith('/') || statSync(out, { throwIfNoEntry: false })?.isDirectory();
    if (!isFolder) checkOutputFile(out);
    flags[at] = `${download}=${isFolder ? path.join(out, '/') : out}`;
    transfer.destination = (name) => (isFolder ? path.join(out, path.basename(name)) : out);
  }
  return { ...transfer, args: [...flags, '--', ...words] };
}
