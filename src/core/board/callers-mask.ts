/** The secrets that a caller could put into a text, and the mask that takes them out. */

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ancestors } from '../base/system/paths.ts';
import { type Fingerprint, Mask } from '../base/text/mask.ts';
import { type Secret, secretValuesIn } from '../base/text/secrets.ts';
import { committedText } from '../git/sync.ts';
import { findCheckout, usersFolder } from '../store/workspace/checkout.ts';
import { envFilesBelow, secretsInEnvFiles, secretsInFolder } from '../store/workspace/env-files.ts';
import type { Environment } from '../store/workspace/environment.ts';

/** Every call that stores text searches the checkout, and this bound keeps it quick in a huge one. */
const MOST_FOLDERS = 2000;

function runnersFingerprints({ T2A_MASK_FILE }: Environment): Fingerprint[] {
  try {
    return T2A_MASK_FILE ? JSON.parse(readFileSync(T2A_MASK_FILE, 'utf8')) : [];
  } catch {
    // The file is deleted when its run ends.
    return [];
  }
}

export const environmentMask = (env: Environment): Mask => new Mask(secretValuesIn(env), runnersFingerprints(env));

/** A value that is committed in a subfolder is usually a test's sample, and masking it would garble tasks. */
function secretsInSubfolders(top: string, mostFolders: number): Secret[] {
  const files = envFilesBelow(top, mostFolders);
  let committed: string | undefined;
  const isCommitted = (value: string): boolean => {
    committed ??= committedText(path.join(top, '.git'), files);
    return committed.includes(value);
  };
  return secretsInEnvFiles(top, files).map((secret) => ({ ...secret, isSample: () => isCommitted(secret.value) }));
}

/**
 * The secrets in the `.env` files of this folder's checkout, and of the `others`. For a task's clone or a linked worktree,
 * the user's checkout counts too.
 */
export function secretsAround(cwd: string, others: readonly string[] = [], mostFolders = MOST_FOLDERS): Secret[] {
  const [folders, tops] = [new Set<string>(), new Set<string>()];
  for (const place of new Set([cwd, usersFolder(cwd)])) {
    folders.add(place);
    const checkout = findCheckout(place);
    if (!checkout) continue;
    const above = ancestors(place);
    for (const folder of above.slice(0, above.indexOf(checkout.root))) folders.add(folder);
    tops.add(checkout.root).add(checkout.main);
  }
  // The folder that holds a bare repository is no checkout, and may be full of unrelated projects.
  const elsewhere = others.filter((top) => !tops.has(top) && findCheckout(top)?.root === top);
  return [
    // The other checkouts share one bound, so that the search stays short on a board with many projects.
    ...elsewhere.flatMap((top) => secretsInSubfolders(top, MOST_FOLDERS / elsewhere.length)),
    ...(mostFolders > 0 ? [...tops].flatMap((top) => secretsInSubfolders(top, mostFolders)) : []),
    ...[...new Set([...elsewhere, ...folders, ...tops])].flatMap(secretsInFolder),
  ];
}

/** Gives the mask, after teaching it the secrets of any further checkouts. */
export type CallersMask = (checkouts?: () => readonly string[]) => Mask;

/**
 * Masks the secrets of this process's environment, of the runner above it, and of the `.env` files around `cwd`.
 * Nothing is read until the mask is first asked for, since most calls store no text. A runner's agent searches no
 * subfolder and no other checkout, because its runner has done so and passed on what it found.
 */
export function callersMask(env: Environment, cwd: string): CallersMask {
  let mask: Mask | undefined;
  let isCurrent = false;
  return (checkouts) => {
    mask ??= environmentMask(env);
    if (isCurrent) return mask;
    mask.learn(env.T2A_MASK_FILE ? secretsAround(cwd, [], 0) : secretsAround(cwd, checkouts?.()));
    // A board or an MCP server stays open while `.env` is edited, so its next call reads the files again. A bulk change
    // is one synchronous call, and so reads them only once.
    isCurrent = true;
    void Promise.resolve().then(() => {
      isCurrent = false;
    });
    return mask;
  };
}
