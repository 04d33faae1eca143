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

// At ten polls a second, 20,000 refreshes would take over half an hour. This shortens the waits and nothing else.
if (process.env.BENCH_HURRY) {
  for (const name of ['setTimeout', 'setInterval']) {
    const wait = globalThis[name];
    globalThis[name] = (callback, ms, ...args) => wait(callback, ms <= 100 ? 1 : ms, ...args);
  }
}
