/** The MCP server on stdio. Only this file and the transport know the SDK. */
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { commandLanguage, inheritedClaim, pause, SECOND_MS, VERSION } from '../core/index.ts';
import { Dispatcher, type DispatcherOptions } from './dispatcher.ts';
import { type Prompt, promptsIn } from './prompts.ts';
import { LineTransport, type Streams } from './transport.ts';
import { INSTRUCTIONS, instructionsFor } from './wording.ts';

export type McpOptions = DispatcherOptions & Streams;

function createServer(dispatcher: Dispatcher, prompts: Prompt[], instructions: string): Server {
  const server = new Server(
    { name: 't2a', version: VERSION },
    {
      capabilities: { tools: {}, prompts: {} },
      instructions,
      // The SDK validates only answers to elicitations, which t2a never makes. Its default validator is slow to load.
      jsonSchemaValidator: {
        getValidator: () => {
          throw new Error('t2a makes no elicitations');
        },
      },
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: dispatcher.list() }));
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: prompts.map(({ text: _, ...listed }) => listed),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = prompts.find(({ name }) => name === params.name);
    if (!prompt)
      throw new McpError(ErrorCode.InvalidParams, `The prompts are: ${prompts.map(({ name }) => name).join(', ')}`);
    return { messages: [{ role: 'user', content: { type: 'text', text: prompt.text(params.arguments ?? {}) } }] };
  });
  // A registered handler would have the SDK refuse `arguments` that are null or JSON text, in words of its own.
  server.fallbackRequestHandler = async ({ method, params }, { signal }) => {
    if (method !== 'tools/call') throw new McpError(ErrorCode.MethodNotFound, 'Method not found');
    const threadId = params?._meta?.threadId;
    return dispatcher.call({
      name: String(params?.name ?? ''),
      arguments: params?.arguments,
      client: server.getClientVersion()?.name,
      threadId: typeof threadId === 'string' ? threadId : undefined,
      signal,
    });
  };
  return server;
}

/** Waits for the SDK's pending promises: those that start a handler, and those that send its reply. */
const settled = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Waits for written replies to leave, but not for a host that has stopped reading. */
async function flush(stdout: NodeJS.WritableStream): Promise<void> {
  const flushed = new AbortController();
  stdout.write('', () => flushed.abort());
  await pause(SECOND_MS, flushed.signal);
}

/** Resolves when the host has gone. Its claims are not released, and lapse when their leases end. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const { stdin, stdout } = options;
  const dispatcher = new Dispatcher(options);
  const ownTask = inheritedClaim(options.workspace.env);
  // Every prompt is about finding or planning more work.
  const server = ownTask
    ? createServer(dispatcher, [], instructionsFor(ownTask.id))
    : createServer(dispatcher, promptsIn(options.tools), INSTRUCTIONS);
  const hostGone = new Promise<void>((resolve) => {
    stdin.once('end', resolve).once('close', resolve).on('error', resolve);
    stdout.on('error', resolve);
  });
  await server.connect(new LineTransport(options, commandLanguage(options.workspace.env)));
  await hostGone;
  stdin.pause();
  await settled();
  await dispatcher.close();
  await settled();
  await flush(stdout);
  await server.close();
}
