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

/**
 * Gives a mask for the secrets of this process's environment, of the runner above it, and of the `.env` files around
 * `cwd`. Nothing is read until the mask is first asked for, since most calls store no text.
 */
export function callersMask(env: Environment, cwd: string): () => Mask {
  let mask: Mask | undefined;
  let hasReadFiles = false;
  return () => {
    mask ??= new Mask(secretValuesIn(env), runnersFingerprints(env));
    if (hasReadFiles) return mask;
    mask.learn(secretsInEnvFilesAround(cwd));
    hasReadFiles = true;
    // A board or an MCP server stays open while `.env` is edited, so its next call reads the files again. A bulk change
    // is one synchronous call, and so reads them only once.
    void Promise.resolve().then(() => {
      hasReadFiles = false;
    });
    return mask;
  };
}
