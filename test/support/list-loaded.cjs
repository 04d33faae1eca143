// Preloaded into a command, to tell a test which files it loaded.
process.on('exit', () => require('node:fs').writeSync(2, JSON.stringify(Object.keys(require.cache))));
