/**
 * The pipes between the SDK and an agent. The SDK's own reader queues messages without limit, handles one for each turn
 * of the event loop, and prints those that it rejects. So the SDK is given only answers and requests. Updates, which
 * are nearly all of the stream, are read here as they come, so that the pipe holds a fast agent back.
 */

import { PassThrough } from 'node:stream';
import type { AnyMessage, Stream } from '@agentclientprotocol/sdk';
import { LineSplitter } from '../../../base/text/lines.ts';
import { fieldsOf } from '../fields.ts';
import type { Fields } from '../program.ts';

/**
 * The most characters that unanswered requests may add up to. This stops an agent that keeps asking and reads no
 * answer.
 */
const MOST_WAITING = 8 * 1024 * 1024;
/** Each request counts as at least this many characters, since even a short one takes memory. */
const LEAST_WEIGHT = 16 * 1024;
const REQUEST_START = /^\{(?:"jsonrpc":"2\.0",)?"id":(\d+|"[\w-]+"),(?:"jsonrpc":"2\.0",)?"method":/;

export interface Listener {
  onUpdate(params: Fields): void;
  /** Output that is not part of the protocol. */
  onText(text: string): void;
  /** Why the connection ends, if too many requests wait. */
  floodError: string;
}

function messageIn(line: string): Fields {
  try {
    return line.startsWith('{') ? fieldsOf(JSON.parse(line)) : {};
  } catch {
    return {};
  }
}

export class Wire {
  readonly stdin = new PassThrough();
  readonly stream: Stream;
  /** Unset once the connection has closed. */
  #incoming: ReadableStreamDefaultController<AnyMessage> | undefined;
  /** The ids of our requests that have no answer yet. */
  readonly #asked = new Set<unknown>();
  /** The weights of the agent's requests that have no answer yet. */
  readonly #waiting: number[] = [];
  #midLine = false;
  readonly #listener: Listener;
  readonly #lines = new LineSplitter(
    (line) => this.#read(line),
    (piece) => this.#readTooLong(piece),
  );

  constructor(listener: Listener) {
    this.#listener = listener;
    this.stream = {
      readable: new ReadableStream({
        start: (controller) => {
          this.#incoming = controller;
        },
        cancel: () => {
          this.#incoming = undefined;
        },
      }),
      writable: new WritableStream({ write: (message) => this.#write(message) }),
    };
  }

  add(text: string): void {
    this.#lines.add(text);
  }

  /** The agent has exited. What it sent before is still delivered. */
  end(): void {
    this.#lines.endLine();
    this.#incoming?.close();
    this.#incoming = undefined;
  }

  async #write(message: AnyMessage): Promise<void> {
    if ('method' in message && 'id' in message) this.#asked.add(message.id);
    if (this.stdin.writable) await new Promise((sent) => this.stdin.write(`${JSON.stringify(message)}\n`, sent));
    if (!('method' in message)) this.#waiting.shift();
  }

  #read(line: string): void {
    const message = messageIn(line);
    const { id, method } = message;
    if (method === 'session/update') this.#listener.onUpdate(fieldsOf(message.params));
    else if (typeof method === 'string') id === undefined || this.#request(message, line.length);
    else if (this.#asked.delete(id)) this.#incoming?.enqueue(message as AnyMessage);
    else this.#listener.onText(`${line}\n`);
  }

  #request(message: Fields, length: number): void {
    if (!this.#incoming) return;
    this.#waiting.push(Math.max(length, LEAST_WEIGHT));
    if (this.#waiting.reduce((sum, weight) => sum + weight) <= MOST_WAITING) {
      this.#incoming.enqueue(message as AnyMessage);
      return;
    }
    this.#incoming.error(new Error(this.#listener.floodError));
    this.#incoming = undefined;
  }

  /** A request that is too long to read still gets an error for an answer, or the agent would wait for ever. */
  #readTooLong(piece: string): void {
    const id = this.#midLine ? undefined : REQUEST_START.exec(piece)?.[1];
    if (id)
      this.#request({ jsonrpc: '2.0', id: id.startsWith('"') ? id.slice(1, -1) : Number(id), method: '_tooLong' }, 0);
    this.#midLine = piece !== '\n';
    this.#listener.onText(piece);
  }
}
