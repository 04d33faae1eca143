/** The far end of a link: runs one command for a caller on another machine, and never outlives the link. */
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { commitsToAskAbout, type RemoteRepository, VERSION } from '../../../core/index.ts';
import type { RemoteCaller } from '../context.ts';
import { redirectStdio } from '../stdio.ts';
import {
  greetingOf,
  type Inbound,
  lineOf,
  linesOf,
  MISSED_PULSES,
  type Outbound,
  PULSE_MS,
  type RemoteRequest,
  unpack,
} from './protocol.ts';
import { adoptRequest } from './request.ts';
import type { RunnerReply } from './runner-client.ts';
import { type RunnerServer, runnerServer } from './serve-runner.ts';

type Run = (argv: readonly string[], remoteCaller: RemoteCaller) => Promise<number>;

/** Exiting is safe: the core is synchronous, so no transaction is open, and an unfinished wait has claimed nothing. */
const hangUp = (): never => process.exit(1);

const send = (message: Inbound | RunnerReply): Promise<void> =>
  new Promise((resolve) => process.stdout.write(lineOf(message), () => resolve()));

/** Keeps the caller's repository only if it bears on the choice of project. `ask` learns which commits it has. */
async function withRepository(
  request: RemoteRequest,
  ask: (commits: string[]) => Promise<RemoteRepository | undefined>,
): Promise<RemoteRequest> {
  const { repository, origin, argv } = request;
  if (!repository) return request;
  // The near end puts --db first. The rest is not parsed here, so that the command reports any mistake in it.
  const db = argv[0]?.startsWith('--db=') ? argv[0].slice('--db='.length) : undefined;
  const commits = commitsToAskAbout({ env: process.env, cwd: process.cwd(), db, remoteCaller: origin }, repository);
  return { ...request, repository: commits && (commits.length > 0 ? await ask(commits) : repository) };
}

/**
 * Resolves to a command's request, and goes on filling `stdin`. A runner's requests are answered here instead.
 * The process exits when the pulses stop, since a link can drop without closing.
 */
function listen(stdin: PassThrough): Promise<RemoteRequest> {
  let missed = 0;
  let server: Promise<RunnerServer> | undefined;
  let onRepository: ((repository: RemoteRepository) => void) | undefined;
  const ask = (asksCommits: string[]): Promise<RemoteRepository> =>
    new Promise((resolve) => {
      onRepository = resolve;
      void send({ asksCommits });
    });
  // Missed pulses are counted rather than timed, so that a long transaction is not mistaken for silence.
  setInterval(() => ++missed > MISSED_PULSES && hangUp(), PULSE_MS);
  process.stdout.on('error', hangUp);
  return new Promise((resolve) => {
    const read = async (): Promise<void> => {
      for await (const line of linesOf(process.stdin)) {
        const message: Outbound = JSON.parse(line);
        missed = 0;
        if (message.visit) adoptRequest(message.visit, process.env);
        if (message.visit?.desk) server = withRepository(message.visit, ask).then(runnerServer);
        else if (message.visit) resolve(withRepository(message.visit, ask));
        if (message.repository) onRepository?.(message.repository);
        const { id = 0, request } = message;
        if (request) void server?.then((answer) => answer(id, request)).then(send);
        if (message.stdin === null) stdin.end();
        else if (message.stdin) stdin.write(Buffer.from(message.stdin, 'base64'));
      }
    };
    read().then(hangUp, hangUp);
  });
}

function redirect({ terminals }: RemoteRequest, stdin: PassThrough): void {
  let asked = false;
  const stdout = new Writable({
    decodeStrings: false,
    write: (text, _encoding, done) => void send({ stdout: String(text) }).then(() => done()),
  });
  redirectStdio({
    terminals,
    write: (name, text) => send({ [name]: text }),
    stdout: Object.assign(stdout, { columns: terminals.stdout }),
    // The caller's stdin is asked for only on first use, so that a command that does not need it leaves it unread.
    stdin: () => {
      if (!asked) void send({ wantsStdin: true });
      asked = true;
      return stdin;
    },
  });
}

/** The output file is written to a temporary folder and sent later, so that a slow link never holds the write lock. */
function spool(): { divert: (file: string) => string; deliver: () => Promise<void> } {
  const folder = mkdtempSync(path.join(os.tmpdir(), 't2a-out-'));
  const spooled = path.join(folder, 'file');
  let name: string | undefined;
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return {
    divert: (file) => {
      name = path.basename(file);
      return spooled;
    },
    deliver: async () => {
      if (name === undefined) return;
      await send({ file: name });
      for await (const chunk of createReadStream(spooled)) await send({ bytes: (chunk as Buffer).toString('base64') });
    },
  };
}

/** `packed` is the request of a full-screen command. It has a terminal of its own, so its streams are not relayed. */
export async function serve(packed: string | undefined, run: Run): Promise<number> {
  if (packed !== undefined) {
    const request = unpack(packed);
    adoptRequest(request, process.env);
    return run(request.argv, await withRepository(request, async () => request.repository));
  }
  const stdin = new PassThrough();
  const arrival = listen(stdin);
  process.stdout.write(`${greetingOf(VERSION)}\n`);
  const request = await arrival;
  redirect(request, stdin);
  const out = request.download ? spool() : undefined;
  const exit = await run(request.argv, { ...request, divertFile: out?.divert });
  if (exit === 0) await out?.deliver();
  await send({ exit });
  return process.exit(0);
}
