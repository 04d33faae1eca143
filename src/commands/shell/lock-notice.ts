import { WAITING_FOR_LOCK } from '../../core/index.ts';
import type { Output } from './output/output.ts';

/** Tells a person why a command is waiting. Like every hint, it is left out under `--json`. */
export function lockNotice(output: Output): () => void {
  return () => void (output.json || output.hint(WAITING_FOR_LOCK));
}
