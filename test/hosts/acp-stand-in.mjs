// An agent that speaks the Agent Client Protocol. Each prompt plays the next list of steps in ~/plays.json.
// Its argument says how it differs from an agent that can load a conversation. It notes what it gets in ~/acp.jsonl.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';

const [manner] = process.argv.slice(2);
const inHome = (name) => path.join(process.env.HOME, name);
const note = (method, more) => appendFileSync(inHome('acp.jsonl'), `${JSON.stringify({ method, ...more })}\n`);
const print = (text) => new Promise((resolve) => process.stdout.write(text, resolve));
const said = (text) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
const OPTIONS = ['allow_always', 'reject_always', 'allow_once', 'reject_once'].map((kind) => ({
  kind,
  name: kind,
  optionId: kind,
}));
const CAPABILITIES = { forgets: {}, resumes: { loadSession: true, sessionCapabilities: { resume: {} } } };
let server;
let onCancel;
const cancelled = new Promise((resolve) => {
  onCancel = resolve;
});

function open(method, { mcpServers, sessionId }) {
  [server] = mcpServers;
  note(method, { sessionId, pid: process.pid });
  if (manner === 'signed-out') throw RequestError.authRequired();
  if (manner === 'loses' && sessionId) throw RequestError.resourceNotFound(sessionId);
  return { sessionId: 'talk-1' };
}

/** The server is started as it was given, with none of the runner's variables. */
function callTool(name, input) {
  const env = {
    HOME: process.env.HOME,
    PATH: process.env.PATH,
    ...Object.fromEntries(server.env.map((one) => [one.name, one.value])),
  };
  const messages = [
    {
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'stand-in', version: '1' } },
    },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name, arguments: input } },
  ];
  const lines = messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  execFileSync(server.command, server.args, { env, input: lines.join('') });
}

async function play({ params: { sessionId, prompt }, client }) {
  note('prompt', { text: prompt[0].text });
  const [steps = [], ...later] = JSON.parse(readFileSync(inHome('plays.json'), 'utf8'));
  writeFileSync(inHome('plays.json'), JSON.stringify(later));
  const update = (fields) => client.notify('session/update', { sessionId, update: fields });
  for (const [index, step] of steps.entries()) {
    if (typeof step === 'string') await update(said(step));
    else if (step.sessionUpdate) await update(step);
    else if (step.raw) for (let count = 0; count < (step.times ?? 1); count++) await print(step.raw);
    else if (step.write) writeFileSync(step.write, 'Written');
    else if (step.call) callTool(step.call, step.input);
    else if (step.ask) {
      const toolCall = {
        toolCallId: `ask-${index}`,
        ...step.ask,
        ...(step.padding && { rawOutput: 'x'.repeat(step.padding) }),
      };
      const asking = client.request('session/request_permission', { sessionId, toolCall, options: OPTIONS });
      note(
        'answer',
        await asking.then(
          ({ outcome }) => outcome,
          () => ({ optionId: 'error' }),
        ),
      );
    } else if (step.error) throw new RequestError(step.code, step.error);
    else if (step.hangs) {
      if (step.signal) {
        // It outlasts the end of its input, and stops the runner.
        setInterval(() => {}, 1000);
        process.kill(process.ppid, step.signal);
      }
      await cancelled;
      return { stopReason: 'cancelled' };
    } else if ('exit' in step) process.exit(step.exit);
    else return step;
  }
  return { stopReason: 'end_turn' };
}

agent({ name: 'stand-in' })
  .onRequest('initialize', () => ({
    protocolVersion: 1,
    agentCapabilities: CAPABILITIES[manner] ?? { loadSession: true },
    authMethods: [{ id: 'login', name: 'Log in', description: 'Run `stand-in login`' }],
  }))
  .onRequest('session/new', ({ params }) => open('new', params))
  .onRequest('session/resume', ({ params }) => open('resume', params))
  .onRequest('session/load', async ({ params, client }) => {
    await client.notify('session/update', { sessionId: params.sessionId, update: said('Old history') });
    return open('load', params);
  })
  .onRequest('session/prompt', play)
  .onNotification('session/cancel', () => {
    note('cancel');
    onCancel();
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
