/** Checks that a runner can work here, before anything is claimed, and puts it together. */

import { createHash } from 'node:crypto';
import path from 'node:path';
import { T2aError } from '../base/errors.ts';
import { whyHeld } from '../board/queue/wording.ts';
import type { RunnerResult } from '../board/runs/calls.ts';
import { LOCK_WAIT_MS } from '../board/session.ts';
import { currentBranch } from '../git/refs.ts';
import { withoutGitRedirection } from '../git/run.ts';
import { findCheckout } from '../store/workspace/checkout.ts';
import type { Environment } from '../store/workspace/environment.ts';
import { readSavedRun, type WorkingPlace } from '../store/workspace/saved-run.ts';
import { absolutePath } from '../store/workspace/workspace.ts';
import { billingNotes, withoutAgentVariables } from './agents/inherited.ts';
import { agentsNamed, anchoredAt, checkAgent } from './agents/named.ts';
import { rememberCheck } from './checks/memory.ts';
import type { Ask, RunnerClient } from './client.ts';
import { askAs } from './client.ts';
import type { RunnerContext } from './context.ts';
import { forgeOf, patiently } from './landing/github/forge.ts';
import { Target } from './landing/target.ts';
import type { Unlock } from './locks.ts';
import { tryLock } from './locks.ts';
import { maskFor, maskingOutput } from './masking.ts';
import type { PatientClient } from './patient-client.ts';
import { Runner } from './runner.ts';
import { agentsOf, flagsForRun, type RunFlags, type RunnerSettings } from './settings.ts';
import * as say from './wording.ts';
import { checkBelonging } from './worktrees/belonging.ts';
import { adoptOldBranches } from './worktrees/older-releases.ts';
import type { Repository } from './worktrees/repository.ts';
import { makeStateFolder, openRepository, repositoryLock } from './worktrees/repository.ts';

export interface RunnerOptions
  extends Pick<RunnerContext, 'settings' | 'cwd' | 'env' | 'language' | 'clock' | 'launch' | 'emit' | 'detached'> {
  installFolder: string;
  /** Opens the board, which may be on another machine. */
  connect(): Promise<PatientClient>;
  /** Aborted to stop the runner in good order, and then to stop it at once. */
  stop: AbortSignal;
  kill: AbortSignal;
}

/** The brief tells an agent to run `t2a`, which a runner started from a checkout may not have on its PATH. */
function withOwnBin(env: Environment, installFolder: string): Environment {
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...env, [name]: [env[name], path.join(installFolder, 'bin')].filter(Boolean).join(path.delimiter) };
}

/** The target is chosen once, so that the user can switch branches while the run goes on. */
async function openGit(repository: Repository, ask: Ask, options: RunnerOptions): Promise<RunnerContext['git']> {
  const { settings, emit, language } = options;
  const { land, into, push, pr } = settings;
  const unlinkedProjects = await checkBelonging({ repository, ask });
  const needsTarget = land || into !== undefined || (await currentBranch(repository.root)) !== undefined;
  const target = needsTarget ? await Target.open(repository, { into, push: land && push, pr }) : undefined;
  if (target && pr) await patiently(options, () => forgeOf(repository, target), ['rate_limit']);
  makeStateFolder(repository);
  await adoptOldBranches({ repository, ask });
  for (const project of unlinkedProjects) emit({ notice: 'first run here', project, root: repository.root });
  const position = target?.destination && (await target.position());
  const hold = position && ('reason' in position ? position : await target?.unpushedHold(position, ask));
  if (hold) emit({ event: 'caution', message: say.nothingWillLand(whyHeld(hold.reason, hold.detail))[language] });
  return { repository, target };
}

/** Two agents in one checkout overwrite each other's work, so a second runner is refused unless it asks to share. */
function occupyCheckout(repository: Repository, { sharesFolder }: RunnerSettings): Unlock | undefined {
  const name = `checkout-${createHash('sha256').update(repository.root).digest('hex').slice(0, 8)}`;
  const unlock = tryLock(repositoryLock(repository, name), sharesFolder ? 'shared' : 'exclusive');
  if (!unlock && !sharesFolder) throw new T2aError('USAGE', say.checkoutInUse(repository.root));
  return unlock;
}

/** Each setup line is announced once, however many folders it runs in. */
function announcingOnce(emit: RunnerContext['emit']): RunnerContext['emit'] {
  const announced = new Set<string>();
  return (event) => {
    const line = 'event' in event && event.event === 'setup' ? event.line : undefined;
    if (line === undefined || !announced.has(line)) emit(event);
    if (line !== undefined) announced.add(line);
  };
}

/** How many tasks a dry run lists. */
const MOST_PREVIEWED = 100;

/** The ready tasks that a runner would take, with the agent for each. Undefined unless an agent or a filter is given. */
export async function previewTaking(
  place: WorkingPlace,
  given: RunFlags,
  connect: () => Promise<RunnerClient>,
): Promise<RunnerResult<'wouldTake'> | undefined> {
  const choices = [given, readSavedRun(place.cwd)?.settings].flatMap((flags) => [flags?.with, flags?.where]);
  if (choices.every((choice) => choice === undefined)) return undefined;
  const { with: list, command, label, where, pr = false, land = pr } = flagsForRun(place, given);
  const named = list === undefined ? undefined : agentsNamed(list, '--with', command);
  for (const agent of named ?? []) checkAgent(anchoredAt(place.cwd, agent), place.env);
  const agents = named?.map(({ name }) => ({ name, state: 'free' as const }));
  return (await connect()).call('wouldTake', 'run', { label, where, land, agents, most: MOST_PREVIEWED });
}

/** In a terminal a missing command shows at the first task, but by then nobody is watching a detached runner. */
function checkOwnCommand({ settings, cwd, env }: RunnerOptions): void {
  const [agent] = settings.agents;
  const [file = ''] = agent.command;
  const isPath = path.basename(file) !== file;
  // The user's setup line may be what builds it.
  if (isPath && settings.setup) return;
  checkAgent({ ...agent, command: [isPath ? path.resolve(cwd, file) : file] }, env);
}

export async function openRunner(options: RunnerOptions): Promise<Runner> {
  const { installFolder, connect, stop, kill, ...shared } = options;
  const { settings, cwd } = shared;
  const named = [...(settings.agentsAreNamed ? settings.agents : []), ...(settings.reviewer?.agents ?? [])];
  for (const agent of named) checkAgent(anchoredAt(cwd, agent), shared.env);
  if (shared.detached && !settings.agentsAreNamed) checkOwnCommand(options);
  const inherited = withoutAgentVariables(shared.env);
  const env = withOwnBin(settings.worktree ? withoutGitRedirection(inherited) : inherited, installFolder);
  const repository = settings.worktree ? await openRepository(cwd, env) : undefined;
  // Sharing a folder needs no git, so a repository that cannot be used counts as none.
  const sharedRepository =
    repository || !findCheckout(cwd) ? undefined : await openRepository(cwd, env).catch(() => undefined);
  const leaveCheckout = sharedRepository && occupyCheckout(sharedRepository, settings);
  const client = await connect();
  // A runner that is told to stop still has tasks to hand back, and perhaps finished work to record.
  client.giveUpOn(stop, LOCK_WAIT_MS);
  client.giveUpOn(kill);
  const mask = await maskFor(env, cwd, client);
  const emit = announcingOnce((event) => shared.emit(mask.data(event)));
  client.mask = mask;
  const git = repository && (await openGit(repository, askAs(client, settings.name), { ...options, emit }));
  const anyRepository = repository ?? sharedRepository;
  if (anyRepository) rememberCheck(anyRepository, settings);
  for (const note of billingNotes(agentsOf(settings), env)) emit({ event: 'caution', message: note[shared.language] });
  client.onLocked = (): void => emit({ event: 'locked' });
  const outputFolder = client.outputFolder ?? absolutePath({ env, cwd }, '~/.t2a/runs');
  const t2aPath = path.join(installFolder, 'bin', 't2a');
  return new Runner(
    {
      ...shared,
      mask,
      launch: maskingOutput(shared.launch, mask),
      emit,
      env,
      client,
      git,
      sharedRepository,
      outputFolder,
      t2aPath,
    },
    stop,
    leaveCheckout,
  );
}
