/** The flags of `run`, judged before anything is claimed. */

import { randomInt } from 'node:crypto';
import { T2aError } from '../base/errors.ts';
import { parseLease } from '../base/input/duration.ts';
import { optional, parseWhole } from '../base/input/values.ts';
import { DEFAULT_MAX_ATTEMPTS } from '../base/model.ts';
import { cutAt, plainLine } from '../base/text/plain.ts';
import { parseWhere } from '../board/queries/filter/parse.ts';
import { runnerCode } from '../board/runs/fleet/names.ts';
import { findCheckout } from '../store/workspace/checkout.ts';
import type { GivenSettings } from '../store/workspace/run-settings.ts';
import { mergeWithSaved } from '../store/workspace/run-settings.ts';
import type { WorkingPlace } from '../store/workspace/saved-run.ts';
import { acceptedSettings } from '../store/workspace/saved-run.ts';
import { type Caps, capsFrom } from './admission/caps.ts';
import { type Agent, type AgentList, agentsNamed, ownAgent, programsOf } from './agents/named.ts';
import type { LandOptions } from './landing/options.ts';
import { landOptionsFrom, timerLength } from './landing/options.ts';
import * as say from './wording.ts';

const MOST_WORKERS = 256;
const WORKTREE_ONLY = ['setup', 'teardown', 'into', 'squash', 'push', 'pr', 'keep', 'batch'] as const;

type Switch = 'trustExit' | 'submit' | 'worktree' | 'land' | 'watch';

export type RunFlags = GivenSettings & { yes?: boolean };

export interface RunnerSettings extends LandOptions, Caps, Record<Switch, boolean> {
  agents: AgentList;
  /** They were given by `--with`, and not as a command after `--`. */
  agentsAreNamed: boolean;
  /** `names` has the name under which each of the workers reviews. */
  reviewer: { agents: AgentList; names: string[] } | undefined;
  label: string[] | undefined;
  where: string | undefined;
  /** The runner's own name, which starts each worker's. */
  name: string;
  workers: string[];
  lease: string;
  leaseMs: number | null;
  /** `--no-worktree` was given, so the user wants agents to work side by side in one folder. */
  sharesFolder: boolean;
  backoffMs: number;
  /** Undefined unless `--idle` was given. */
  idleMs: number | undefined;
  max: number;
}

/** Every agent that the runner may start, to work or to review. */
export const agentsOf = ({ agents, reviewer }: RunnerSettings): Agent[] => [...agents, ...(reviewer?.agents ?? [])];

const shortened = (name: string): string => cutAt(plainLine(name), 40);

/** A worker is named after its program, unless it may run one of several. */
function stemFor(agents: AgentList): string {
  const [program = '', ...others] = programsOf(agents);
  return others.length > 0 ? 'agent' : shortened(program);
}

/** The flags, with saved settings in place of those that were not given. */
export function flagsForRun(place: WorkingPlace, given: RunFlags): RunFlags {
  const saved = acceptedSettings(place, { given, confirmed: given.yes });
  // With --no-land, --no-review-with or --no-workers the agents must still keep out of the user's checkout.
  if (saved.land || saved.pr || saved.reviewWith) saved.worktree = true;
  if (given.off?.includes('workers') && Number(saved.workers) > 1 && findCheckout(place.cwd)) saved.worktree ??= true;
  // Workers that were saved to have a clone each must not be put into one folder.
  if (given.worktree === false && saved.worktree !== false) delete saved.workers;
  if (given.worktree === false) for (const name of ['land', 'autoMerge', ...WORKTREE_ONLY] as const) delete saved[name];
  // A saved command or saved arguments belong to the saved program, and mean nothing to another.
  const chosen = given.off?.includes('with') ? undefined : (given.with ?? saved.with);
  if (chosen !== saved.with) delete saved.command;
  if (given.command?.[0]?.startsWith('-') === false) delete saved.with;
  return mergeWithSaved(saved, given);
}

/** In a git repository, several workers get worktrees unless `--no-worktree` says that they are to share the folder. */
export function settingsFrom(flags: RunFlags, caller: string | undefined, isInRepository = false): RunnerSettings {
  const {
    command = [],
    label,
    where,
    lease = '5m',
    trustExit = false,
    submit = false,
    land = flags.pr ?? false,
    watch = false,
    once = false,
  } = flags;
  if (flags.with === undefined && !command[0]) throw new T2aError('USAGE', say.NO_COMMAND);
  if (where !== undefined) parseWhere(where);
  const agents: AgentList = flags.with === undefined ? [ownAgent(command)] : agentsNamed(flags.with, '--with', command);
  // An empty name turns a saved reviewer off.
  const reviewer = flags.reviewWith ? agentsNamed(flags.reviewWith, '--review-with') : undefined;
  if (reviewer && !land && flags.worktree === false) throw new T2aError('USAGE', say.needsWorktree('review-with'));
  const count = parseWhole(flags.workers ?? 1, 'workers', 1);
  if (count > MOST_WORKERS) throw new T2aError('USAGE', say.outOfRange('--workers', '1', String(MOST_WORKERS)));
  const worktree = land || reviewer !== undefined || (flags.worktree ?? (isInRepository && count > 1));
  const stray = worktree ? undefined : WORKTREE_ONLY.find((flag) => flags[flag]);
  if (stray) throw new T2aError('USAGE', say.needsWorktree(stray));
  const code = runnerCode(randomInt);
  const name = `${caller ? shortened(caller) : stemFor(agents)}-${code}`;
  const numbered = (stem: string): string[] =>
    Array.from({ length: once ? 1 : count }, (_, index) => `${stem}-${index + 1}`);
  return {
    ...landOptionsFrom(flags),
    ...capsFrom(flags),
    agentsAreNamed: flags.with !== undefined,
    ...{ agents, label, where, name, lease, trustExit, submit, worktree, land, watch },
    reviewer: reviewer && { agents: reviewer, names: numbered(`${stemFor(reviewer)}-reviewer-${code}`) },
    sharesFolder: flags.worktree === false,
    workers: numbered(name),
    leaseMs: parseLease(lease),
    backoffMs: timerLength(flags.backoff ?? '30s', 'backoff', 0),
    idleMs: optional(flags.idle, (value) => timerLength(value, 'idle', 1)),
    max: parseWhole(flags.max ?? DEFAULT_MAX_ATTEMPTS, 'max', 1),
  };
}
