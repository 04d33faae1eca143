/**
 * JSON-RPC over stdio, one message on each line. The SDK's own transport drops a malformed request without a reply, and
 * hangs up on a long one. This one refuses them, says why, and reads on.
 */
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  JSONRPCRequestSchema,
  type RequestId,
  RequestIdSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { type Language, LineSplitter, type Phrase, plainLine } from '../core/index.ts';
import * as say from './wording.ts';

/** This has room for several escaped texts at their limit, so that too much text gets a tool's `TOO_LARGE` error. */
const MESSAGE_MIB = 32;
const LONGEST_FAULT = 200;
const END_CHARS = 512;

export interface Streams {
  stdin: NodeJS.ReadableStream;
  stdout: NodeJS.WritableStream;
  /** Writes one line to stderr, which hosts keep as the server's log. */
  warn: (line: string) => void;
}

const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[\w.:-]*")\s*`;
const PLAIN_MEMBER = String.raw`"\w+"\s*:\s*"[^"\\]*"\s*`;
const LEADING_ID = new RegExp(String.raw`^\s*\{\s*(?:${PLAIN_MEMBER},\s*)*${ID},`);
const TRAILING_ID = new RegExp(String.raw`,\s*${ID}(?:,\s*${PLAIN_MEMBER})*\}\s*$`);

/** The id of a request too long to parse. Clients write it before or after `params`, so it is near one end. */
function idAtEnds(start: string, end: string): RequestId | undefined {
  const id = (LEADING_ID.exec(start) ?? TRAILING_ID.exec(end))?.[1];
  if (id === undefined) return undefined;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #streams: Streams;
  readonly #language: Language;
  /** The two ends of a line that is too long, while it is still coming. */
  #ends: [start: string, end: string] = ['', ''];

  constructor(streams: Streams, language: Language) {
    this.#streams = streams;
    this.#language = language;
  }

  async start(): Promise<void> {
    const lines = new LineSplitter(
      (line) => this.#parse(line),
      (piece) => this.#skipTooLong(piece),
      MESSAGE_MIB * 2 ** 20,
    );
    this.#streams.stdin
      .setEncoding('utf8')
      .on('data', (text: string) => lines.add(text))
      .once('end', () => lines.endLine());
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve) => this.#streams.stdout.write(`${JSON.stringify(message)}\n`, () => resolve()));
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  #skipTooLong(piece: string): void {
    const [start, end] = this.#ends;
    this.#ends = piece === '\n' ? ['', ''] : [start || piece.slice(0, END_CHARS), (end + piece).slice(-END_CHARS)];
    if (piece === '\n') this.#refuse(ErrorCode.InvalidRequest, say.messageTooLong(MESSAGE_MIB), idAtEnds(start, end));
  }

  #parse(line: string): void {
    if (!line.trim()) return;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      this.#refuse(ErrorCode.ParseError, say.NOT_JSON);
      return;
    }
    const message = JSONRPCMessageSchema.safeParse(value);
    if (message.success) this.onmessage?.(message.data);
    else this.#refuseMalformed(value);
  }

  #refuseMalformed(value: unknown): void {
    const fields: Record<string, unknown> = Object(value);
    const isNotification = typeof fields.method === 'string' && !('id' in fields);
    const isResponse = !('method' in fields) && ('result' in fields || 'error' in fields);
    // JSON-RPC answers neither of these, however wrong they are.
    if (isNotification || isResponse) {
      this.#streams.warn(say.MESSAGE_IGNORED[this.#language]);
      return;
    }
    const [issue] = JSONRPCRequestSchema.safeParse(value).error?.issues ?? [];
    const fault = plainLine([issue?.path.join('.'), issue?.message].filter(Boolean).join(': '), LONGEST_FAULT);
    const code = issue?.path[0] === 'params' ? ErrorCode.InvalidParams : ErrorCode.InvalidRequest;
    this.#refuse(code, say.badRequest(fault), RequestIdSchema.safeParse(fields.id).data);
  }

  #refuse(code: ErrorCode, reason: Phrase, id?: RequestId): void {
    const message = reason[this.#language];
    this.#streams.warn(message);
    void this.send({ jsonrpc: '2.0', ...(id !== undefined && { id }), error: { code, message } });
  }
}
