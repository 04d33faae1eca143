/** Sets a runner up in this process, and takes it down again however it ends. */
import path from 'node:path';
import { absolutePath, type Environment, variable, withoutGitRedirection } from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import type { RunnerClient } from './client.ts';
import { Display } from './display.ts';
import type { Job } from './job.ts';
import { Runner } from './runner.ts';
import { type Flags, settingsFrom } from './settings.ts';
import { Watchdog } from './watchdog.ts';
import { checkRepository } from './worktree-folder.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The brief tells an agent to run `t2a`, which a runner started from a checkout may not have on its PATH. */
function withOwnBin(env: Environment, installFolder: string): Environment {
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...env, [name]: [env[name], path.join(installFolder, 'bin')].filter(Boolean).join(path.delimiter) };
}

export async function runTasks(
  flags: Flags & { worktree: boolean },
  { invocation, output }: Context,
  openClient: () => RunnerClient | Promise<RunnerClient>,
): Promise<void> {
  const cwd = process.cwd();
  const env = withOwnBin(flags.worktree ? withoutGitRedirection(process.env) : process.env, invocation.installFolder);
  const settings = settingsFrom(flags, invocation.globals.agent ?? variable(env, 'AGENT')?.value);
  const repository = flags.worktree ? await checkRepository(cwd) : undefined;
  const screen = await output.screen();
  const client = await openClient();
  const outputFolder = client.outputFolder ?? absolutePath({ env, cwd }, '~/.t2a/runs');
  const watchdog = new Watchdog();
  const kill = new AbortController();
  const jobs = new Map<string, Job>();
  const display = new Display(output, screen, settings.workers, jobs);
  const { language } = output;
  const context = { client, settings, cwd, env, language, outputFolder, repository, watchdog, kill: kill.signal };
  const runner = new Runner(context, display, jobs);

  let signals = 0;
  const onSignal = (signal: string): void => (signals++ > 0 ? kill.abort() : runner.stop(signal));
  display.onClosed = (): void => runner.stop('SIGPIPE');
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  try {
    await runner.run();
  } finally {
    watchdog.close();
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
    await display.close();
    await client.close();
  }
}
