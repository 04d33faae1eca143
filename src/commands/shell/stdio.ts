/**
 * The standard streams. Touching `process.stdout` loads Node's stream and network modules, so a pipe or a file is
 * written through its descriptor, and a stream is set up only for a terminal or a non-blocking descriptor that is full.
 */
import { fstatSync, writeSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { decodeText, inputWording, isPlainUtf8, LIMITS, loadImporter, systemCode, T2aError } from '../../core/index.ts';
import type { Output } from './output/output.ts';
import * as say from './wording.ts';

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };
export type OutputName = 'stdout' | 'stderr';

/** The streams of a caller on another machine. */
export interface Redirection {
  /** The width of each that is a terminal. */
  terminals: Partial<Record<keyof typeof DESCRIPTORS, number>>;
  write: (name: OutputName, text: string) => Promise<void>;
  stdin: () => Readable;
  stdout: Writable;
}

let redirection: Redirection | undefined;

export function redirectStdio(to: Redirection): void {
  redirection = to;
}

/** The streams for the board and the MCP server. A redirected stream is never a terminal, and acts like a pipe. */
export const stdinStream = (): NodeJS.ReadStream => (redirection?.stdin() ?? process.stdin) as NodeJS.ReadStream;
export const stdoutStream = (): NodeJS.WriteStream => (redirection?.stdout ?? process.stdout) as NodeJS.WriteStream;

export function terminalWidth(name: OutputName): number | undefined {
  if (redirection) return redirection.terminals[name];
  return isTerminal(name) ? process[name].columns || 80 : undefined;
}

export function isTerminal(name: keyof typeof DESCRIPTORS): boolean {
  if (redirection) return redirection.terminals[name] !== undefined;
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && Boolean(process[name].isTTY);
}

/** Once a stream may have buffered some bytes, all later ones must go through it too, or they would overtake those. */
const streaming = new Set<OutputName>();

/** Resolves once the text has been handed on, so that a slow reader holds the writer back. */
export async function writeTo(name: OutputName, text: string): Promise<void> {
  if (redirection) return redirection.write(name, text);
  let bytes = Buffer.from(text);
  if (!streaming.has(name)) {
    try {
      while (bytes.length > 0 && !isTerminal(name)) bytes = bytes.subarray(writeSync(DESCRIPTORS[name], bytes));
    } catch (error) {
      if (systemCode(error) !== 'EAGAIN') throw error;
    }
    if (bytes.length === 0) return;
    streaming.add(name);
    // The callback below gets the error; with no listener it would be thrown as well.
    process[name].on('error', () => {});
  }
  await new Promise<void>((resolve, reject) =>
    process[name].write(bytes, (error) => (error ? reject(error) : resolve())),
  );
}

/** Reads stdin to its end, however slow the writer, and stops as soon as there is too much. */
export async function readBytes(limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdinStream()) {
    size += chunk.length;
    if (size > limit) throw new T2aError('TOO_LARGE', inputWording.tooBig('input', limit), { limit });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Any encoding but UTF-8 is a guess, so it is named on stderr. */
export async function readText(output: Output, limit: number = LIMITS.textBytes): Promise<string> {
  const bytes = await readBytes(limit);
  if (isPlainUtf8(bytes)) return decodeText(bytes);
  const { text, encoding } = (await loadImporter()).decodeAny(bytes);
  if (encoding !== 'utf-8') await output.write(`${say.stdinReadAs(encoding)[output.language]}\n`, 'stderr');
  return text;
}
