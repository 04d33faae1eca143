/** Resolves after `ms`, or as soon as `signal` aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  const timers = require('node:timers/promises') as typeof import('node:timers/promises');
  // An aborted pause still yields to the event loop, so that a loop around it cannot starve everything else.
  await timers.setTimeout(ms, undefined, { signal }).catch(() => timers.setImmediate());
}
