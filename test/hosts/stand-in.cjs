// Stands in for the host whose name it is started under. It plays the next list of steps in ~/plays.json.
// A reminder takes no list of its own: it plays the `reminded` steps of the list before it.
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const readline = require('node:readline');

const { env } = process;
const args = process.argv.slice(2);
const inHome = (name) => path.join(env.HOME, name);
const after = (flag) => args.filter((_, at) => args[at - 1] === flag);

function codexSettings() {
  const settings = { mcp_servers: { t2a: {} } };
  // An inline table is not JSON, and nothing here needs one.
  for (const line of after('-c').filter((one) => !/^[\w.]+=\{/.test(one))) {
    const keys = line.slice(0, line.indexOf('=')).split('.');
    const last = keys.pop();
    const table = keys.reduce((outer, key) => Object.assign(outer, { [key]: outer[key] ?? {} })[key], settings);
    table[last] = JSON.parse(line.slice(line.indexOf('=') + 1));
  }
  return settings;
}

// The server that each host would start, if it would call that server's tools with nobody to ask.
const SERVERS = {
  claude: () => args.includes('mcp__t2a') && JSON.parse(after('--mcp-config')[0]).mcpServers.t2a,
  codex() {
    const { t2a } = codexSettings().mcp_servers;
    return t2a.default_tools_approval_mode === 'approve' && t2a;
  },
  opencode() {
    const { command, environment } = JSON.parse(env.OPENCODE_CONFIG_CONTENT).mcp.t2a;
    return { command: command[0], args: command.slice(1), env: environment };
  },
};

// The server gets no environment but its entry's, laid over that of the repository's entry.
async function callTool(name, input) {
  const entry = SERVERS[path.basename(process.argv[1])]();
  const own = fs.existsSync('.mcp.json') ? JSON.parse(fs.readFileSync('.mcp.json', 'utf8')).mcpServers.t2a.env : {};
  const server = spawn(entry.command, entry.args, { env: { HOME: env.HOME, PATH: env.PATH, ...own, ...entry.env } });
  const answers = readline.createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'stand-in', version: '1' };
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  await answers.next();
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/call', params: { name, arguments: input } });
  await answers.next();
  server.stdin.end();
  await once(server, 'exit');
}

// Gemini CLI has no t2a tools, and runs only the commands that a rule allows.
function geminiShell(line) {
  const policy = fs.readFileSync(after('--policy').at(-1), 'utf8');
  const allowed = JSON.parse(/^commandPrefix = (\[.*)$/m.exec(policy)[1]);
  if (!allowed.some((start) => line.startsWith(`${start} `))) throw new Error('denied by policy');
  execFileSync('/bin/sh', ['-c', line]);
}

const SHELLS = { gemini: geminiShell };

const print = (text) => new Promise((resolve) => process.stdout.write(text, resolve));

async function main() {
  if (args.join(' ') === 'debug config') return print(env.OPENCODE_CONFIG_CONTENT ?? '{}');
  const brief = fs.readFileSync(0, 'utf8');
  const isReminder = brief.startsWith('# Reminder');
  const list = inHome(isReminder ? 'reminded.json' : 'plays.json');
  const [steps = [], ...later] = JSON.parse(fs.readFileSync(list, 'utf8'));
  fs.writeFileSync(list, JSON.stringify(later));
  fs.writeFileSync(inHome('reminded.json'), JSON.stringify(steps.map((step) => step.reminded).filter(Boolean)));
  const start = JSON.stringify({ args, brief, env, cwd: process.cwd() });
  fs.appendFileSync(inHome(isReminder ? 'reminders.jsonl' : 'starts.jsonl'), `${start}\n`);
  for (const step of steps) {
    if (typeof step === 'string') await print(step);
    else if (step.reminded) continue;
    else if (step.write) fs.writeFileSync(step.write, 'Written');
    else if (step.call) await callTool(step.call, step.input);
    else if (step.shell) SHELLS[path.basename(process.argv[1])](step.shell);
    else if (step.stderr) process.stderr.write(step.stderr.replace('{brief}', brief));
    else if (step.flood) for (let count = 0; count < step.megabytes; count++) await print(step.flood.repeat(2 ** 20));
    else if (step.exit) process.exitCode = step.exit;
    else await print(`${JSON.stringify(step)}\n`);
  }
}

main();
