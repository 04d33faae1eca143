// Serves the fake GitHub to the real gh, on a unix socket.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { answer } from './answers.mjs';
import { HOST, TOKEN } from './fake.mjs';

/**
 * Returns the server, and the variables that send every request of gh to it. The server emits `served` when a request has
 * taken effect and before gh hears of it.
 */
export async function serve(github) {
  const server = http.createServer(async (request, response) => {
    const sent = await text(request);
    const { status, headers, body, lost } = answer(github, request.method, request.url, sent && JSON.parse(sent));
    server.emit('served');
    if (lost) return request.socket.destroy();
    const isText = typeof body === 'string';
    response.writeHead(status, { 'Content-Type': isText ? 'text/plain' : 'application/json', ...headers });
    response.end(isText ? body : JSON.stringify(body));
  });
  const [socket, config] = ['socket', 'config'].map((name) => path.join(github.folder, name));
  await once(server.listen(socket), 'listening');
  mkdirSync(config, { recursive: true });
  writeFileSync(path.join(config, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  return { server, env: { GH_CONFIG_DIR: config, GH_HOST: HOST, GH_TOKEN: TOKEN, GH_TELEMETRY: '0' } };
}
