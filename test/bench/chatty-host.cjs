// Stands in for Claude Code, and prints a stream of as many bytes as STREAM_BYTES says.
const { once } = require('node:events');

const line = (event) => `${JSON.stringify(event)}\n`;
const said = (type, block) => line({ type, message: { content: [block] } });
const TURN =
  said('assistant', { type: 'text', text: 'I will run the tests again.' }) +
  said('assistant', { type: 'tool_use', name: 'Bash', input: { command: 'npm test' } }) +
  said('user', { type: 'tool_result', content: 'A refunded line keeps its negative amount\n'.repeat(400) });

async function main() {
  process.stdin.resume();
  process.stdout.write(line({ type: 'system', subtype: 'init', session_id: 'bench' }));
  for (let sent = 0; sent < Number(process.env.STREAM_BYTES); sent += TURN.length) {
    if (!process.stdout.write(TURN)) await once(process.stdout, 'drain');
  }
  process.stdout.write(line({ type: 'result', is_error: false, result: 'The end of the stream' }));
}

main();
