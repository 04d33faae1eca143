import { decodeText, inputWording, LIMITS, T2aError } from '../core/index.ts';

/** Reads to the end, however slow the writer, and stops as soon as there is too much. */
export async function readBytes(stdin: NodeJS.ReadableStream, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > limit) throw new T2aError('TOO_LARGE', inputWording.tooBig('input', limit), { limit });
    chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks);
}

export async function readText(stdin: NodeJS.ReadableStream, limit: number = LIMITS.textBytes): Promise<string> {
  return decodeText(await readBytes(stdin, limit));
}
