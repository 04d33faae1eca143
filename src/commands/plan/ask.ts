import { createInterface } from 'node:readline';
import type { Phrase } from '../../core/index.ts';
import type { Output } from '../shell/output/output.ts';

/** Resolves to the trimmed answer, or to undefined after Ctrl-C, Ctrl-D or the signal. */
export async function ask(output: Output, question: Phrase, signal?: AbortSignal): Promise<string | undefined> {
  const { paint, translate } = await output.screen();
  const [first = '', ...rest] = translate(question).split('\n');
  await output.write(`\n${[paint.bold(first), ...rest.map((line) => paint.dim(line))].join('\n')}\n`);
  const terminal = createInterface({ input: process.stdin, output: process.stdout, ...(signal && { signal }) });
  const answer = await new Promise<string | undefined>((resolve) => {
    terminal.once('close', () => resolve(undefined)).question(paint.cyan('> '), resolve);
  });
  terminal.close();
  await output.write('\n');
  return answer?.trim();
}
