/** The settings that `t2a init` offers, and those that it saves. */

import os from 'node:os';
import { currentBranch } from '../../git/refs.ts';
import { upstreamOf } from '../../git/remote.ts';
import type { RunSettings } from '../../store/workspace/run-settings.ts';
import type { WorkingPlace } from '../../store/workspace/saved-run.ts';
import { agentsNamed, anchoredAt, checkAgent } from '../agents/named.ts';
import { forgeOf } from '../landing/github/forge.ts';
import { repositoryNamedBy } from '../landing/github/gh/repositories.ts';
import { Target } from '../landing/target.ts';
import { installedAgents } from '../planner/request.ts';
import { settingsFrom } from '../settings.ts';
import type { Repository } from '../worktrees/repository.ts';

/** The default is low because each worker runs the check, and all of them share the agent's usage limit. */
const MOST_WORKERS = 3;

/**
 * The saved settings, with detected values in place of those that are missing. The first agent works, and the others
 * are spares.
 */
export function firstSettings(place: WorkingPlace, saved: RunSettings, check: string | undefined): RunSettings {
  const offered: RunSettings = { ...saved, check: saved.check ?? check };
  if (!saved.command) offered.with ??= installedAgents(place).join(',') || undefined;
  // Someone who has chosen to have agents work in the checkout has nothing to land.
  if (saved.worktree === false) return offered;
  if (!saved.pr) offered.land ??= true;
  offered.workers ??= String(Math.min(MOST_WORKERS, os.availableParallelism()));
  return offered;
}

/** With no check, only a person or a reviewer can judge the work, so none of it lands unseen. Throws what a run would. */
export function settingsToSave(chosen: RunSettings): RunSettings {
  const isJudged = chosen.check !== undefined || chosen.pr || chosen.reviewWith;
  const settings = isJudged ? chosen : { ...chosen, submit: chosen.submit ?? true };
  settingsFrom(settings, undefined, true);
  return settings;
}

/** Throws unless each of these agents is installed. None is started. */
export function checkAgents({ cwd, env }: WorkingPlace, { with: list, command }: RunSettings): void {
  if (list !== undefined)
    for (const agent of agentsNamed(list, '--with', command)) checkAgent(anchoredAt(cwd, agent), env);
}

/** Whether the target's remote is on github.com, or on a GitHub Enterprise host that gh knows. */
export async function isOnGitHub(repository: Repository, { into }: RunSettings): Promise<boolean> {
  const upstream = upstreamOf(repository, into ?? (await currentBranch(repository.root)) ?? '');
  // The search fails if gh is not installed, and then no other host is known.
  return Boolean(upstream && (await repositoryNamedBy(repository, upstream.remote).catch(() => undefined)));
}

/** Throws unless a pull request could be opened from here. */
export async function checkRequests(repository: Repository, { into }: RunSettings): Promise<void> {
  await forgeOf(repository, await Target.open(repository, { into, push: false, pr: true }));
}
