/**
 * The standard streams. Touching `process.stdout` loads Node's stream and network modules, so a pipe or a file is
 * written through its descriptor, and a stream is set up only for a terminal or a descriptor that will not wait.
 */
import { fstatSync, writeSync } from 'node:fs';
import { decodeText, inputWording, LIMITS, systemCode, T2aError } from '../core/index.ts';

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };
export type OutputName = 'stdout' | 'stderr';

export function isTerminal(name: keyof typeof DESCRIPTORS): boolean {
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && Boolean(process[name].isTTY);
}

/** Once a stream may be holding bytes back, everything after them must go through it too. */
const streaming = new Set<OutputName>();

/** Resolves once the text has been handed on, so that a slow reader holds the writer back. */
export async function writeTo(name: OutputName, text: string): Promise<void> {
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
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > limit) throw new T2aError('TOO_LARGE', inputWording.tooBig('input', limit), { limit });
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readText(limit: number = LIMITS.textBytes): Promise<string> {
  return decodeText(await readBytes(limit));
}
