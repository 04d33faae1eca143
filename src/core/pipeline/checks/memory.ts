/**
 * What t2a remembers of the check in a repository. It is kept in the user's own state folder, and not on the board,
 * because t2a runs no line that somebody else could have written.
 */

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { MINUTE_MS } from '../../base/model.ts';
import { leadsInside } from '../../base/system/paths.ts';
import type { Flake } from '../../board/runs/flakes.ts';
import { findCheckout, usersFolder } from '../../store/workspace/checkout.ts';
import { readSettings, writeSettings } from '../../store/workspace/settings-file.ts';
import type { Workspace } from '../../store/workspace/workspace.ts';
import type { Ask } from '../client.ts';
import type { LandingEvent } from '../events.ts';
import { type Repository, stateFolderFor } from '../worktrees/repository.ts';

export interface CheckLines {
  check: string | undefined;
  /** Undefined takes the setup from the project's files, and "" means none. */
  setup: string | undefined;
  teardown: string | undefined;
}

const LEAST_LIMIT_MS = 5 * MINUTE_MS;
const TIMES_THE_SLOWEST_PASS = 5;

const linesFileOf = ({ stateFolder }: Pick<Repository, 'stateFolder'>): string => path.join(stateFolder, 'check.json');
const timesFileOf = ({ stateFolder }: Repository): string => path.join(stateFolder, 'check-times.json');

/** `--check true` is the way to go without a check once, so it is not remembered. */
export function rememberCheck(repository: Repository, { check, setup, teardown }: CheckLines): void {
  if (check === undefined || check.trim() === 'true' || leadsInside(repository.root, repository.stateFolder)) return;
  writeSettings(linesFileOf(repository), { check, setup, teardown, subfolder: repository.subfolder });
}

/** The check that this user last gave here, with the lines and the folder that went with it. */
export function rememberedCheck(
  repository: Pick<Repository, 'stateFolder'>,
): (CheckLines & { check: string; subfolder: string }) | undefined {
  const { check, setup, teardown, subfolder } = readSettings(linesFileOf(repository)) ?? {};
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  return typeof check === 'string'
    ? { check, setup: text(setup), teardown: text(teardown), subfolder: text(subfolder) ?? '' }
    : undefined;
}

/** The check that a lander would remember in this folder. It starts no git, so the board can ask between two keys. */
export function checkRememberedIn({ cwd, env }: Pick<Workspace, 'cwd' | 'env'>): string | undefined {
  const gitFolder = findCheckout(usersFolder(cwd))?.gitFolder;
  return gitFolder && rememberedCheck({ stateFolder: stateFolderFor(realpathSync(gitFolder), env) })?.check;
}

function slowestPassOf(repository: Repository, check: string): number | undefined {
  const times = readSettings(timesFileOf(repository));
  return times?.check === check && typeof times.slowest_ms === 'number' ? times.slowest_ms : undefined;
}

/** A check that runs for much longer than it has ever needed is hanging. `timeoutMs` is the user's own limit. */
export function limitForCheck(repository: Repository, check: string, timeoutMs: number): number {
  const slowest = slowestPassOf(repository, check) ?? Number.POSITIVE_INFINITY;
  return Math.min(timeoutMs, Math.max(LEAST_LIMIT_MS, TIMES_THE_SLOWEST_PASS * slowest));
}

/** Notes that the check can need this long. */
export function noteCheckTime(repository: Repository, check: string, ms: number): void {
  if (ms > (slowestPassOf(repository, check) ?? -1)) writeSettings(timesFileOf(repository), { check, slowest_ms: ms });
}

/** Notes on the board that a check failed and then passed. Only reports read that, so a failure to write it stops nothing. */
export async function reportFlake(
  { ask, emit }: { ask: Ask; emit: (event: LandingEvent) => void },
  flake: Flake,
): Promise<void> {
  emit({ event: 'flake', task_id: flake.task_id, cause: flake.cause });
  await ask('recordFlake', flake).catch(() => {});
}
