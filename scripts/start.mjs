// `npm start`: sets up, then opens the board or runs the command given after `--`.
import './setup.mjs';

// npm runs scripts in the checkout; the command belongs where the user typed it.
process.chdir(process.env.INIT_CWD ?? process.cwd());
if (process.argv.length === 2) process.argv.push('board');
await import('../bin/launch.js');
