/** Whether the database is somewhere safe: on a local disk, and out of other users' reach. */

import { existsSync, realpathSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { existingFolderOf } from '../../base/system/files.ts';
import type { Wording } from '../../base/text/phrase.ts';
import { realFolderOf, walFileOf } from './links.ts';
import * as say from './wording.ts';

/** Linux's numbers for file systems on which processes may not share locks and memory. */
const REMOTE_TYPES = new Map([
  [0x6969, 'NFS'],
  [0x517b, 'SMB'],
  [0xff534d42, 'CIFS'],
  [0xfe534d42, 'SMB2'],
  [0x01021997, '9P'],
  [0x00c36400, 'Ceph'],
  [0x5346414f, 'AFS'],
  [0x0bd00bd0, 'Lustre'],
  [0x786f4256, 'VirtualBox'],
  [0x65735546, 'FUSE'],
]);

const SYNCED_NAME =
  /^(Dropbox( \(.+\))?|OneDrive( ?- ?.+)?|Google ?Drive(-.+)?|My Drive|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud|ownCloud|Nutstore( Files)?|坚果云)$/i;
/** What Syncthing, Dropbox and Resilio leave at the top of a folder that they sync. */
const SYNC_MARKERS = ['.stfolder', '.dropbox.cache', '.sync/ID'];

export function remoteFileSystem(type: number): string | undefined {
  return REMOTE_TYPES.get(type >>> 0);
}

function syncedAncestor(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  const name = folder.slice(parent.length).replace(/^[/\\]/, '');
  const synced = SYNCED_NAME.test(name) || SYNC_MARKERS.some((marker) => existsSync(join(folder, marker)));
  return synced ? folder : syncedAncestor(parent);
}

export function folderRisk(database: string): Wording | undefined {
  const folder = existsSync(database) ? dirname(realpathSync(database)) : realpathSync(existingFolderOf(database));
  const remote = process.platform === 'linux' ? remoteFileSystem(statfsSync(folder).type) : undefined;
  if (remote || folder.startsWith('\\\\')) return say.onNetwork(folder, remote ?? 'UNC');
  const synced = syncedAncestor(folder);
  return synced ? say.inSyncedFolder(synced) : undefined;
}

export function permissionRisk(database: string): Wording | undefined {
  if (process.platform === 'win32') return undefined;
  const modeOf = (path: string): number => (existsSync(path) ? statSync(path).mode : 0);
  const folder = realFolderOf(database);
  // Whoever can write in a folder can replace its files, unless it is sticky, as /tmp is.
  if (modeOf(folder) & 0o022 && !(modeOf(folder) & 0o1000)) return say.looseFolder(folder);
  const loose = [database, walFileOf(database)].filter((file) => modeOf(file) & 0o066);
  return loose.length && modeOf(folder) & 0o011 ? say.looseFiles(loose) : undefined;
}
