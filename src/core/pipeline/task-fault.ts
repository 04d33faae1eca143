/** A fault that stops one task alone. Any other error would meet the next task too, and stops the runner. */
import type { T2aError } from '../base/errors.ts';

export class TaskFault extends Error {
  override readonly cause: T2aError;

  constructor(cause: T2aError) {
    super(cause.message);
    this.cause = cause;
  }
}
