/** The flags of `run`, judged before anything is claimed. */
import { randomInt } from 'node:crypto';
import path from 'node:path';
import { cutAt, DAY_MS, parseDuration, parseLease, parseWhole, plainLine, T2aError } from '../../core/index.ts';
import * as say from './wording.ts';

const MOST_WORKERS = 256;
/** Node's timers overflow a little beyond this. */
const LONGEST_MS = 24 * DAY_MS;

export interface Flags {
  command: string[];
  workers: string;
  label: string[] | undefined;
  lease: string;
  timeout: string;
  max: string;
  backoff: string;
  check: string | undefined;
  trustExit: boolean;
  submit: boolean;
  watch: boolean;
  once: boolean;
}

export interface Settings extends Omit<Flags, 'workers' | 'timeout' | 'max' | 'backoff'> {
  workers: string[];
  leaseMs: number | null;
  timeoutMs: number;
  backoffMs: number;
  max: number;
}

/** Host names and process ids repeat among containers, so a runner is told apart by 41 random bits. */
function workerNames(stem: string, count: number): string[] {
  const runner = randomInt(36 ** 8)
    .toString(36)
    .padStart(8, '0');
  return Array.from({ length: count }, (_, index) => `${cutAt(plainLine(stem), 40)}-${runner}-${index + 1}`);
}

function duration(value: string, field: string, leastMs: number): number {
  const ms = parseDuration(value, field);
  if (ms < leastMs || ms > LONGEST_MS) throw new T2aError('USAGE', say.outOfRange(`--${field}`, `${leastMs}ms`, '24d'));
  return ms;
}

export function settingsFrom(flags: Flags, agent: string | undefined): Settings {
  const { command, label, lease, check, trustExit, submit, watch, once } = flags;
  const [program] = command;
  if (!program) throw new T2aError('USAGE', say.NO_COMMAND);
  // An empty line is usually an unset shell variable, and would pass every task.
  if (check?.trim() === '') throw new T2aError('USAGE', say.EMPTY_CHECK);
  const count = parseWhole(flags.workers, 'workers', 1);
  if (count > MOST_WORKERS) throw new T2aError('USAGE', say.outOfRange('--workers', '1', String(MOST_WORKERS)));
  return {
    ...{ command, label, lease, check, trustExit, submit, watch, once },
    workers: workerNames(agent || path.parse(program).name, once ? 1 : count),
    leaseMs: parseLease(lease),
    timeoutMs: duration(flags.timeout, 'timeout', 1),
    backoffMs: duration(flags.backoff, 'backoff', 0),
    max: parseWhole(flags.max, 'max', 1),
  };
}
