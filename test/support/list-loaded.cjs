// Preloaded into a command, to tell a test which code it loaded: through `require`, or as a bundle.
const vm = require('node:vm');

const bundles = [];
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    bundles.push(options.filename);
  }
};
process.on('exit', () => require('node:fs').writeSync(2, JSON.stringify([...Object.keys(require.cache), ...bundles])));
