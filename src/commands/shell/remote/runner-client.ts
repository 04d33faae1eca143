/** A runner's client on another machine. It reconnects after a drop, and repeats only what is safe to repeat. */
import {
  type ErrorCode,
  type ErrorDetails,
  isT2aError,
  pause,
  type RunnerCall,
  type RunnerClient,
  type RunnerInput,
  type RunnerResult,
  SECOND_MS,
  T2aError,
  VERSION,
  type Wording,
} from '../../../core/index.ts';
import type { Invocation } from '../context.ts';
import { Link } from './link.ts';
import type { RemoteRequest, RunnerRequest } from './protocol.ts';
import { buildRequest } from './request.ts';
import { remoteBoardEnv } from './target.ts';

export interface RunnerReply {
  id: number;
  result?: unknown;
  error?: { code: ErrorCode; wording: Wording; details: ErrorDetails | undefined };
}

const RECONNECT_TIMEOUT_MS = 60 * SECOND_MS;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5 * SECOND_MS;
const LONGEST_WATCH_MS = 30 * SECOND_MS;

/** A second `take` would claim a second task. Every other call only reads, or has the same effect when repeated. */
const isRepeatable = (name: RunnerCall): boolean => name !== 'take';

/** One link, with any number of requests under way. */
class Connection {
  readonly link: Link;
  dropped: unknown;
  readonly #waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: unknown) => void }>();
  #lastId = 0;

  constructor(link: Link) {
    this.link = link;
    this.#listen().catch((error) => {
      this.dropped = error;
      link.close();
      for (const { reject } of this.#waiting.values()) reject(error);
    });
  }

  ask(request: RunnerRequest): Promise<unknown> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      if (this.dropped) return reject(this.dropped);
      this.#waiting.set(id, { resolve, reject });
      void this.link.send({ id, request });
    });
  }

  async #listen(): Promise<never> {
    for (;;) {
      const { id, result, error } = await this.link.receive<RunnerReply>();
      const asker = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) asker?.reject(new T2aError(error.code, error.wording, error.details));
      else asker?.resolve(result);
    }
  }
}

export class RemoteClient implements RunnerClient {
  readonly childEnv: Record<string, string>;
  readonly #host: string;
  readonly #request: RemoteRequest;
  readonly #closing = new AbortController();
  #connection: Connection | undefined;
  #connecting: Promise<Connection> | undefined;
  #watch: Promise<unknown> | undefined;

  constructor(host: string, invocation: Invocation) {
    this.#host = host;
    this.#request = { ...buildRequest(invocation, {}, []), desk: true, release: VERSION };
    this.childEnv = remoteBoardEnv(host, invocation.globals, process.env);
  }

  async call<Name extends RunnerCall>(
    name: Name,
    caller: string,
    input: RunnerInput<Name>,
    lockWaitMs?: number,
  ): Promise<RunnerResult<Name>> {
    const result = await this.#ask({ call: name, caller, input, lockWaitMs }, isRepeatable(name));
    return result as RunnerResult<Name>;
  }

  /** The request stays open when its caller stops waiting, so the next caller sees a change that came in between. */
  async changed(signal: AbortSignal, timeoutMs: number): Promise<void> {
    const over = new AbortController();
    const stop = (): void => over.abort();
    this.#watch ??= this.#ask({ watchMs: LONGEST_WATCH_MS }, false);
    const watch = this.#watch.finally(() => {
      if (!over.signal.aborted) this.#watch = undefined;
    });
    signal.addEventListener('abort', stop);
    try {
      await Promise.race([watch, pause(signal.aborted ? 0 : Math.min(timeoutMs, LONGEST_WATCH_MS), over.signal)]);
    } finally {
      stop();
      signal.removeEventListener('abort', stop);
    }
  }

  close(): void {
    this.#closing.abort();
    this.#connection?.link.close();
  }

  /**
   * Null when the link dropped under a request that must not be repeated. If it claimed a task, that lease will lapse.
   */
  async #ask(request: RunnerRequest, repeatable: boolean): Promise<unknown> {
    const { signal } = this.#closing;
    let deadline: number | undefined;
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, LONGEST_RETRY_MS)) {
      try {
        return await (await this.#connect()).ask(request);
      } catch (error) {
        deadline ??= performance.now() + RECONNECT_TIMEOUT_MS;
        // A host that was never reached is a mistake in the set-up, which waiting will not mend.
        if (!isT2aError(error, 'REMOTE') || !this.#connection || performance.now() > deadline) throw error;
        if (!repeatable && error.details?.may_have_run) return null;
        await pause(wait, signal);
        if (signal.aborted) throw error;
      }
    }
  }

  async #connect(): Promise<Connection> {
    if (this.#connection && !this.#connection.dropped) return this.#connection;
    this.#connecting ??= Link.open(this.#host, process.env, this.#request, { detached: true })
      .then((link) => {
        this.#connection = new Connection(link);
        if (this.#closing.signal.aborted) link.close();
        return this.#connection;
      })
      .finally(() => {
        this.#connecting = undefined;
      });
    return this.#connecting;
  }
}
