// Stands in for an agent that speaks the Agent Client Protocol, and sends as many bytes as STREAM_BYTES says.
const { once } = require('node:events');
const readline = require('node:readline');

const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const update = (fields) => line({ method: 'session/update', params: { sessionId: 'bench', update: fields } });
const said = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
const content = [
  { type: 'content', content: { type: 'text', text: 'A refunded line keeps its negative amount\n'.repeat(400) } },
];
const TURN =
  said('I will run the tests again.') +
  update({
    sessionUpdate: 'tool_call',
    toolCallId: 'a',
    title: 'Test',
    kind: 'execute',
    rawInput: { command: 'npm test' },
  }) +
  update({ sessionUpdate: 'tool_call_update', toolCallId: 'a', status: 'completed', content });

const ANSWERS = {
  initialize: () => ({ protocolVersion: 1 }),
  'session/new': () => ({ sessionId: 'bench' }),
  async 'session/prompt'() {
    for (let sent = 0; sent < Number(process.env.STREAM_BYTES); sent += TURN.length) {
      if (!process.stdout.write(TURN)) await once(process.stdout, 'drain');
    }
    process.stdout.write(said('The end of the stream'));
    return { stopReason: 'end_turn' };
  },
};

readline.createInterface({ input: process.stdin }).on('line', async (text) => {
  const { id, method } = JSON.parse(text);
  process.stdout.write(line({ id, result: await ANSWERS[method]() }));
});
