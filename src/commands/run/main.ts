/** Sets a runner up in this process, and takes it down again however it ends. It is a bundle of its own. */
import path from 'node:path';
import {
  type Ask,
  absolutePath,
  adoptOldBranches,
  askAs,
  checkBelonging,
  checkRepository,
  currentBranch,
  type Environment,
  Lander,
  LOCK_WAIT_MS,
  lineRunner,
  PatientClient,
  type Repository,
  Target,
  variable,
  Watchdog,
  withoutGitRedirection,
} from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import { lockNotice } from '../shell/lock-notice.ts';
import { onStopSignals } from '../shell/signals.ts';
import type { RunContext } from '../../core/pipeline/context.ts';
import { Display } from './renderer.ts';
import { checkInstalled } from '../../core/pipeline/agents/index.ts';
import type { Job } from '../../core/pipeline/task-run.ts';
import { Landings } from '../../core/pipeline/landing/background.ts';
import { Runner } from '../../core/pipeline/runner.ts';
import { type Flags, type Settings, settingsFrom, withSaved } from '../../core/pipeline/settings.ts';

/** The brief tells an agent to run `t2a`, which a runner started from a checkout may not have on its PATH. */
function withOwnBin(env: Environment, installFolder: string): Environment {
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...env, [name]: [env[name], path.join(installFolder, 'bin')].filter(Boolean).join(path.delimiter) };
}

/** The target is chosen once, so that the user can switch branches while the run goes on. */
async function openGit(repository: Repository, ask: Ask, { land, into, push }: Settings): Promise<RunContext['git']> {
  const needsTarget = land || into !== undefined || (await currentBranch(repository.root)) !== undefined;
  const target = needsTarget ? await Target.open(repository, { into, push: land && push }) : undefined;
  await adoptOldBranches({ repository, ask });
  return { repository, target };
}

function openLandings(context: RunContext, ask: Ask, display: Display, stop: AbortSignal): Landings | undefined {
  const { git, settings, env, language, watchdog, kill } = context;
  if (!git || !settings.land) return undefined;
  const runLine = lineRunner({ env, timeoutMs: settings.timeoutMs, watchdog, stop, kill });
  const { repository } = git;
  return new Landings(
    new Lander({
      repository,
      ask,
      options: settings,
      runLine,
      language,
      stop,
      onOutcome: display.landing.bind(display),
    }),
    ask,
  );
}

export { saveFlags } from './save.ts';

export async function runTasks(flags: Flags, { invocation, output }: Context): Promise<void> {
  const cwd = process.cwd();
  const settings = settingsFrom(withSaved(flags), invocation.globals.agent ?? variable(process.env, 'AGENT')?.value);
  if (settings.with) checkInstalled(settings.with, process.env);
  const env = withOwnBin(
    settings.worktree ? withoutGitRedirection(process.env) : process.env,
    invocation.installFolder,
  );
  const repository = settings.worktree ? await checkRepository(cwd) : undefined;
  const screen = await output.screen();
  const client = new PatientClient(await invocation.runnerClient(), lockNotice(output));
  const ask = askAs(client, settings.name);
  const untied = repository ? await checkBelonging({ repository, ask }) : [];
  const git = repository && (await openGit(repository, ask, settings));
  const outputFolder = client.outputFolder ?? absolutePath({ env, cwd }, '~/.t2a/runs');
  const watchdog = new Watchdog();
  const signals = onStopSignals();
  const jobs = new Map<string, Job>();
  const display = new Display(output, screen, settings.workers, jobs);
  client.onLocked = (): void => display.locked();
  // A runner that is told to stop still has tasks to hand back, and perhaps finished work to record.
  client.giveUpOn(signals.stop, LOCK_WAIT_MS);
  client.giveUpOn(signals.kill);
  for (const project of untied) display.firstRunHere(project, repository?.root ?? cwd);
  const context = {
    client,
    settings,
    cwd,
    env,
    language: output.language,
    outputFolder,
    t2aPath: path.join(invocation.installFolder, 'bin', 't2a'),
    git,
    watchdog,
    kill: signals.kill,
  };
  const landings = openLandings(context, ask, display, signals.stop);
  const runner = new Runner(context, display, jobs, landings);

  signals.stop.addEventListener('abort', () => runner.stop(String(signals.stop.reason)));
  display.live.onClosed = (): void => signals.raise('SIGPIPE');
  try {
    await runner.run();
  } finally {
    await landings?.close();
    watchdog.close();
    signals.close();
    await display.live.end();
  }
}
