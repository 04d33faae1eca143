/** The user's end of an ssh link. It sends nothing until the far end greets it, so an earlier failure ran no command. */
import type { Readable } from 'node:stream';
import { type Environment, T2aError } from '../../../core/index.ts';
import { GREETING, greetingOf, lineOf, linesOf, PROTOCOL, PULSE_MS, type RemoteRequest } from './protocol.ts';
import { Ssh, type SshOptions } from './ssh.ts';
import * as say from './wording.ts';

export class Link {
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
      if (line.startsWith('{"')) return JSON.parse(line);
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
