/** A runner's or a lander's client, whose calls outlast a lock that is held for any time. */

import { isT2aError } from '../base/errors.ts';
import { SECOND_MS } from '../base/model.ts';
import { Mask } from '../base/text/mask.ts';
import type { RunnerCall, RunnerInput, RunnerResult } from '../board/runs/calls.ts';
import type { RunnerClient } from './client.ts';

/** How long one try waits for the lock, and so how soon a wait is announced or can be given up. */
const TRY_MS = 2 * SECOND_MS;
/** Tries that fail closer together than this are one wait. */
const SAME_WAIT_MS = 30 * SECOND_MS;

/** These get one try. The runner asks for a task again if it still wants one, and can do without the others. */
const MAY_FAIL: readonly RunnerCall[] = ['take', 'recordLimit', 'recordFlake'];

export class PatientClient implements RunnerClient {
  /** Called once for each wait, however many calls share it. */
  onLocked: () => void;
  /** Applied to all that is sent to the board, and to the work that comes back to be made into commit messages. */
  mask: Mask = new Mask();
  readonly childEnv: RunnerClient['childEnv'];
  readonly outputFolder: RunnerClient['outputFolder'];
  readonly #client: RunnerClient;
  #failedAt = Number.NEGATIVE_INFINITY;
  #givesUpAt = Number.POSITIVE_INFINITY;

  constructor(client: RunnerClient, onLocked: () => void) {
    this.#client = client;
    this.onLocked = onLocked;
    this.childEnv = client.childEnv;
    this.outputFolder = client.outputFolder;
  }

  /** Stops waiting for a locked board `afterMs` after the signal aborts. From then on, such a call throws `BUSY`. */
  giveUpOn(signal: AbortSignal, afterMs = 0): void {
    signal.addEventListener('abort', () => {
      this.#givesUpAt = Math.min(this.#givesUpAt, performance.now() + afterMs);
    });
  }

  async call<Name extends RunnerCall>(
    name: Name,
    caller: string,
    input: RunnerInput<Name>,
  ): Promise<RunnerResult<Name>> {
    for (;;) {
      try {
        const result = await this.#client.call(name, caller, this.mask.data(input), TRY_MS);
        return name === 'work' ? this.mask.data(result) : result;
      } catch (error) {
        if (!isT2aError(error, 'BUSY')) throw error;
        const now = performance.now();
        if (now - this.#failedAt > SAME_WAIT_MS) this.onLocked();
        this.#failedAt = now;
        if (MAY_FAIL.includes(name) || now >= this.#givesUpAt) throw error;
      }
    }
  }

  changed(signal: AbortSignal, timeoutMs: number): Promise<void> {
    return this.#client.changed(signal, timeoutMs);
  }

  close(): void {
    this.#client.close();
  }
}
