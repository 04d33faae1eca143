/** Runs a command on the machine that holds the board. */
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import {
  callersMask,
  loadImporter,
  personName,
  refuseUnsavedFolder,
  saveOutputFile,
  T2aError,
} from '../../../core/index.ts';
import type { Entry } from '../../registry.ts';
import type { Context } from '../context.ts';
import type { Output } from '../output/output.ts';
import { hasFlag } from '../router.ts';
import { isTerminal } from '../stdio.ts';
import { planTransfer, type Transfer } from './files.ts';
import { Link } from './link.ts';
import { maskedInput } from './masked-input.ts';
import { type Inbound, pack, type RemoteRequest } from './protocol.ts';
import { buildRequest } from './request.ts';
import { NOT_STARTED, SSH_FAILED, Ssh } from './ssh.ts';
import * as say from './wording.ts';

/** A board that loses its link cannot reset the terminal. This turns off its mouse, paste and screen modes. */
const RESTORE_TERMINAL = '\x1b[?1006l\x1b[?1002l\x1b[?2004l\x1b[?2026l\x1b[?1049l\x1b[?7h\x1b[?25h\x1b[0m';

const MESSAGE_BYTES = 64 * 1024;

/** The commands whose words may end up on the board. A search is not one, since it must find a secret that is there. */
const STORES_WORDS = /^(task (?!search|list)|project (add|set)$|pause$)/;

/**
 * On a terminal, t2a's output cannot be told from that of the login scripts. So a link with no terminal first checks
 * that t2a is installed there, and answers its question about the repository.
 */
async function introduce(host: string, request: RemoteRequest): Promise<RemoteRequest['repository']> {
  const link = await Link.open(host, process.env, request);
  try {
    for (;;) if ((await link.receive<Inbound>()).exit !== undefined) return link.repository;
  } finally {
    link.close();
  }
}

async function takeOverTerminal(host: string, request: RemoteRequest, output: Output): Promise<number> {
  const ssh = await Ssh.start(host, process.env, { fullScreen: pack(request) });
  const stop = (): void => void ssh.child.kill();
  process.on('SIGTERM', stop);
  try {
    const exit = await ssh.exited;
    if (exit !== null && exit !== SSH_FAILED && !NOT_STARTED.includes(exit)) return exit;
    await output.write(RESTORE_TERMINAL);
    throw await ssh.failure(true);
  } finally {
    process.off('SIGTERM', stop);
    ssh.close();
  }
}

/** The end of the input is a message of its own, so a dropped link never passes for a complete input. */
async function sendStdin(link: Link, input: AsyncIterable<Buffer>): Promise<void> {
  for await (const chunk of input) {
    for (let at = 0; at < chunk.length; at += MESSAGE_BYTES)
      await link.send({ stdin: chunk.toString('base64', at, at + MESSAGE_BYTES) });
  }
  await link.send({ stdin: null });
}

/** With `buffered`, stdout is written only once the command has ended, so a dropped link prints no partial answer. */
async function relay(
  link: Link,
  transfer: Transfer,
  output: Output,
  buffered: boolean,
  masked: (input: Readable) => AsyncIterable<Buffer>,
): Promise<number> {
  const stdout: string[] = [];
  const bytes: Buffer[] = [];
  let file: string | undefined;
  let input: Readable | undefined;
  let inputFault: unknown;
  try {
    while (!output.closed) {
      const message = await link.receive<Inbound>();
      if (message.stdout !== undefined && buffered) stdout.push(message.stdout);
      else if (message.stdout !== undefined) await output.write(message.stdout);
      if (message.stderr !== undefined) await output.write(message.stderr, 'stderr');
      if (message.wantsStdin) {
        input = transfer.source ? createReadStream(transfer.source) : process.stdin;
        sendStdin(link, masked(input)).catch((error) => {
          inputFault = error;
          link.close();
        });
      }
      if (message.file !== undefined) file = transfer.destination?.(message.file);
      if (message.bytes !== undefined) bytes.push(Buffer.from(message.bytes, 'base64'));
      if (message.exit === undefined) continue;
      if (file) saveOutputFile(file, bytes);
      for (const text of stdout) await output.write(text);
      return message.exit;
    }
    return 0;
  } catch (error) {
    throw inputFault ?? error;
  } finally {
    input?.destroy();
    link.close();
  }
}

/**
 * Resolves to the command's exit code. Its input is masked here, because the other machine does not know this one's
 * secrets.
 */
export async function forward(host: string, entry: Entry, given: string[], context: Context): Promise<number> {
  const { invocation, output } = context;
  const use = entry.remote ?? {};
  if (use.runs === 'nowhere') throw new T2aError('USAGE', say.refused(entry.path, host));
  if (use.handsIn) await refuseUnsavedFolder(invocation.workspace, host);
  const mask = callersMask(invocation.workspace.env, invocation.workspace.cwd);
  const words = STORES_WORDS.test(entry.path) ? mask().data(given) : given;
  const transfer = await planTransfer(entry, words, invocation.workspace, host);
  const user =
    use.caller === 'person' && !hasFlag(given, '--user') ? [`--user=${personName(invocation.workspace)}`] : [];
  const args = [...(output.json ? ['--json'] : []), ...entry.path.split(' '), ...user, ...transfer.args];
  const request = { ...buildRequest(invocation, use, args), download: Boolean(transfer.destination) };
  if (use.fullScreen && !output.json && !hasFlag(given, '--once') && isTerminal('stdin') && isTerminal('stdout')) {
    const repository = await introduce(host, buildRequest(invocation, use, ['--version']));
    return takeOverTerminal(host, { ...request, repository }, output);
  }
  const streams = use.caller === 'window' || hasFlag(given, '--follow');
  const buffered = request.download || (output.json && !streams);
  // A t2a export is imported as it is, so that it makes an exact copy.
  const isExport = entry.path === 'import' ? (await loadImporter()).startsLikeExport : undefined;
  const link = await Link.open(host, process.env, request);
  return relay(link, transfer, output, buffered, (input) => maskedInput(input, mask, isExport));
}
