// Loads a bundle from dist/ with the code that V8 compiled for it at build time. Parsing and compiling it afresh
// would take longer than everything else that a command does.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const dist = path.join(__dirname, '..', 'dist');

/** V8 refuses a cache from another version of itself, but checks only the length of the source. */
function cacheFor(name, firstLine) {
  try {
    const cache = fs.readFileSync(path.join(dist, `${name}.cache`));
    return cache.toString('latin1', 0, firstLine.length) === firstLine ? cache.subarray(firstLine.length) : undefined;
  } catch (_missing) {
    return undefined;
  }
}

/** A bundle is ASCII: a comment with its hash, then an async function that returns its exports. */
function compile(name) {
  const filename = path.join(dist, `${name}.js`);
  const source = fs.readFileSync(filename, 'latin1');
  const firstLine = source.slice(0, source.indexOf('\n') + 1);
  const script = new vm.Script(source, { filename, cachedData: cacheFor(name, firstLine) });
  return {
    run: (loadOther = load) => script.runInThisContext()(require, loadOther),
    /** Holds whatever has been compiled so far. */
    cache: () => Buffer.concat([Buffer.from(firstLine), script.createCachedData()]),
  };
}

function load(name) {
  return compile(name).run();
}

module.exports = { compile, load, dist };
