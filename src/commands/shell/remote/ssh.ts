/** Starts the user's own OpenSSH, and explains its failures. */
import { type ChildProcess, spawn } from 'node:child_process';
import {
  type Environment,
  pause,
  plainLine,
  systemCode,
  T2aError,
  variable,
  withoutTags,
} from '../../../core/index.ts';
import { isTerminal } from '../stdio.ts';
import { SERVE_FLAG } from './protocol.ts';
import { sharingSettings } from './sharing.ts';
import * as say from './wording.ts';

const KEPT_STDERR = 2000;
const STDERR_WAIT_MS = 200;

export const SSH_FAILED = 255;
/** What every shell exits with when it cannot find, or cannot start, a program. */
export const NOT_STARTED = [126, 127];

function checkHost(host: string): void {
  if (!/^[\p{L}\d_[:][\p{L}\d_.@:%/[\]+-]*$/u.test(host) || host.includes('@-'))
    throw new T2aError('USAGE', say.badHost(host));
}

export interface SshOptions {
  /** The packed request of a command that takes over the terminal. Other commands send their request over the link. */
  fullScreen?: string;
  /** Runs ssh in its own process group, so that the link survives Ctrl-C. */
  detached?: boolean;
}

function sshArguments(
  host: string,
  env: Environment,
  sharing: string[],
  { fullScreen, detached }: SshOptions,
): string[] {
  const settings = [
    ...sharing,
    // With nobody to answer, a question about a password or a host key would hang for ever.
    ...(detached || !isTerminal('stderr') ? ['BatchMode=yes'] : []),
    'ConnectTimeout=15',
    'ServerAliveInterval=10',
    'ClearAllForwardings=yes',
    'RemoteCommand=none',
    'EscapeChar=none',
  ];
  const command = [variable(env, 'REMOTE_COMMAND')?.value ?? 't2a', SERVE_FLAG, ...(fullScreen ? [fullScreen] : [])];
  return [fullScreen ? '-t' : '-T', ...settings.flatMap((setting) => ['-o', setting]), '--', host, command.join(' ')];
}

export class Ssh {
  readonly child: ChildProcess;
  /** Null when ssh was killed or never started. */
  readonly exited: Promise<number | null>;
  readonly #host: string;
  #stderr = '';
  #startFault: T2aError | undefined;

  static async start(host: string, env: Environment, options: SshOptions = {}): Promise<Ssh> {
    checkHost(host);
    const program = variable(env, 'SSH')?.value ?? 'ssh';
    const args = sshArguments(host, env, await sharingSettings(program, host, env), options);
    return new Ssh(host, program, args, env, options);
  }

  private constructor(host: string, program: string, args: string[], env: Environment, options: SshOptions) {
    const shared = options.fullScreen ? 'inherit' : 'pipe';
    this.#host = host;
    this.child = spawn(program, args, {
      // This ssh may leave behind the connection that other workers share, which must not end with this worker's run.
      env: withoutTags(env),
      stdio: [shared, shared, 'pipe'],
      detached: options.detached ?? false,
      windowsHide: !options.fullScreen,
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR);
    });
    // A failed write is noticed where the replies end.
    this.child.stdin?.on('error', () => {});
    this.exited = new Promise((resolve) => {
      this.child.on('exit', resolve).on('error', (error) => {
        this.#startFault = new T2aError('REMOTE', say.noSsh(program, systemCode(error)), this.#details(false));
        resolve(null);
      });
    });
  }

  /** Why the link ended early. `sent` says whether the far end had been given anything to do. */
  async failure(sent: boolean): Promise<T2aError> {
    this.child.stdin?.end();
    const exit = await this.exited;
    await this.#waitForStderr();
    const said = plainLine(this.#stderr.trim().split(/\r?\n/).slice(-3).join(' '));
    const explain = sent ? say.dropped : NOT_STARTED.includes(exit ?? 0) ? say.notInstalled : say.unreachable;
    return this.#startFault ?? new T2aError('REMOTE', explain(this.#host, said), this.#details(sent));
  }

  close(): void {
    for (const stream of this.child.stdio) stream?.destroy();
    this.child.kill();
  }

  /** The shared connection may inherit stderr and outlive this ssh, so its end is not waited for long. */
  async #waitForStderr(): Promise<void> {
    const ended = new AbortController();
    this.child.stderr?.once('close', () => ended.abort());
    if (!this.child.stderr?.closed) await pause(STDERR_WAIT_MS, ended.signal);
  }

  #details(sent: boolean): { host: string; may_have_run: boolean } {
    return { host: this.#host, may_have_run: sent };
  }
}
