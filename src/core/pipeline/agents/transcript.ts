/** Reads one start of an agent program: writes its transcript, and keeps the few facts by which the run is judged. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Usage } from '../../base/model.ts';
import { LineSplitter } from '../../base/text/lines.ts';
import { Mask, type MaskedStream, maskedStream } from '../../base/text/mask.ts';
import { cutAt, plainLine, plainText } from '../../base/text/plain.ts';
import { UNKNOWN_USAGE } from '../../board/runs/usage.ts';
import type { Capture } from '../output/capture.ts';
import { fieldsOf, textOf, totalUsage } from './fields.ts';
import type { AgentError, AgentEvent, Fields, HowToRead } from './program.ts';

const MESSAGE_CHARS = 16_000;
const ERROR_CHARS = 4000;
const LINE_CHARS = 200;
const MOST_REFUSALS = 10;
const MOST_EDITED = 5000;
const PATH_CHARS = 4096;
const MOST_OPEN_CALLS = 100;

/** An id becomes an argument, so it must not look like a flag. */
export const isConversationId = (id: string): boolean => /^\w[\w.-]{0,199}$/.test(id);

/** A call in one line: the tool, and its command or file if it has one. */
function callLine(name: string, input: unknown): string {
  const fields = fieldsOf(input);
  const main = [fields.command, fields.file_path, fields.filePath, fields.path].map(textOf).find(Boolean);
  const plain = Object.entries(fields).filter(([, value]) => typeof value !== 'object');
  return plainLine(`${name} ${main ?? plain.map(([key, value]) => `${key}=${value}`).join(' ')}`, LINE_CHARS);
}

/** The files that a call of an edit tool names, in an argument or in the headings of a patch. */
function filesIn(input: unknown): string[] {
  const { file_path, filePath, notebook_path, path, patchText } = fieldsOf(input);
  const headings = textOf(patchText).match(/(?<=^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ).+/gm) ?? [];
  return [file_path, filePath, notebook_path, path, ...headings].map(textOf).filter(Boolean);
}

export class Transcript {
  conversation: string | null = null;
  error: AgentError | undefined;
  readonly refusals = new Set<string>();
  /** The files that it tried to change, as it named them. */
  readonly edited = new Set<string>();
  /** Whether the agent has said or done anything. */
  worked = false;
  /** Finds the refusals in a line that the program's own `read` does not. */
  refusalsIn: ((line: Fields) => AgentEvent[]) | undefined;
  #usage = UNKNOWN_USAGE;
  #lastStep: string | undefined;
  #isUndercounted = false;
  /** The latest calls by their ids, for a program whose refusals do not repeat the call. */
  readonly #calls = new Map<string, string>();
  #message = '';
  /** Whether the transcript ends in a message that may go on. */
  #midMessage = false;
  #unwritten = '';
  readonly #program: HowToRead;
  readonly #capture: Capture;
  readonly #mask: Mask;
  readonly #hear: ((event: AgentEvent) => void) | undefined;
  /** A message may come a few characters at a time, so that no one event holds the whole of a secret. */
  readonly #pieces: MaskedStream;
  readonly #lines = new LineSplitter(
    (line) => this.#read(line),
    (text) => {
      this.#unwritten += text;
    },
  );

  constructor(program: HowToRead, capture: Capture, mask: Mask = new Mask(), hear?: (event: AgentEvent) => void) {
    this.#hear = hear;
    this.#program = program;
    this.#capture = capture;
    this.#mask = mask;
    this.#pieces = maskedStream(mask);
  }

  /** As the program gave it. If its figures are known to leave something out, the usage is unknown. */
  get usage(): Usage {
    return this.#isUndercounted ? UNKNOWN_USAGE : this.#usage;
  }

  get lastMessage(): string {
    return plainText(this.#message).trim();
  }

  add(text: string): void {
    this.#lines.add(text);
    this.#flush();
  }

  /** Adds events that did not come in the stream. */
  record(events: AgentEvent[]): void {
    for (const event of events) this.#apply(this.#mask.data(event));
    this.#flush();
  }

  end(): void {
    this.#lines.endLine();
    this.#write('');
    this.#flush();
  }

  /** One write for each piece of the stream, however many lines it had. */
  #flush(): void {
    if (this.#unwritten) this.#capture.note(plainText(this.#unwritten));
    this.#unwritten = '';
  }

  #extendMessage(text: string): void {
    this.#message = cutAt(this.#message + text, MESSAGE_CHARS);
    this.#unwritten += text;
  }

  #write(line: string): void {
    this.#extendMessage(this.#pieces.end());
    this.#unwritten += `${this.#midMessage ? '\n' : ''}${line && `${line}\n`}`;
    this.#midMessage = false;
  }

  #show(line: string): void {
    this.#write(line);
    this.#capture.activity = plainLine(line, LINE_CHARS);
  }

  #read(line: string): void {
    let events: AgentEvent[] | undefined;
    try {
      const fields = fieldsOf(line.startsWith('{') ? JSON.parse(line) : undefined);
      // The stream has been masked already, but JSON has more ways to escape a character than the mask knows.
      events = this.#program
        .read(fields)
        ?.concat(this.refusalsIn?.(fields) ?? [])
        .map((event) => this.#mask.data(event));
    } catch {
      // A line that is cut off, or nested too deeply to walk, is kept as it came, like any other that is not known.
    }
    if (!events) this.#write(line);
    for (const event of events ?? []) this.#apply(event);
  }

  #say(text: string, partial: boolean): void {
    const goesOn = partial && this.#midMessage;
    if (!goesOn && !text.trim()) return;
    if (!goesOn) {
      this.#write('');
      this.#message = '';
    }
    this.#extendMessage(this.#pieces.add(text));
    this.#midMessage = true;
    if (!partial) this.#write('');
    this.#capture.activity = plainLine(this.#message, LINE_CHARS);
    this.worked = true;
  }

  #noteEdits(files: string[]): void {
    for (const file of files) if (this.edited.size < MOST_EDITED && file.length <= PATH_CHARS) this.edited.add(file);
  }

  /** A file that the agent was not allowed to create would later look like one that it had deleted. */
  #forgetUnmade(files: string[]): void {
    for (const file of files) if (path.isAbsolute(file) && !existsSync(file)) this.edited.delete(file);
  }

  #remember(id: string, call: string): void {
    this.#calls.set(id, call);
    const [oldest = ''] = this.#calls.keys();
    if (this.#calls.size > MOST_OPEN_CALLS) this.#calls.delete(oldest);
  }

  #apply(event: AgentEvent): void {
    this.#hear?.(event);
    switch (event.kind) {
      case 'conversation':
        if (isConversationId(event.id)) this.conversation = event.id;
        break;
      case 'message':
        this.#say(event.text, event.partial ?? false);
        break;
      case 'final':
        this.error = undefined;
        this.#extendMessage(this.#pieces.end());
        if (cutAt(event.text, MESSAGE_CHARS) !== this.#message) this.#say(event.text, false);
        break;
      case 'tool':
        this.worked = true;
        if (this.#program.editTools.includes(event.name)) this.#noteEdits(filesIn(event.input));
        if (event.id) this.#remember(event.id, callLine(event.name, event.input));
        this.#show(`> ${callLine(event.name, event.input)}`);
        break;
      case 'edited':
        this.#noteEdits(event.files);
        break;
      case 'tool output':
        if (event.text.trim()) this.#write(`  ${plainLine(event.text, LINE_CHARS)}`);
        break;
      case 'notice':
        this.#show(`! ${plainLine(event.text)}`);
        break;
      case 'usage':
        if (!event.id || event.id !== this.#lastStep)
          this.#usage = event.step ? totalUsage(this.#usage, event.usage) : event.usage;
        this.#lastStep = event.id;
        break;
      case 'uncounted':
        this.#isUndercounted = true;
        break;
      case 'refused': {
        if (this.#program.editTools.includes(event.name)) this.#forgetUnmade(filesIn(event.input));
        const call = this.#calls.get(event.id ?? '') ?? callLine(event.name, event.input);
        if (this.refusals.has(call)) break;
        if (this.refusals.size < MOST_REFUSALS) this.refusals.add(call);
        this.#write(`✗ ${call}`);
        break;
      }
      case 'error': {
        const text = plainText(cutAt(event.text, ERROR_CHARS)).trim();
        this.error = { ...event, text, resetAt: event.resetAt ?? this.error?.resetAt ?? null };
        this.#show(`! ${text}`);
        break;
      }
    }
  }
}
