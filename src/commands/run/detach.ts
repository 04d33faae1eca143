/**
 * Both processes of `run --detach`. The command starts itself again in a new process session, and waits to hear whether
 * that runner started.
 */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  asT2aError,
  MINUTE_MS,
  messageOf,
  type RunEvent,
  type RunNotice,
  stateFolderOf,
  T2aError,
  type Task,
} from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import type { Reply } from '../shell/output/output.ts';
import { lineFor } from './renderer.ts';
import * as say from './wording.ts';

/** Tells the second process that it is the runner, and names its log. */
const LOG_VARIABLE = 'T2A_DETACHED_LOG';
const KEPT_LOGS = 20;
const LONGEST_LOG_BYTES = 2_000_000;
/** A runner touches its log every minute, so a log that is older than this belongs to none that is running. */
const IN_USE_MS = 60 * MINUTE_MS;

/** The one message that the runner sends. It has no `runner` if it has already ended. */
interface StartReport {
  events: (RunEvent | RunNotice)[];
  runner?: string;
  error?: Pick<T2aError, 'code' | 'wording' | 'details'>;
}

/** Makes an empty log that only the user can read, and removes the oldest ones. */
function openLog(): { log: string; descriptor: number } {
  const folder = path.join(stateFolderOf(process.env), 'runners');
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const logs = fs.readdirSync(folder).filter((name) => name.endsWith('.log'));
    for (const name of logs.sort().slice(0, 1 - KEPT_LOGS)) {
      const file = path.join(folder, name);
      if (Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > IN_USE_MS)
        fs.rmSync(file, { force: true });
    }
    const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
    const log = path.join(folder, `${time}-${randomBytes(2).toString('hex')}.log`);
    return { log, descriptor: fs.openSync(log, 'ax', 0o600) };
  } catch (error) {
    throw new T2aError('STORAGE', say.noLog(folder, messageOf(error)));
  }
}

/** The log is for a person, whatever form the answer of this command takes. */
function withoutJson(args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.filter((arg, index) => arg !== '--json' || index > end);
}

/** Resolves once the runner is at work, and throws whatever kept it from starting. */
export async function startDetached({ invocation, output }: Context): Promise<Reply> {
  const { log, descriptor } = openLog();
  const bin = path.join(invocation.installFolder, 'bin', 't2a');
  const child = spawn(process.execPath, [bin, ...withoutJson(process.argv.slice(2))], {
    env: { ...process.env, [LOG_VARIABLE]: log },
    stdio: ['ignore', descriptor, descriptor, 'ipc'],
    detached: true,
    windowsHide: true,
  });
  fs.closeSync(descriptor);
  // Ctrl-C before the runner is up means that it is not wanted.
  const cancel = (): void => void child.kill('SIGINT');
  process.on('SIGINT', cancel);
  const { events, runner, error } = await new Promise<StartReport>((resolve, reject) => {
    child.once('message', resolve).on('error', reject);
    child.once('close', () => reject(new T2aError('RUN_FAILED', say.diedAtStart(log))));
  }).finally(() => process.off('SIGINT', cancel));
  child.unref();

  const screen = await output.screen();
  if (!output.json) for (const event of events) await output.write(`${lineFor(event, screen)}\n`);
  // If the runner has already ended, its log would only repeat what the caller is told here.
  if (!runner) fs.rmSync(log, { force: true });
  if (error) throw new T2aError(error.code, error.wording, error.details);
  const data = { events: events.filter((event) => 'event' in event) };
  if (!runner)
    return {
      data: { runner: null, pid: null, log: null, ...data },
      text: ({ translate }) => translate(say.ENDED_AT_ONCE),
      hint: say.WAIT_FOR_TASKS,
    };
  return {
    data: { runner, pid: child.pid, log, ...data },
    text: ({ translate }) => translate(say.detached(log)),
    hint: say.AFTER_DETACHING,
  };
}

/**
 * The event as the log has it. A purge cannot reach the log, which may be on another machine, so it gets no task's title,
 * and nothing that an agent or a check said about a task. The board has all of that.
 */
export function withoutTaskText(event: RunEvent | RunNotice): RunEvent | RunNotice {
  if ('notice' in event) return event;
  const untitled = (task: Task): Task => ({ ...task, title: '' });
  if ('rule' in event) return { ...event, task: untitled(event.task), reason: event.reason && event.rule };
  if ('task' in event) return { ...event, task: untitled(event.task) };
  if ('title' in event) return { ...event, title: '', ...('detail' in event && { detail: '…' }) };
  if (event.event === 'flake') return { ...event, cause: '…' };
  return 'requests' in event ? { ...event, requests: event.requests?.map(untitled) ?? [] } : event;
}

/** The side of `run --detach` that lives in the runner's process, whose stdout and stderr are the log. */
export class Detached {
  readonly log: string;
  /** Undefined once the report has been sent. */
  #events: StartReport['events'] | undefined = [];

  /** Undefined in the process that the user started. The variable is removed so that no agent inherits it. */
  static here(): Detached | undefined {
    const log = process.env[LOG_VARIABLE];
    delete process.env[LOG_VARIABLE];
    return log && process.send ? new Detached(log) : undefined;
  }

  private constructor(log: string) {
    this.log = log;
    setInterval(() => this.#tendLog(), MINUTE_MS).unref();
  }

  note(event: RunEvent | RunNotice): void {
    this.#events?.push(event);
    this.#tendLog();
  }

  reportUp(runner: string): void {
    this.#report({ runner });
  }

  reportEnd(failure?: unknown): void {
    if (failure === undefined) this.#report({});
    else {
      const { code, wording, details } = asT2aError(failure);
      this.#report({ error: { code, wording, details } });
    }
  }

  /** The terminal may have been closed already, and the runner carries on all the same. */
  #report(outcome: Omit<StartReport, 'events'>): void {
    if (!this.#events) return;
    process.send?.({ ...outcome, events: this.#events }, () => process.connected && process.disconnect?.());
    this.#events = undefined;
  }

  /** Marks the log as in use, and drops its older half once it is too long. */
  #tendLog(): void {
    try {
      fs.utimesSync(this.log, new Date(), new Date());
      if (fs.statSync(this.log).size <= LONGEST_LOG_BYTES) return;
      const newer = fs.readFileSync(this.log).subarray(-LONGEST_LOG_BYTES / 2);
      fs.writeFileSync(this.log, newer.subarray(newer.indexOf('\n') + 1));
    } catch {
      // A log that has been deleted, or a full disk, is no reason to stop the work.
    }
  }
}
