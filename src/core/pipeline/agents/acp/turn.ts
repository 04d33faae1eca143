/** One start of a program that speaks the Agent Client Protocol: it opens a conversation, gives the brief, and ends. */

import path from 'node:path';
import v8 from 'node:v8';
import type {
  AgentCapabilities,
  ClientContext,
  InitializeResponse,
  NewSessionResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import { version } from '../../../../../package.json';
import { T2aError } from '../../../base/errors.ts';
import type { Exit } from '../../../base/system/launch.ts';
import { plainLine } from '../../../base/text/plain.ts';
import { causeOf } from '../../output/cause.ts';
import { type AgentTurn, startCommand } from '../command.ts';
import { fieldsOf, listOf, textOf } from '../fields.ts';
import { opencode } from '../opencode.ts';
import type { HowToRead, StartRequest } from '../program.ts';
import type { Transcript } from '../transcript.ts';
import { isAllowed, optionFor } from './permission.ts';
import { Calls, isServiceError, named, readError, readTokens, readUpdate } from './reading.ts';
import { Wire } from './wire.ts';
import * as say from './wording.ts';

/** How long the program has to give its first answer. `npx` may have to fetch the program first. */
const GREETING_MS = 120_000;
/** How long the program has to save its conversation and exit, once its turn is over or cancelled. */
const EXIT_WAIT_MS = 2000;

const canResume = ({ loadSession, sessionCapabilities }: AgentCapabilities): boolean =>
  Boolean(loadSession || sessionCapabilities?.resume);

class AcpTurn {
  readonly #turn: AgentTurn;
  readonly #transcript: Transcript;
  readonly #request: StartRequest;
  readonly #wire: Wire;
  readonly #calls = new Calls();
  /** Aborts when the program has answered for the first time, or never will. */
  readonly #greeted = new AbortController();
  readonly #exited = new AbortController();
  /** Aborting it ends the program's processes. */
  readonly #kill = new AbortController();
  #speaksAcp = false;
  #countsTokens = true;
  /** The ways of signing in that the program offers. */
  #signIn = '';
  /** Set when the brief is sent. Any update that comes before then only replays an earlier conversation. */
  #sessionId: string | undefined;

  constructor(turn: AgentTurn, transcript: Transcript, request: StartRequest) {
    this.#turn = turn;
    this.#transcript = transcript;
    this.#request = request;
    this.#wire = new Wire({
      onUpdate: ({ update }) => {
        if (this.#sessionId !== undefined)
          transcript.record(readUpdate(fieldsOf(update), this.#calls, transcript.usage));
      },
      onText: (text) => transcript.add(text),
      floodError: say.READS_NO_ANSWERS[turn.context.language],
    });
  }

  async run(command: string[]): Promise<Exit> {
    const { context, capture, options } = this.#turn;
    // Under a fast stream, V8 would grow its space for new objects by tens of megabytes, all of it for garbage.
    v8.setFlagsFromString('--semi-space-growth-factor=1');
    const { client, PROTOCOL_VERSION } = await import('../acp/main.ts');
    const connection = client({ name: 't2a' })
      .onRequest('session/request_permission', ({ params }) => this.#answer(params))
      .connect(this.#wire.stream);
    const { agent } = connection;
    const cancel = (): void => {
      if (this.#sessionId === undefined) this.#kill.abort();
      else agent.notify('session/cancel', { sessionId: this.#sessionId }).catch(() => {});
      void this.#killSoon();
    };
    options.stop.addEventListener('abort', cancel);
    if (options.stop.aborted) cancel();
    void context.clock
      .sleep(GREETING_MS, this.#greeted.signal)
      .then(() => (this.#speaksAcp ? undefined : this.#killSoon()));
    const talking = this.#talk(agent, PROTOCOL_VERSION);
    let exit: Exit;
    try {
      exit = await startCommand(
        command,
        { ...this.#turn, options: { ...options, stop: this.#kill.signal } },
        (from, text) => (from === 'stdout' ? this.#wire.add(text) : capture.add(from, text)),
        this.#wire.stdin,
      );
    } finally {
      options.stop.removeEventListener('abort', cancel);
      this.#exited.abort();
      this.#wire.end();
    }
    // Once the agent has finished its turn, its exit code means nothing, because many agents stay running until they
    // are killed.
    if (await talking) return { how: 0, timedOut: false };
    if (exit.timedOut || options.stop.aborted) return exit;
    if (!this.#speaksAcp)
      throw new T2aError('RUN_FAILED', say.speaksNoAcp(command, causeOf(capture.takeEnds().stderr)));
    if (this.#transcript.error) return { ...exit, how: 1 };
    if (exit.how === 0) this.#transcript.record([{ kind: 'error', text: say.CUT_OFF[context.language] }]);
    return exit;
  }

  async #killSoon(): Promise<void> {
    await this.#turn.context.clock.sleep(EXIT_WAIT_MS, this.#exited.signal);
    this.#kill.abort();
  }

  /** Returns whether the agent finished its turn. */
  async #talk(agent: ClientContext, protocolVersion: number): Promise<boolean> {
    try {
      const greeting = await agent.request<InitializeResponse>('initialize', {
        protocolVersion,
        clientCapabilities: {},
        clientInfo: { name: 't2a', version },
      });
      this.#speaksAcp = greeting.protocolVersion === protocolVersion;
      this.#greeted.abort();
      if (!this.#speaksAcp) return false;
      const ways = listOf(greeting.authMethods).map(({ name, description }) => textOf(description) || textOf(name));
      this.#signIn = plainLine(ways.join('; '), 300);
      // opencode gives the tokens of its last call to the model as if they were the whole turn's.
      this.#countsTokens = textOf(greeting.agentInfo?.name).toLowerCase() !== opencode.name;
      const capabilities = greeting.agentCapabilities ?? {};
      const sessionId = await this.#open(agent, capabilities);
      if (canResume(capabilities)) this.#transcript.record([{ kind: 'conversation', id: sessionId }]);
      return await this.#prompt(agent, sessionId);
    } catch (error) {
      // An error with no code is the SDK's own, and after an exit it only says that the connection has closed.
      const isAnswer = typeof (error as { code?: unknown }).code === 'number';
      this.#speaksAcp ||= isAnswer;
      if (isAnswer || !this.#exited.signal.aborted) this.#transcript.record([readError(error, this.#signIn)]);
      return false;
    } finally {
      this.#greeted.abort();
      this.#wire.stdin.end();
      void this.#killSoon();
    }
  }

  async #open(agent: ClientContext, capabilities: AgentCapabilities): Promise<string> {
    const { server, cwd, resume: sessionId } = this.#request;
    const env = Object.entries(server.env).map(([name, value]) => ({ name, value }));
    const place = { cwd, mcpServers: [{ ...server, name: 't2a', env }] };
    if (!sessionId) return textOf((await agent.request<NewSessionResponse>('session/new', place)).sessionId);
    if (capabilities.sessionCapabilities?.resume) await agent.request('session/resume', { ...place, sessionId });
    else if (capabilities.loadSession) await agent.request('session/load', { ...place, sessionId });
    else throw new Error(say.CANNOT_RESUME[this.#turn.context.language]);
    return sessionId;
  }

  async #prompt(agent: ClientContext, sessionId: string): Promise<boolean> {
    const { context, prompt, options } = this.#turn;
    const transcript = this.#transcript;
    this.#sessionId = sessionId;
    const text = context.mask.text(prompt);
    const answer = fieldsOf(await agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] }));
    if (this.#countsTokens) transcript.record([readTokens(fieldsOf(answer.usage))]);
    const reason = plainLine(textOf(answer.stopReason), 40);
    if (reason === 'cancelled' && options.stop.aborted) return false;
    // Some agents cancel their own turn when they are refused.
    const isOver = reason === 'end_turn' || (reason === 'cancelled' && transcript.refusals.size > 0);
    if (!isOver) transcript.record([{ kind: 'error', text: say.stoppedEarly(reason)[context.language] }]);
    else if (isServiceError(transcript.lastMessage, this.#calls))
      transcript.record([{ kind: 'error', text: transcript.lastMessage }]);
    return !transcript.error;
  }

  #answer({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    if (this.#turn.options.stop.aborted) return { outcome: { outcome: 'cancelled' } };
    const { call, events } = this.#calls.update(toolCall, true);
    this.#transcript.record(events);
    const allowing = optionFor('allow_once', options);
    if (allowing.outcome === 'selected' && isAllowed(call, this.#request.ordinary)) return { outcome: allowing };
    this.#transcript.record([{ kind: 'refused', ...named(call) }]);
    return { outcome: optionFor('reject_once', options) };
  }
}

export interface AcpProgram {
  /** Its executable, as the user gave it. */
  name: string;
  title: string;
  run: HowToRead;
  /** The request's `extra` is the program with its arguments. */
  converse(turn: AgentTurn, transcript: Transcript, request: StartRequest): Promise<Exit>;
}

export const acpProgram = (file: string): AcpProgram => ({
  name: file,
  title: path.basename(file),
  run: {
    // The protocol's events are handed to the transcript directly, so any line that reaches `read` is not part of the
    // protocol.
    read: () => undefined,
    editTools: [],
    keyVariables: [],
    runningTotals: ['cost_usd'],
    howToAllow: say.IN_OWN_SETTINGS,
    withoutSandbox: () => say.heldByAsking(path.basename(file)),
    // By itself, opencode would run any command without asking.
    ...(file === opencode.name && opencode.run?.permit && { permit: opencode.run.permit }),
  },
  converse: (turn, transcript, request) => new AcpTurn(turn, transcript, request).run(request.extra),
});
