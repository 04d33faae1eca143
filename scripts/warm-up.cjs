// Runs a bundle on a scratch database, then saves what V8 compiled: warm-up.cjs <bundle>.
// V8 compiles a function on its first call, so the cache holds what is used most and nothing else.
const path = require('node:path');
const { PassThrough } = require('node:stream');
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

async function command(cli, words) {
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...words);
  await cli.start(path.dirname(dist));
}

/** Opens the board on a pretend terminal, moves about and quits. The frames go to standard output. */
async function drawBoard(board) {
  const cli = await compile('cli').run(async () => board);
  for (const line of AGENT_LOOP.concat('add three', 'add four')) await command(cli, ['task', ...line.split(' ')]);
  const keys = ['h', 'j', '\x03'];
  const pressNext = () => keys.length && setTimeout(() => stdin.write(keys.shift(), pressNext), 50);
  const stdin = Object.assign(new PassThrough(), {
    isTTY: true,
    setRawMode: (raw) => raw && pressNext(),
    ref() {},
    unref() {},
  });
  Object.defineProperty(process, 'stdin', { value: stdin });
  Object.assign(process.stdout, { isTTY: true, columns: 160, rows: 40 });
  await command(cli, ['board']);
}

async function main([name]) {
  const bundle = compile(name);
  const exported = await bundle.run();
  if (name === 'cli') {
    for (const flags of [['--json'], ['--db', 'text.db']]) {
      for (const line of AGENT_LOOP) await command(exported, ['task', ...line.split(' '), ...flags]);
    }
  }
  if (name === 'board') await drawBoard(exported);
  bundle.save();
  // The commands fail where SQLite is not built yet, and the cache is still worth having.
  process.exitCode = 0;
}

main(process.argv.slice(2));
