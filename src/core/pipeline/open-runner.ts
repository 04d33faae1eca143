/** Checks that a runner can work here, before anything is claimed, and puts it together. */

import path from 'node:path';
import { LOCK_WAIT_MS } from '../board/session.ts';
import { withoutGitRedirection } from '../git/run.ts';
import type { Environment } from '../store/workspace/environment.ts';
import { absolutePath } from '../store/workspace/workspace.ts';
import { checkInstalled } from './agents/run-program.ts';
import type { Ask } from './client.ts';
import { askAs } from './client.ts';
import type { RunnerContext } from './context.ts';
import { Target } from './landing/target.ts';
import type { PatientClient } from './patient-client.ts';
import { Runner } from './runner.ts';
import { adoptOldBranches } from './worktrees/ancestry.ts';
import { checkBelonging } from './worktrees/belonging.ts';
import type { Repository } from './worktrees/repository.ts';
import { checkRepository, currentBranch } from './worktrees/repository.ts';

export interface RunnerOptions
  extends Pick<RunnerContext, 'settings' | 'cwd' | 'env' | 'language' | 'clock' | 'launch' | 'emit'> {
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
async function openGit(
  repository: Repository,
  ask: Ask,
  { settings, emit }: RunnerOptions,
): Promise<RunnerContext['git']> {
  const { land, into, push } = settings;
  const untied = await checkBelonging({ repository, ask });
  const needsTarget = land || into !== undefined || (await currentBranch(repository.root)) !== undefined;
  const target = needsTarget ? await Target.open(repository, { into, push: land && push }) : undefined;
  await adoptOldBranches({ repository, ask });
  for (const project of untied) emit({ notice: 'first run here', project, root: repository.root });
  return { repository, target };
}

export async function openRunner(options: RunnerOptions): Promise<Runner> {
  const { installFolder, connect, stop, kill, ...shared } = options;
  const { settings, cwd, emit } = shared;
  if (settings.with) checkInstalled(settings.with, shared.env);
  const env = withOwnBin(settings.worktree ? withoutGitRedirection(shared.env) : shared.env, installFolder);
  const repository = settings.worktree ? await checkRepository(cwd) : undefined;
  const client = await connect();
  // A runner that is told to stop still has tasks to hand back, and perhaps finished work to record.
  client.giveUpOn(stop, LOCK_WAIT_MS);
  client.giveUpOn(kill);
  const git = repository && (await openGit(repository, askAs(client, settings.name), options));
  client.onLocked = (): void => emit({ event: 'locked' });
  const outputFolder = client.outputFolder ?? absolutePath({ env, cwd }, '~/.t2a/runs');
  return new Runner(
    { ...shared, env, client, git, outputFolder, t2aPath: path.join(installFolder, 'bin', 't2a') },
    stop,
  );
}
