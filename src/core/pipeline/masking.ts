/** Keeps secrets inside a runner or a lander, by masking what its processes print and what it tells the board. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Launcher } from '../base/system/launch.ts';
import { type Mask, maskedStream } from '../base/text/mask.ts';
import { environmentMask, secretsAround } from '../board/callers-mask.ts';
import type { Environment } from '../store/workspace/environment.ts';
import type { RunnerClient } from './client.ts';
import type { Capture } from './output/capture.ts';

/**
 * The mask of a runner, a planner or a lander. An agent can read a `.env` file however deep it lies, and this mask is made
 * only once, so every folder of the checkout is searched. With a client, it also covers the board's other projects.
 */
export async function maskFor(env: Environment, cwd: string, client?: RunnerClient): Promise<Mask> {
  const checkouts = await client?.call('checkoutsOn', 'run', { host: os.hostname() });
  const mask = environmentMask(env);
  mask.learn(secretsAround(cwd, checkouts, Number.POSITIVE_INFINITY));
  return mask;
}

/** A task as the commits on its branch may name it. Its title can hold a secret that whoever wrote it did not know of. */
export const withMaskedTitle = <Titled extends { title: string }>(task: Titled, mask: Mask): Titled => ({
  ...task,
  title: mask.text(task.title),
});

/** Output is masked before anything reads it, because a secret that has been shortened can no longer be recognised. */
export const maskingOutput =
  (launch: Launcher, mask: Mask): Launcher =>
  async (options) => {
    const streams = { stdout: maskedStream(mask), stderr: maskedStream(mask) };
    const pass = (from: keyof typeof streams, text: string): void => void (text && options.onOutput(from, text));
    try {
      return await launch({ ...options, onOutput: (from, text) => pass(from, streams[from].add(text)) });
    } finally {
      pass('stdout', streams.stdout.end());
      pass('stderr', streams.stderr.end());
    }
  };

export const maskFileOf = (capture: Capture): string => capture.path.replace(/\.log$/, '.mask');

/**
 * An agent's own `t2a` must mask its reports, but may lack the runner's variables: Codex strips them. So it is given a
 * private file of fingerprints, which tell it no value. Returns the function that removes the file.
 */
export function shareFingerprints(mask: Mask, file: string): () => void {
  const { fingerprints } = mask;
  if (fingerprints.length > 0) {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, JSON.stringify(fingerprints), { mode: 0o600 });
  }
  return () => rmSync(file, { force: true });
}
