// Checks the runtime, then starts the bundle. Plain syntax on purpose: an old Node must get as far as the message.
const fs = require('node:fs');
const path = require('node:path');

const root = path.dirname(__dirname);

function refuse(english, chinese) {
  const message = /^zh/i.test(process.env.T2A_LANG || process.env.TASKCLI_LANG || '') ? chinese : english;
  if (process.argv.indexOf('--json') > 0) {
    console.log(JSON.stringify({ ok: false, error: { code: 'ERROR', message: message } }));
  } else {
    console.error(message);
  }
  process.exitCode = 1;
}

function isSupported(version) {
  const parts = version.split('.').map(Number);
  return parts[0] > 22 || (parts[0] === 22 && parts[1] >= 14) || (parts[0] === 20 && parts[1] >= 19);
}

if (!isSupported(process.versions.node)) {
  refuse(
    `t2a needs Node 20.19+ or 22.14+, and this is ${process.versions.node}: install a newer Node.`,
    `t2a 需要 Node 20.19+ 或 22.14+，当前是 ${process.versions.node}：请安装更新的 Node。`,
  );
} else if (!fs.existsSync(path.join(root, 'dist', 'cli.js'))) {
  refuse(
    `t2a has not been built: run \`npm run setup\` in ${root}.`,
    `t2a 尚未构建：请在 ${root} 中运行 \`npm run setup\`。`,
  );
} else {
  require('./bundles.js')
    .loadCommandLine()
    .then((cli) => cli.start(root));
}
