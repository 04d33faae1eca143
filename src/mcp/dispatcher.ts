/** Answers tool calls, one at a time and in the order that they came. Whatever goes wrong, the answer is a document. */
import {
  commandLanguage,
  errorDocument,
  identifyCaller,
  type Language,
  nearest,
  openSession,
  retryWhileBusy,
  type Session,
  T2aError,
  variable,
  type Workspace,
} from '../core/index.ts';
import { ClaimMemory } from './claim-memory.ts';
import { inToolTerms } from './hints.ts';
import { recordReply } from './replies/records.ts';
import { type Listing, listingOf, type Reply, readArguments, type Tool } from './tool.ts';
import { type ToolSet, toolsIn } from './tools/index.ts';
import * as say from './wording.ts';

/** SQLite's own waiting blocks the event loop, and with it pings, cancellations and the end of stdin. */
const BUSY_MS = 5;

export interface DispatcherOptions {
  workspace: Workspace;
  /** The value of `--agent`. */
  agent?: string | undefined;
  tools: ToolSet;
  clock?: () => number;
}

export interface ToolRequest {
  name: string;
  arguments: unknown;
  client: string | undefined;
  threadId: string | undefined;
  /** Aborts when the host cancels the call. */
  signal: AbortSignal;
}

export type ToolResult = { content: { type: 'text'; text: string }[]; isError?: true };

export class Dispatcher {
  readonly #options: DispatcherOptions;
  readonly #tools: ReadonlyMap<string, Tool>;
  readonly #language: Language;
  readonly #session: Session;
  readonly #callers = new Map<string, ClaimMemory>();
  #queue: Promise<unknown> = Promise.resolve();
  #running: AbortController | undefined;
  #closing = false;

  constructor(options: DispatcherOptions) {
    const { workspace, tools, clock } = options;
    this.#options = options;
    this.#tools = new Map(toolsIn(tools).map((tool) => [tool.name, tool]));
    this.#language = commandLanguage(workspace.env);
    // This opens no file yet, so a broken database fails the calls and not the server.
    this.#session = openSession(workspace, { caller: 'mcp', busyMs: BUSY_MS, clock });
  }

  list(): Listing[] {
    return [...this.#tools.values()].map(listingOf);
  }

  call(request: ToolRequest): Promise<ToolResult> {
    const result = this.#queue
      .then(() => this.#perform(request))
      .then((reply) => this.#resultOf(reply))
      .catch((error: unknown) => this.#failure(error));
    this.#queue = result;
    return result;
  }

  /** Answers the calls already received, but waits for no lock: a late claim would be for a host that has gone. */
  async close(): Promise<void> {
    this.#closing = true;
    this.#running?.abort();
    await this.#queue;
    this.#session.store.close();
  }

  #perform(request: ToolRequest): Promise<Reply> {
    if (request.signal.aborted) throw new T2aError('ERROR', say.CANCELLED);
    const tool = this.#toolNamed(request.name);
    const args = readArguments(tool, request.arguments);
    const claims = this.#claimsOf(request);
    const call = { session: claims.session, claims, workspace: this.#options.workspace };
    const running = new AbortController();
    this.#running = running;
    request.signal.addEventListener('abort', () => running.abort());
    if (this.#closing) running.abort();
    return retryWhileBusy(() => tool.run(args, call), { signal: running.signal }).catch((error: unknown) => {
      if (typeof args.id === 'number' || typeof args.id === 'string') claims.refused(args.id, error);
      throw error;
    });
  }

  #toolNamed(name: string): Tool {
    const tool = this.#tools.get(name);
    if (tool) return tool;
    const names = [...this.#tools.keys()];
    throw new T2aError('UNKNOWN_ACTION', say.unknownTool(name, names, nearest(name, names)));
  }

  /** Decided for each call, because one server may carry several of a host's conversations. */
  #claimsOf({ client, threadId }: ToolRequest): ClaimMemory {
    const { workspace, agent } = this.#options;
    const caller = identifyCaller(workspace, { agent, mcp: { client, threadId } }).value;
    // Conversations that were given one name still keep their claims apart.
    const key = JSON.stringify([caller, threadId]);
    const claims = this.#callers.get(key) ?? new ClaimMemory(this.#session, caller);
    this.#callers.set(key, claims);
    return claims;
  }

  #resultOf({ data, notes }: Reply): ToolResult {
    const note = inToolTerms(notes.map((one) => one[this.#language]).join('\n'), this.#tools);
    return { content: [JSON.stringify(data), ...(note ? [note] : [])].map((text) => ({ type: 'text', text })) };
  }

  #failure(error: unknown): ToolResult {
    const document = errorDocument(error, this.#language);
    if (document.error.code === 'ERROR' && variable(this.#options.workspace.env, 'DEBUG')) console.error(error);
    if (document.hint) document.hint = inToolTerms(document.hint, this.#tools);
    return { ...this.#resultOf(recordReply(document)), isError: true };
  }
}
