/**
 * Which lines of a task's log tell the next claimer what to do: why work was sent back, and the answers to questions.
 */

import type { LogKind, LogLine } from '../../base/model.ts';
import { isMessage } from './messages.ts';
import { logDetail } from './wording.ts';

const INSTRUCTING: readonly LogKind[] = ['reject', 'unblock', 'revert'];

export const isInstruction = ({ kind }: { kind?: unknown }): boolean => INSTRUCTING.includes(kind as LogKind);

/** Every message, and the latest instruction of each kind. A shortened log keeps these, however old they are. */
export function latestInstructions(log: readonly LogLine[]): LogLine[] {
  return [...log.filter(isMessage), ...INSTRUCTING.flatMap((kind) => log.findLast((line) => line.kind === kind) ?? [])];
}

/**
 * The latest reason for sending the work back, and the task's questions and answers. The questions are left out until
 * at least one has been answered.
 */
export function instructionsIn(log: readonly LogLine[]): { sentBack: string; answered: LogLine[] } {
  const written = log.filter((line) => logDetail(line));
  const rejection = written.findLast(({ kind }) => kind === 'reject' || kind === 'revert');
  const exchange = written.filter(({ kind }) => kind === 'block' || kind === 'unblock');
  return { sentBack: rejection ? logDetail(rejection) : '', answered: exchange.some(isInstruction) ? exchange : [] };
}
