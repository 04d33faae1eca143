import { readFileSync } from 'node:fs';
import { type Fingerprint, Mask } from '../../base/text/mask.ts';
import { secretValuesIn } from '../../base/text/secrets.ts';
import type { Environment } from './environment.ts';

function runnersFingerprints({ T2A_MASK_FILE }: Environment): Fingerprint[] {
  try {
    return T2A_MASK_FILE ? JSON.parse(readFileSync(T2A_MASK_FILE, 'utf8')) : [];
  } catch {
    // The file is deleted when its run ends.
    return [];
  }
}

/** Masks the secrets of this process's environment, and those that the runner above it knows. */
export const callersMask = (env: Environment): Mask => new Mask(secretValuesIn(env), runnersFingerprints(env));
