import { LOCK_WAIT_MS, retryWhileBusy, type Session } from '../session.ts';

export interface WaitLimits {
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** Called once, if another process keeps the lock from the wait for long. */
  onLocked?: (() => void) | undefined;
}

/** One wait's time, which a held lock neither cuts short nor draws out. */
export class Wait {
  /** Its writes never block on the lock, which would keep the signal and the timeout from being heeded. */
  readonly session: Session;
  readonly signal: AbortSignal | undefined;
  readonly #deadline: number;
  #onLocked: WaitLimits['onLocked'];

  constructor(session: Session, { signal, timeoutMs = Number.POSITIVE_INFINITY, onLocked }: WaitLimits) {
    this.session = { ...session, lockWaitMs: 0 };
    this.signal = signal;
    this.#deadline = performance.now() + timeoutMs;
    this.#onLocked = onLocked;
  }

  get leftMs(): number {
    return this.#deadline - performance.now();
  }

  /** Repeats a call while the database is locked. It is `BUSY` only at the signal or after the timeout. */
  outlastLock<Result>(call: () => Result): Promise<Result> {
    const goesOn = (waitedMs: number): boolean => {
      // Behind many quick writers its turn will come, so even a short wait has any writer's patience.
      if (!this.session.store.stalls.isStalled && waitedMs < LOCK_WAIT_MS) return true;
      this.#onLocked?.();
      this.#onLocked = undefined;
      return this.leftMs > 0;
    };
    return retryWhileBusy(call, { signal: this.signal, goesOn });
  }
}
