/** The error that a failed command or check leaves on its task. */
import { causeOf, type Exit, type Phrase } from '../../core/index.ts';
import type { RunContext } from '../../core/pipeline/context.ts';
import * as say from './wording.ts';

interface Failure {
  exit: Exit;
  output: string;
  /** Unset, it is looked for in the output. */
  cause?: string;
}

/** The first line gives the cause, and is all that a card shows. */
export function errorOf(
  { settings, language }: RunContext,
  what: (how: Phrase, cause: string) => Phrase,
  { exit, output, cause: known }: Failure,
  more = '',
): string {
  const cause = exit.timedOut ? '' : (known ?? causeOf(output));
  const summary = what(exit.timedOut ? say.timedOut(settings.timeoutMs) : say.exited(exit.how), cause)[language];
  return [summary, more, output === cause ? '' : output].filter(Boolean).join('\n');
}
