/** A source of time that a test can replace. */
import { pause } from './pause.ts';

export interface Clock {
  /** The time of day, in milliseconds. It goes on while the machine sleeps, and jumps when somebody sets it. */
  now(): number;
  /** Milliseconds since some fixed moment. It never jumps, so lengths of time are measured with it. */
  steady(): number;
  /** Resolves after `ms`, or as soon as `signal` aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const SYSTEM_CLOCK: Clock = { now: () => Date.now(), steady: () => performance.now(), sleep: pause };
