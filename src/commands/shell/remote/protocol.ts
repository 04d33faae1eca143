/** What the two ends of an ssh link say to each other: JSON, one message a line. */
import type { Readable } from 'node:stream';
import type { RemoteRepository, RunnerCall, RunnerInput } from '../../../core/index.ts';
import type { OutputName } from '../stdio.ts';

/**
 * The argument that starts t2a as the far end of a link. It is not a command, so help and suggestions never offer it.
 */
export const SERVE_FLAG = '--serve-remote';

/** The far end's first line, which sets its messages apart from whatever a login script prints. */
export const GREETING = 't2a-remote-protocol ';
export const PROTOCOL = 1;

/** Commands check only the protocol at the end of this line. A runner also checks the release before it. */
export const greetingOf = (release: string): string => `t2a ${release} ${GREETING}${PROTOCOL}`;

/** The near end sends a pulse this often. The far end exits when it has missed this many in a row. */
export const PULSE_MS = 5000;
export const MISSED_PULSES = 9;

/** Who is asking, and from where. */
export interface RemoteRequest {
  /** The caller's `host:folder`. */
  origin: string;
  /** The repository that the caller works in. It is sent only if the caller has not chosen a project in another way. */
  repository?: RemoteRepository | undefined;
  env: Record<string, string>;
  /** ` --remote <host>` if the caller typed it, for hints to repeat. */
  hintFlags: string;
  /** The width of each of the caller's streams that is a terminal. */
  terminals: Partial<Record<OutputName | 'stdin', number>>;
  argv: string[];
  /** The command's output file belongs on the caller's side. */
  download?: boolean;
  /** Whether the far end should serve a runner's calls instead of running a command. */
  desk?: boolean;
  /** The runner's version of t2a, which must be the same as the board's. */
  release?: string;
}

export type RunnerRequest =
  | { call: RunnerCall; caller: string; input: RunnerInput<RunnerCall>; lockWaitMs?: number | undefined }
  | { watchMs: number };

/** The field names are part of the protocol. Bytes are base64, and null ends stdin. An empty message is a pulse. */
export interface Outbound {
  visit?: RemoteRequest;
  /** The answer to `asksCommits`. */
  repository?: RemoteRepository;
  stdin?: string | null;
  id?: number;
  request?: RunnerRequest;
}

export interface Inbound {
  stdout?: string;
  stderr?: string;
  wantsStdin?: boolean;
  /** Asks which of these commits the caller's repository has. */
  asksCommits?: string[];
  /** Opens the output file of this name, whose `bytes` follow. */
  file?: string;
  bytes?: string;
  exit?: number;
}

/** Base64url needs no quoting in any shell, so the request can be an argument of the ssh command. */
export const pack = (request: RemoteRequest): string => Buffer.from(JSON.stringify(request)).toString('base64url');
export const unpack = (word: string): RemoteRequest => JSON.parse(Buffer.from(word, 'base64url').toString());

export const lineOf = (message: object): string => `${JSON.stringify(message)}\n`;

/** Yields whole lines only. A line that a dropped link cut short is discarded. */
export async function* linesOf(stream: Readable): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of stream.setEncoding('utf8')) {
    const lines = (chunk as string).split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    yield* lines;
  }
}
