/**
 * The user's end of an ssh link. It sends nothing until the far end greets it, so an earlier failure ran no command.
 */
import type { Readable } from 'node:stream';
import { type Environment, type RemoteRepository, T2aError, withCommits } from '../../../core/index.ts';
import {
  GREETING,
  greetingOf,
  type Inbound,
  lineOf,
  linesOf,
  PROTOCOL,
  PULSE_MS,
  type RemoteRequest,
} from './protocol.ts';
import { Ssh, type SshOptions } from './ssh.ts';
import * as say from './wording.ts';

export class Link {
  /** The caller's repository, with all that the far end has asked about it. */
  repository: RemoteRepository | undefined;
  readonly #ssh: Ssh;
  readonly #lines: AsyncGenerator<string>;
  #pulse: NodeJS.Timeout | undefined;

  private constructor(ssh: Ssh) {
    this.#ssh = ssh;
    this.#lines = linesOf(ssh.child.stdout as Readable);
  }

  static async open(host: string, env: Environment, request: RemoteRequest, options?: SshOptions): Promise<Link> {
    const link = new Link(await Ssh.start(host, env, options));
    try {
      await link.#greeting(host, request);
    } catch (error) {
      link.close();
      throw error;
    }
    link.repository = request.repository;
    void link.send({ visit: request });
    link.#pulse = setInterval(() => void link.send({}), PULSE_MS).unref();
    return link;
  }

  /** Resolves once ssh has taken the message, so that a slow link holds the sender back. */
  send(message: object): Promise<void> {
    return new Promise((resolve) => this.#ssh.child.stdin?.write(lineOf(message), () => resolve()));
  }

  /** Throws `REMOTE` when the link has dropped. */
  async receive<Message>(): Promise<Message> {
    for (;;) {
      const line = await this.#line();
      if (line === undefined) throw await this.#ssh.failure(true);
      // A login script's background job may print at any time.
      if (!line.startsWith('{"')) continue;
      const message: Message & Pick<Inbound, 'asksCommits'> = JSON.parse(line);
      if (!message.asksCommits || !this.repository) return message;
      this.repository = withCommits(this.repository, message.asksCommits);
      void this.send({ repository: this.repository });
    }
  }

  close(): void {
    clearInterval(this.#pulse);
    this.#ssh.close();
  }

  async #line(): Promise<string | undefined> {
    return (await this.#lines.next().catch(() => undefined))?.value;
  }

  async #greeting(host: string, { release }: RemoteRequest): Promise<void> {
    let line = await this.#line();
    while (line !== undefined && !line.includes(GREETING)) line = await this.#line();
    if (line === undefined) throw await this.#ssh.failure(false);
    if (!line.endsWith(release ? greetingOf(release) : GREETING + PROTOCOL))
      throw new T2aError('REMOTE', say.otherVersion(host), { host, may_have_run: false });
  }
}
