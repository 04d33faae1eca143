// Preloaded into a program on a pseudo-terminal, to answer the benchmark's questions from inside it.
const ANSWERS = {
  cpuMs: () => (process.cpuUsage().user + process.cpuUsage().system) / 1000,
  residentMb: () => process.memoryUsage.rss() / 2 ** 20,
  liveHeapMb() {
    require('node:v8').setFlagsFromString('--expose-gc');
    require('node:vm').runInNewContext('gc')();
    return process.memoryUsage().heapUsed / 2 ** 20;
  },
};
process.on('message', (question) => process.send(ANSWERS[question]()));

// At ten polls a second, 20,000 refreshes would take over half an hour. This skips the waits.
if (process.env.BENCH_HURRY) {
  const { setInterval, setTimeout, clearTimeout } = globalThis;
  const soon = new WeakSet();
  globalThis.setInterval = (callback) => setInterval(callback, 1);
  // Ink's limit of 30 frames a second is a short timeout that checks the clock, so the clock skips with it.
  const { now } = Date;
  let skippedMs = 0;
  Date.now = () => now() + skippedMs;
  globalThis.setTimeout = (callback, ms = 0, ...args) => {
    if (ms > 100) return setTimeout(callback, ms, ...args);
    const immediate = setImmediate(() => {
      skippedMs += ms;
      callback(...args);
    });
    soon.add(immediate);
    return immediate;
  };
  globalThis.clearTimeout = (timer) => (soon.has(timer) ? clearImmediate(timer) : clearTimeout(timer));
}
