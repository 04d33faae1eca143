/** What the runner needs to know about a host: an agent program that `--with` can start. */
import type { Environment, Usage, Wording } from '../../index.ts';

/** What one start of a host is to be given. The brief goes to its stdin. */
export interface HostRequest {
  /** t2a's MCP server, as this worker on the runner's board. */
  server: { command: string; args: string[]; env: Record<string, string> };
  /** Unset for a remote board. */
  databaseFolder: string | undefined;
  /** The `--check` line, and each command in it. */
  checks: string[];
  /** The conversation to carry on. */
  resume: string | undefined;
  /** What the user typed after `--`. */
  extra: string[];
  env: Environment;
}

export interface HostError {
  kind: 'error';
  text: string;
  /** The HTTP status of the model's answer. */
  status?: number | null;
  resetAt?: number | null;
}

export type HostEvent =
  | { kind: 'conversation'; id: string }
  /** What the agent said. A `partial` message goes on from the one before it. */
  | { kind: 'message'; text: string; partial?: boolean }
  | { kind: 'final'; text: string }
  | { kind: 'tool'; name: string; input: unknown }
  | { kind: 'tool output'; text: string }
  /** What the host said for itself, such as that it is retrying. */
  | { kind: 'notice'; text: string }
  /** With `step`, it adds to the usage so far. Otherwise it replaces it. */
  | { kind: 'usage'; usage: Usage; step?: boolean }
  | { kind: 'refused'; name: string; input: unknown }
  | HostError;

export type Fields = Record<string, unknown>;

export interface Host {
  title: string;
  npmPackage: string;
  commandLine(request: HostRequest): { args: string[]; env?: Record<string, string> };
  /** Undefined for a line of an unknown kind. */
  read(line: Fields): HostEvent[] | undefined;
  /** The figures that count the whole conversation, earlier runs included. */
  runningTotals: (keyof Usage)[];
  /** It counts tokens, but never says what they cost. */
  noCost?: true;
  /** How a person lets it use a tool that it refused. */
  howToAllow: string;
  /** The step that a person must take, if that is why it would not start. */
  missingStep?(exit: number | string, stderr: string): Wording | undefined;
  /** The HTTP statuses that its exit codes stand for. */
  exitStatuses?: Record<string, number>;
}

/** The whole of `t2a` is not allowed, because `t2a run` can start any program. */
export const T2A_COMMANDS = ['t2a task', 't2a brief', 't2a status'];
