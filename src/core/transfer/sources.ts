/** From a path or a stream's bytes to the files of one store. */

import { existsSync, readdirSync, readSync, statSync } from 'node:fs';
import path from 'node:path';
import { explainingFaults } from '../db/faults.ts';
import { noSuchFile } from '../db/wording.ts';
import { about, T2aError } from '../errors.ts';
import { tooBig } from '../input/wording.ts';
import { LIMITS } from '../model.ts';
import { withFile } from '../system/files.ts';
import { leadsInside } from '../workspace/project-file.ts';
import type { SourceFile, Warning } from './batch.ts';
import { decodeAny } from './encoding.ts';
import type { Format } from './formats.ts';
import * as say from './wording.ts';

export interface Source {
  /** Not yet decoded. */
  files: { name: string; bytes: Uint8Array }[];
  /** Known when the store was found by its place in a folder. */
  format?: Format | undefined;
  warnings: Warning[];
}

/** Where each tool keeps its store: seen from the repository, and from the store's own folders. */
const STORE_FILES: Partial<Record<Format, string[]>> = {
  beads: ['.beads/issues.jsonl', '.beads/beads.jsonl', 'issues.jsonl', 'beads.jsonl'],
  taskmaster: ['.taskmaster/tasks/tasks.json', 'tasks/tasks.json', 'tasks.json'],
};
const BACKLOG_ROOTS = ['backlog', '.backlog', '.'];
const BACKLOG_FOLDERS = ['tasks', 'completed', 'drafts', 'archive/tasks', 'archive/drafts'];
/** These hold no tasks, and are read so that the summary can say what was left out. */
const BACKLOG_PAPERS = ['docs', 'decisions', 'milestones'];
const CHUNK_BYTES = 64 * 1024;

export function sourceFile(name: string, bytes: Uint8Array, named?: string): SourceFile {
  const { text, encoding } = about(name, () => decodeAny(bytes, named));
  return { name, text: text.replace(/\r\n?/g, '\n'), encoding };
}

/** Read in pieces, because the path may be a pipe, whose size is not known. */
function readAtMost(file: string, room: number): Buffer {
  const refuse = (): T2aError =>
    new T2aError('TOO_LARGE', tooBig('input', LIMITS.batchBytes), { limit: LIMITS.batchBytes });
  const { size } = statSync(file);
  if (size > room) throw refuse();
  return withFile(file, 'r', (descriptor) => {
    const chunks: Buffer[] = [];
    for (let total = 0; total <= room; ) {
      const chunk = Buffer.allocUnsafe(size ? Math.max(size - total, 1) : CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    throw refuse();
  });
}

const isFolder = (candidate: string): boolean => existsSync(candidate) && statSync(candidate).isDirectory();

function isBacklog(root: string): boolean {
  const holdsMarkdown = (folder: string): boolean =>
    isFolder(folder) && readdirSync(folder).some((name) => /\.md$/i.test(name));
  const configured = existsSync(path.join(root, 'config.yml')) && isFolder(path.join(root, 'tasks'));
  return (
    configured ||
    (/^\.?backlog$/.test(path.basename(root)) &&
      BACKLOG_FOLDERS.some((folder) => holdsMarkdown(path.join(root, folder))))
  );
}

/** Links are not followed: a cloned repository must not be able to put another file's text on the board. */
function readBacklog(root: string): Source {
  const source: Source = { files: [], format: 'backlog', warnings: [] };
  let room: number = LIMITS.batchBytes;
  // The list grows as subfolders are found.
  const folders = ['.', ...BACKLOG_FOLDERS, ...BACKLOG_PAPERS].filter((one) => isFolder(path.join(root, one)));
  for (const folder of folders) {
    if (!leadsInside(root, path.join(root, folder))) {
      source.warnings.push({ where: folder, message: say.LINK_SKIPPED });
      continue;
    }
    const entries = readdirSync(path.join(root, folder), { withFileTypes: true })
      .filter((entry) =>
        folder === '.' ? entry.name === 'config.yml' : entry.isDirectory() || /\.md$/i.test(entry.name),
      )
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      const name = path.posix.join(folder, entry.name);
      const bytes = entry.isFile() ? readAtMost(path.join(root, name), room) : undefined;
      if (bytes) source.files.push({ name, bytes });
      else if (entry.isDirectory()) folders.push(name);
      else source.warnings.push({ where: name, message: say.LINK_SKIPPED });
      room -= bytes?.length ?? 0;
    }
  }
  return source;
}

function readFile(file: string, name: string, format?: Format): Source {
  return { files: [{ name, bytes: readAtMost(file, LIMITS.batchBytes) }], format, warnings: [] };
}

function readFolder(folder: string, name: string, wanted: Format | undefined): Source {
  const stores = new Map<string, () => Source>();
  for (const [format, places] of Object.entries(STORE_FILES) as [Format, string[]][]) {
    const place = places.find((one) => existsSync(path.join(folder, one)));
    if (place) stores.set(format, () => readFile(path.join(folder, place), path.join(name, place), format));
  }
  const backlog = BACKLOG_ROOTS.map((root) => path.join(folder, root)).find(isBacklog);
  if (backlog || wanted === 'backlog') stores.set('backlog', () => readBacklog(backlog ?? folder));
  if (!wanted && stores.size > 1) throw new T2aError('USAGE', say.severalStores(name, [...stores.keys()]));
  const source = stores.get(wanted ?? [...stores.keys()][0] ?? '')?.();
  if (!source?.files.length) throw new T2aError('NOT_FOUND', say.noStore(name));
  return source;
}

/** `name` is the path as the caller wrote it. */
export function readSource(absolute: string, name: string, format: Format | undefined): Source {
  return explainingFaults(absolute, () => {
    const found = statSync(absolute, { throwIfNoEntry: false });
    if (!found) throw new T2aError('NOT_FOUND', noSuchFile(name));
    return found.isDirectory() ? readFolder(absolute, name, format) : readFile(absolute, name);
  });
}
