// npm run bench -- [suite[:part]…] [--quick] [--peers]. With no suite named it runs all but the peers.
import { spawnSync } from 'node:child_process';
import os from 'node:os';

const SUITES = [
  'commands',
  'reads',
  'mcp',
  'contention',
  'board',
  'waiting',
  'import',
  'bulk',
  'planning',
  'landing',
  'queue',
  'github',
  'agents',
  'doubts',
  'long-use',
  'peers',
];

/** The parts that can be run alone, as in `queue:flakes`. Each is a function that its suite exports. */
const PARTS = {
  agents: ['acp'],
  commands: ['repository'],
  landing: ['folder', 'speed', 'growth', 'memory'],
  queue: ['workers', 'conflicts', 'flakes', 'folders', 'batches', 'calls'],
};
const NAMES = SUITES.flatMap((suite) => [suite, ...(PARTS[suite] ?? []).map((part) => `${suite}:${part}`)]);

const named = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
const unknown = named.find((name) => !NAMES.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${NAMES.join(', ')}.`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node}, ${os.type()} ${os.arch()}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}`,
);
const usual = SUITES.filter((name) => name !== 'peers');
const peers = process.argv.includes('--peers') ? ['peers'] : [];
for (const name of new Set([...(named.length ? named : usual), ...peers])) {
  console.log(`\n${name}`);
  // Each in a fresh process, so that none inherits the memory of the one before.
  const [file, part = 'default'] = name.split(':');
  const suite = `await (await import('./${file}.mjs')).${part}()`;
  const args = ['--input-type=module', '-e', suite, '--', ...process.argv.slice(2)];
  if (spawnSync(process.execPath, args, { cwd: import.meta.dirname, stdio: 'inherit' }).status !== 0)
    process.exitCode = 1;
}
