// A model that plays back a script, and remembers what it was sent.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { DIALECTS } from './dialects.mjs';

export class MockModel {
  /** Each request for a turn of the agent, as JSON text. */
  requests = [];
  /** The id of each tool call that the model has made. */
  callIds = [];
  /** What kept the mock from playing its script. */
  faults = [];
  /** While true, every request is answered 429. */
  limited = false;
  /** While set, every request is answered with this { status, body }. */
  refusal;
  #script = [];
  #server = createServer((request, response) =>
    this.#answer(request, response).catch((error) => {
      this.faults.push(error.message);
      response.writeHead(400).end(error.message);
    }),
  );

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /** A step is { text }, { tool, args }, or a function that returns one when its turn comes. */
  play(...steps) {
    this.#script = steps;
    this.requests = [];
  }

  async #answer(request, response) {
    const body = await readText(request);
    const dialect = DIALECTS.find(({ route }) => route.test(request.url.split('?')[0]));
    if (!dialect) return response.writeHead(404).end();
    const asked = JSON.parse(body);
    const offered = dialect.offered(asked);
    // A request without tools is the host's own errand, such as naming the conversation.
    const isErrand = offered.length === 0;
    if (!isErrand) this.requests.push(body);
    const refusal = this.limited ? { status: 429, body: dialect.limit } : this.refusal;
    if (refusal) {
      response.writeHead(refusal.status, { 'content-type': 'application/json', 'retry-after': '1' });
      return response.end(JSON.stringify(refusal.body));
    }
    const turn = isErrand ? { text: 'Errand' } : await this.#nextTurn(offered);
    const id = `call_${randomUUID().slice(0, 8)}`;
    if (turn.tool) this.callIds.push(id);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(dialect.stream({ ...turn, id }, asked));
  }

  async #nextTurn(offered) {
    const next = this.#script.shift() ?? { text: 'That is all.' };
    const step = typeof next === 'function' ? await next() : next;
    if (!step.tool) return step;
    // Each host puts a prefix of its own before an MCP tool's name.
    const tool = offered.find(
      ({ name }) => name === step.tool || name?.endsWith(`t2a_${step.tool}`) || name?.endsWith(`t2a__${step.tool}`),
    );
    if (!tool) throw new Error(`${step.tool} is not among the tools: ${offered.map(({ name }) => name).join(' ')}`);
    return { tool, args: step.args };
  }
}
