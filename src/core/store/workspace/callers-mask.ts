import { readFileSync } from 'node:fs';
import { type Fingerprint, Mask } from '../../base/text/mask.ts';
import { secretValuesIn } from '../../base/text/secrets.ts';
import { secretsInEnvFilesAround } from './env-files.ts';
import type { Environment } from './environment.ts';

function runnersFingerprints({ T2A_MASK_FILE }: Environment): Fingerprint[] {
  try {
    return T2A_MASK_FILE ? JSON.parse(readFileSync(T2A_MASK_FILE, 'utf8')) : [];
  } catch {
    // The file is deleted when its run ends.
    return [];
  }
}

/** Gives the mask, after teaching it the secrets of the `.env` files around any further folders. */
export type CallersMask = (folders?: readonly string[]) => Mask;

/**
 * Masks the secrets of this process's environment, of the runner above it, and of the `.env` files around `cwd`.
 * Nothing is read until the mask is first asked for, since most calls store no text.
 */
export function callersMask(env: Environment, cwd: string): CallersMask {
  let mask: Mask | undefined;
  const alreadyRead = new Set<string>();
  return (folders = []) => {
    mask ??= new Mask(secretValuesIn(env), runnersFingerprints(env));
    // A board or an MCP server stays open while `.env` is edited, so its next call reads the files again. A bulk change
    // is one synchronous call, and so reads them only once.
    if (alreadyRead.size === 0) void Promise.resolve().then(() => alreadyRead.clear());
    for (const folder of [cwd, ...folders]) {
      if (!alreadyRead.has(folder)) mask.learn(secretsInEnvFilesAround(folder));
      alreadyRead.add(folder);
    }
    return mask;
  };
}
