// Loads a bundle from dist/ with the code that V8 has compiled for it before. Parsing and compiling it afresh would
// take longer than everything else that a command does.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const dist = path.join(__dirname, '..', 'dist');

/** The commands that agents repeat. They have a small bundle of their own. */
const AGENT_COMMANDS = [
  'hook',
  ...['add', 'ready', 'next', 'claim', 'heartbeat', 'log', 'done', 'show'].map((verb) => `task ${verb}`),
];

/** Which of `AGENT_COMMANDS` was typed, if any. Other spellings, and requests for help, use the full `cli` bundle. */
function agentCommand() {
  const args = process.argv.slice(2).filter((arg, at) => at > 0 || arg !== '--json');
  if (args.includes('--help') || args.includes('-h')) return undefined;
  return AGENT_COMMANDS.find((command) => command.split(' ').every((word, at) => args[at] === word));
}

/**
 * A cache holds only what one run compiled, and loading it takes as long as it is large, so each of an agent's commands
 * has its own. So has each version of V8, which refuses another's.
 */
function cacheFile(name) {
  const use = name === 'agent' ? agentCommand().replace(' ', '-') : name;
  const form = name === 'agent' && process.argv.includes('--json') ? '-json' : '';
  return path.join(dist, `${use}${form}.${process.versions.v8}.cache`);
}

/**
 * A cache file is the bundle's hash line, and then V8's data. V8 would accept the cache of any source of the same length,
 * so the hash is what keeps an earlier build's code from running.
 */
function readCache(name, hashLine) {
  try {
    const file = fs.readFileSync(cacheFile(name));
    return file.toString('latin1', 0, hashLine.length) === hashLine ? file.subarray(hashLine.length) : undefined;
  } catch (_missing) {
    return undefined;
  }
}

/** Writes a temporary file and renames it, so that an agent running t2a meanwhile never reads half a file. */
function publish(file, contents) {
  const partial = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(partial, contents);
    fs.renameSync(partial, file);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

/** The `cli` bundle's cache is saved only after a `task` command, because those are run most often. */
const isWorthCaching = (name) => name !== 'cli' || process.argv.includes('task');

/** Runs `work`, unless dist/ is read-only or its disk is full. t2a works without a cache, only more slowly. */
function ifWritable(work) {
  try {
    fs.accessSync(dist, fs.constants.W_OK);
    work();
  } catch (_cannotWrite) {}
}

/**
 * V8 compiles a function when it is first called, so the cache is saved when a successful run ends. In a long run V8 would
 * by then have thrown away the code that it had not used lately, and the cache would lack it for good. The flag is put back
 * before saving, because V8 refuses a cache that was made under other flags.
 */
function saveCacheAtExit(name, hashLine, script) {
  const v8 = require('node:v8');
  v8.setFlagsFromString('--no-flush-bytecode');
  process.once('exit', (code) => {
    if (code !== 0) return;
    v8.setFlagsFromString('--flush-bytecode');
    ifWritable(() => publish(cacheFile(name), Buffer.concat([Buffer.from(hashLine), script.createCachedData()])));
  });
}

/** A bundle is ASCII: a comment with its hash, then an async function that returns its exports. */
function load(name) {
  const filename = path.join(dist, `${name}.js`);
  const source = fs.readFileSync(filename, 'latin1');
  const hashLine = source.slice(0, source.indexOf('\n') + 1);
  const cachedData = readCache(name, hashLine);
  const script = new vm.Script(source, { filename, cachedData });
  if (!cachedData && isWorthCaching(name)) ifWritable(() => saveCacheAtExit(name, hashLine, script));
  return script.runInThisContext()(require, load);
}

const loadCommandLine = () => load(agentCommand() ? 'agent' : 'cli');

module.exports = { AGENT_COMMANDS, load, loadCommandLine, publish, dist };
