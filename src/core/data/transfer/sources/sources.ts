/** Reads the source at a path, which is one file or a folder that holds another tool's store. */

import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { explainingFaults } from '../../../store/database/faults.ts';
import { noSuchFile } from '../../../store/database/wording.ts';
import { findBacklog, readBacklog } from '../stores/backlog.ts';
import { isStale, usesDolt } from '../stores/beads.ts';
import { readAtMost, readInChunks, type Source } from '../stores/files.ts';
import * as say from '../wording.ts';
import type { Format, OtherFormat } from './formats.ts';
import type { Intake } from './intake.ts';

export { type Source, sourceFile } from '../stores/files.ts';

/** Where each tool keeps its store: seen from the repository, and from the store's own folders. */
const STORE_FILES: Partial<Record<OtherFormat, string[]>> = {
  beads: ['.beads/issues.jsonl', '.beads/beads.jsonl', 'issues.jsonl', 'beads.jsonl'],
  taskmaster: ['.taskmaster/tasks/tasks.json', 'tasks/tasks.json', 'tasks.json'],
};

const warningsFor = (file: string, name: string): Source['warnings'] =>
  usesDolt(path.dirname(file)) ? [{ where: name, message: say.BEADS_MAY_BE_OLD }] : [];

/** An out-of-date file is read only if the caller names it, because importing again would not correct the old data. */
function readStoreFile(file: string, name: string, format: OtherFormat): Source {
  if (format === 'beads' && isStale(file)) throw new T2aError('USAGE', say.beadsIsStale(name));
  return { files: [{ name, bytes: readAtMost(file, LIMITS.batchBytes) }], format, warnings: warningsFor(file, name) };
}

function readFolder(folder: string, name: string, wanted: Format | undefined): Source {
  const stores = new Map<string, () => Source>();
  for (const [format, places] of Object.entries(STORE_FILES) as [OtherFormat, string[]][]) {
    const place = places.find((one) => existsSync(path.join(folder, one)));
    if (place) stores.set(format, () => readStoreFile(path.join(folder, place), path.join(name, place), format));
  }
  if (!stores.has('beads') && [folder, path.join(folder, '.beads')].some(usesDolt)) {
    stores.set('beads', () => {
      throw new T2aError('NOT_FOUND', say.beadsHasNoFile(name));
    });
  }
  const backlog = wanted && wanted !== 'backlog' ? undefined : findBacklog(folder);
  if (backlog || wanted === 'backlog') stores.set('backlog', () => readBacklog(backlog ?? { root: folder }));
  if (!wanted && stores.size > 1) throw new T2aError('USAGE', say.severalStores(name, [...stores.keys()]));
  const source = stores.get(wanted ?? [...stores.keys()][0] ?? '')?.();
  if (!source?.files.length) throw new T2aError('NOT_FOUND', say.noStore(name));
  return source;
}

/** The intake's name is the path as the caller wrote it. */
export function readSource(absolute: string, intake: Intake): Source {
  const { name, format } = intake;
  return explainingFaults(absolute, () => {
    const found = statSync(absolute, { throwIfNoEntry: false });
    if (!found) throw new T2aError('NOT_FOUND', noSuchFile(name));
    if (found.isDirectory()) return readFolder(absolute, name, format);
    readInChunks(absolute, (chunk) => intake.add(chunk, found.size));
    return { ...intake.end(), warnings: warningsFor(absolute, name) };
  });
}
