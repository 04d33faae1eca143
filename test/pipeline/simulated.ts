/** A real runner on a real board, in this process. Its agents are functions, and its clock jumps to whatever is due next. */

import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Mask } from '../../src/core/base/text/mask.ts';
import * as core from '../../src/core/index.ts';
import { Runner } from '../../src/core/pipeline/runner.ts';
import { testBoard } from '../support/board.ts';

function simulatedClock(board) {
  const sleepers = new Set<{ at: number; wake: () => void }>();
  const sleep = (ms: number, signal?: AbortSignal) =>
    new Promise<void>((resolve) => {
      const wake = () => {
        sleepers.delete(sleeper);
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const sleeper = { at: board.clock() + (signal?.aborted ? 0 : Math.max(0, ms)), wake };
      sleepers.add(sleeper);
      signal?.addEventListener('abort', wake);
    });
  /** Unless `isBusy` says that something waits for the world outside, all is asleep once the event loop has turned. */
  async function runUntil<Result>(work: Promise<Result>, isBusy = () => false) {
    let isOver = false;
    const end = () => {
      isOver = true;
    };
    work.then(end, end);
    const giveUpAt = board.clock() + 2 * core.DAY_MS;
    for (await setImmediate(); !isOver; await setImmediate()) {
      if (isBusy()) continue;
      const [next] = [...sleepers].sort((a, b) => a.at - b.at);
      if (!next || next.at > giveUpAt) throw new Error('The runner never ends.');
      board.advance(next.at - board.clock());
      next.wake();
    }
    return work;
  }
  return { now: board.clock, steady: board.clock, sleep, runUntil };
}

export function simulated(...titles: string[]) {
  const board = testBoard();
  const clock = simulatedClock(board);
  const ann = board.as('ann');
  const startedAt = board.clock();
  for (const title of titles) core.addTask(ann, { title });
  let changed = new AbortController();
  const noteChange = () => {
    changed.abort();
    changed = new AbortController();
  };

  /** A stand-in gets the task's `id`, its `program` and `args`, its own `session`, the `brief`, `print` and `sleep`, and returns its exit code. */
  const launcherFor =
    (agent, check) =>
    async ({ program, args, shell, env, stdin, onOutput, timeoutMs, stop }) => {
      const id = Number(env.T2A_TASK_ID);
      const session = {
        ...board.as(env.T2A_AGENT),
        claims: new Map([[id, env.T2A_CLAIM]]),
        inherited: { id, claim: env.T2A_CLAIM },
      };
      const over = new AbortController();
      const sleep = (ms: number) => clock.sleep(ms, over.signal).then(() => over.signal.throwIfAborted());
      const print = (text: string, stream = 'stdout') => onOutput(stream, `${text}\n`);
      const work = async () => ({
        how: (await (shell ? check : agent)({ id, program, args, session, brief: stdin, print, sleep })) ?? 0,
        timedOut: false,
      });
      const cutShort = clock.sleep(timeoutMs, AbortSignal.any([stop, over.signal]));
      return Promise.race([work(), cutShort.then(() => ({ how: 'SIGTERM', timedOut: !stop.aborted }))]).finally(() =>
        over.abort(),
      );
    };

  /** `flags.check` is a stand-in too. `trouble` may throw in place of a call, or after making it. */
  async function run({ check, ...flags }, agent, trouble = (_name, call) => call()) {
    const events = [];
    const launch = launcherFor(agent, check);
    let launched = 0;
    // opencode is asked for its settings before each start, and the PATH must lead to no real copy.
    writeFileSync(path.join(board.home, 'opencode'), '#!/bin/sh\necho {}\n', { mode: 0o755 });
    const client = {
      call: async (name, caller, input) => trouble(name, () => core.runnerCall(board.as(caller), name, input)),
      changed: (signal, timeoutMs) => clock.sleep(timeoutMs, AbortSignal.any([signal, changed.signal])),
      childEnv: {},
    };
    const context = {
      client: new core.PatientClient(client, () => {}),
      settings: core.settingsFrom({ command: ['agent'], check: check && 'the check', ...flags }, undefined),
      cwd: board.home,
      env: { PATH: board.home, HOME: board.home },
      language: 'en',
      outputFolder: path.join(board.home, 'runs'),
      t2aPath: 't2a',
      clock,
      mask: new Mask(),
      launch(options) {
        if (options.program.includes('opencode debug config')) return execSync(options.program, { env: options.env });
        launched++;
        return launch(options).finally(() => launched--);
      },
      emit: (event) => events.push({ ...event, at: board.clock() - startedAt }),
    };
    const runner = new Runner(context, stopper.signal);
    // Before and after a known host runs, its settings and records are read from the real disk.
    const isBusy = () => flags.with && runner.workers().filter(({ step }) => step === 'agent').length > launched;
    const error = await clock.runUntil(
      runner.run().catch((thrown) => thrown),
      isBusy,
    );
    const named = (name: string) => events.filter(({ event, notice }) => (event ?? notice) === name);
    return {
      error,
      events,
      named,
      names: events.flatMap(({ event }) => event ?? []),
      endings: named('ended').map(({ task, rule }) => `${task.id} ${rule}`),
    };
  }

  const stopper = new AbortController();
  return {
    ann,
    run,
    task: (id = 1) => core.showTask(ann, { id }),
    /** Has a person do something this long from now. */
    after: (ms: number, action: () => unknown) => void clock.sleep(ms).then(action).then(noteChange),
    stop: () => stopper.abort('SIGTERM'),
  };
}
