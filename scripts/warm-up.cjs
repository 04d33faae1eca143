// Runs a bundle on a scratch database, then saves what V8 compiled: warm-up.cjs <bundle> <cache file>.
// V8 compiles a function on its first call, so the cache holds what agents use most and nothing else.
const { writeFileSync } = require('node:fs');
const path = require('node:path');
const { compile, dist } = require('../bin/bundles.js');

const AGENT_LOOP = [
  'add one',
  'add two --on 1',
  'ready --limit 1',
  'next',
  'heartbeat 1',
  'log 1 note',
  'done 1',
  'claim 2',
  'show 2',
];

async function main([name, cacheFile]) {
  const bundle = compile(name);
  const exported = await bundle.run();
  if (name === 'cli') {
    for (const flags of [['--json'], ['--db', 'text.db']]) {
      for (const line of AGENT_LOOP) {
        process.argv.splice(2, Number.POSITIVE_INFINITY, 'task', ...line.split(' '), ...flags);
        await exported.start(path.dirname(dist));
      }
    }
  }
  writeFileSync(cacheFile, bundle.cache());
  // The commands fail where SQLite is not built yet, and the cache is still worth having.
  process.exitCode = 0;
}

main(process.argv.slice(2));
