/** Answers tool calls, one at a time and in the order that they came. Whatever goes wrong, the answer is a document. */

import {
  commandLanguage,
  errorDocument,
  expectMessages,
  forOwnTask,
  type Hint,
  identifyCaller,
  type Language,
  type LogLine,
  nearest,
  openSession,
  retryWhileBusy,
  type Session,
  savingFolders,
  showHint,
  T2aError,
  type Workspace,
  wantsDebug,
} from '../core/index.ts';
import { ClaimMemory } from './claim-memory.ts';
import { asToolCall } from './hints.ts';
import { messagesText } from './replies/messages.ts';
import { recordReply } from './replies/records.ts';
import { asJson } from './replies/shorten.ts';
import { type Listing, listingOf, type Reply, readArguments, type Tool } from './tool.ts';
import { forOneTask, type ToolSet, toolsIn } from './tools/index.ts';
import * as say from './wording.ts';

/** Kept short, because while SQLite waits for a lock the server cannot see pings, cancellations or the end of stdin. */
const BUSY_MS = 5;
const TICK_MS = 10_000;

export interface DispatcherOptions {
  workspace: Workspace;
  /** The value of `--agent`. */
  agent?: string | undefined;
  tools: ToolSet;
  clock?: () => number;
  /** How often to look for leases that are due for renewal. */
  tickMs?: number;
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
  readonly #unanswered = new Map<Promise<ToolResult>, AbortController>();
  readonly #renewalTimer: NodeJS.Timeout;
  readonly #show = (hint: Hint): string =>
    showHint(forOwnTask(hint, this.#session.inherited?.id), this.#language, (step, language) =>
      asToolCall(step, language, this.#tools),
    );

  constructor(options: DispatcherOptions) {
    const { workspace, tools, clock } = options;
    this.#options = options;
    this.#tools = new Map(toolsIn(tools).map((tool) => [tool.name, tool]));
    this.#language = commandLanguage(workspace.env);
    // This opens no file yet, so a broken database fails the calls and not the server.
    this.#session = openSession(workspace, { caller: 'mcp', busyMs: BUSY_MS, clock });
    this.#renewalTimer = setInterval(() => {
      for (const { renewals } of this.#callers.values()) renewals.renewDue();
    }, options.tickMs ?? TICK_MS);
  }

  list(): Listing[] {
    const tools = [...this.#tools.values()];
    return (this.#session.inherited ? forOneTask(tools) : tools).map(listingOf);
  }

  call(request: ToolRequest): Promise<ToolResult> {
    const waiting = new AbortController();
    request.signal.addEventListener('abort', () => waiting.abort());
    const delivered: LogLine[] = [];
    const started = this.#queue.then(() => this.#start(request, waiting.signal, delivered));
    const result = started
      .then(({ reply }) => reply)
      .then((reply) => this.#resultOf(reply, delivered))
      .catch((error: unknown) => this.#failure(error, delivered));
    this.#queue = started.catch(() => {});
    this.#unanswered.set(result, waiting);
    return result.finally(() => this.#unanswered.delete(result));
  }

  /** Answers the calls already received. It ends their waits, so that no task is claimed for a host that has gone. */
  async close(): Promise<void> {
    clearInterval(this.#renewalTimer);
    for (const waiting of this.#unanswered.values()) waiting.abort();
    await Promise.all(this.#unanswered.keys());
    this.#session.store.close();
  }

  /** The reply is wrapped in an object, so that the queue does not await a tool that is waiting for work. */
  async #start(
    request: ToolRequest,
    signal: AbortSignal,
    delivered: LogLine[],
  ): Promise<{ reply: Reply | Promise<Reply> }> {
    if (request.signal.aborted) throw new T2aError('ERROR', say.CANCELLED);
    const tool = this.#toolNamed(request.name);
    const args = readArguments(tool, request.arguments);
    const claims = this.#claimsOf(request);
    const { workspace } = this.#options;
    const call = { session: claims.session, claims, workspace, language: this.#language, signal };
    const taskRef = typeof args.id === 'number' || typeof args.id === 'string' ? args.id : undefined;
    if (taskRef !== undefined) claims.renewals.noteCall(taskRef);
    // A sender that shares the holder's name must not be handed its own message.
    const carries = taskRef !== undefined && tool.name !== 'task_tell';
    const claim = typeof args.claim === 'string' ? args.claim : undefined;
    let expected = carries ? expectMessages(claims.session, { id: taskRef, claim }) : undefined;
    const deliver = (error?: unknown): void => {
      // The host throws away the answer to a call that it has cancelled.
      if (!request.signal.aborted) delivered.push(...(expected?.(error) ?? []));
      expected = undefined;
    };
    try {
      // A log that is read must agree with what the answer carries.
      if (tool.effect === 'reads') deliver();
      const started = await savingFolders(claims.session, () =>
        retryWhileBusy(() => ({ reply: tool.run(args, call) }), { signal }),
      );
      deliver();
      return started;
    } catch (error) {
      deliver(error);
      if (taskRef !== undefined) claims.refused(taskRef, error);
      throw error;
    }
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

  #resultOf({ data, notes, messages = [] }: Reply, delivered: LogLine[]): ToolResult {
    const texts = [
      messagesText([...messages, ...delivered], this.#language, this.#show),
      notes.map(this.#show).join('\n'),
    ];
    return { content: [asJson(data), ...texts.filter(Boolean)].map((text) => ({ type: 'text', text })) };
  }

  #failure(error: unknown, delivered: LogLine[]): ToolResult {
    const document = errorDocument(error, this.#language, this.#show);
    if (document.error.code === 'ERROR' && wantsDebug(this.#options.workspace.env)) console.error(error);
    return { ...this.#resultOf(recordReply(document), delivered), isError: true };
  }
}
