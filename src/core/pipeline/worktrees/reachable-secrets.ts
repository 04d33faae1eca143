/** The secrets that whoever works on a task can read. */

import { type Secret, secretValuesIn } from '../../base/text/secrets.ts';
import { secretsAround } from '../../board/callers-mask.ts';
import { secretsInEnvFiles } from '../../store/workspace/env-files.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import type { Folder } from './folders.ts';

/** The secrets of the `.env` files that were copied into a clone. An agent may have moved a copy, so the originals count too. */
function copiedSecrets(checkout: string, { top, notes }: Folder): Secret[] {
  const copies = Object.keys(notes.supplied).filter((file) => notes.supplied[file] === 'copy');
  return [checkout, top].flatMap((folder) => secretsInEnvFiles(folder, copies));
}

/** The secrets that whoever works in this folder, or else in the checkout, could have put into a patch. */
export function secretsWithinReach(checkout: string, folder: Folder | undefined, env: Environment): Secret[] {
  return [...secretValuesIn(env), ...(folder ? copiedSecrets(checkout, folder) : []), ...secretsAround(checkout)];
}
