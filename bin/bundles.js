// Loads a bundle from dist/ with the code that V8 has compiled for it before. Parsing and compiling it afresh would
// take longer than everything else that a command does.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const dist = path.join(__dirname, '..', 'dist');

/** V8 refuses a cache from another version of itself, so each version has its own. */
const cacheFile = (name) => path.join(dist, `${name}.${process.versions.v8}.cache`);

/** Of the source, V8 checks only the length. */
function cacheFor(name, firstLine) {
  try {
    const cache = fs.readFileSync(cacheFile(name));
    return cache.toString('latin1', 0, firstLine.length) === firstLine ? cache.subarray(firstLine.length) : undefined;
  } catch (_missing) {
    return undefined;
  }
}

/** Renamed into place, so that an agent running t2a meanwhile never reads half a file. */
function publish(file, contents) {
  const partial = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(partial, contents);
    fs.renameSync(partial, file);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

/** A bundle is ASCII: a comment with its hash, then an async function that returns its exports. */
function compile(name) {
  const filename = path.join(dist, `${name}.js`);
  const source = fs.readFileSync(filename, 'latin1');
  const firstLine = source.slice(0, source.indexOf('\n') + 1);
  const cachedData = cacheFor(name, firstLine);
  const script = new vm.Script(source, { filename, cachedData });
  return {
    cached: cachedData !== undefined,
    run: (loadOther = load) => script.runInThisContext()(require, loadOther),
    /** Saves whatever has been compiled so far. */
    save: () => publish(cacheFile(name), Buffer.concat([Buffer.from(firstLine), script.createCachedData()])),
  };
}

/** After an install or a change of Node there is no cache, so the first run that is worth remembering leaves one. */
function load(name) {
  const bundle = compile(name);
  if (!bundle.cached && (name !== 'cli' || process.argv.includes('task'))) {
    process.once('exit', (code) => {
      try {
        fs.accessSync(dist, fs.constants.W_OK);
        if (code === 0) bundle.save();
      } catch (_readOnly) {
        // t2a works without it, only more slowly.
      }
    });
  }
  return bundle.run();
}

module.exports = { compile, load, publish, dist };
