/** `t2a run` in this process: its flags, signals and screen. It is a bundle of its own. */

import type { RunFlags } from '../../core/index.ts';
import {
  findCheckout,
  flagsForRun,
  openRunner,
  PatientClient,
  plainLine,
  previewTaking,
  processLauncher,
  runSettingLines,
  SYSTEM_CLOCK,
  saveRunSettings,
  settingsFrom,
  variable,
  Watchdog,
} from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import { lockNotice } from '../shell/lock-notice.ts';
import type { Reply } from '../shell/output/output.ts';
import { runnerClientOf } from '../shell/runner-client.ts';
import { onStopSignals } from '../shell/signals.ts';
import { Detached, startDetached, withoutTaskText } from './detach.ts';
import { Renderer } from './renderer.ts';
import * as say from './wording.ts';

export { stopRunning } from './stop.ts';

/** `run --save`. */
export function saveFlags(flags: RunFlags): Reply {
  // This refuses whatever a run would refuse.
  settingsFrom(flags, undefined, findCheckout(process.cwd()) !== undefined);
  const data = saveRunSettings({ env: process.env, cwd: process.cwd() }, flags);
  return {
    data,
    text: ({ translate }) => `${translate(say.savedIn(plainLine(data.path)))}\n${runSettingLines(data.run)}`,
    hint: say.AFTER_SAVING,
  };
}

/** The first half of `run --dry-run`. It prints the tasks that would start, and returns them for the JSON answer. */
export async function previewStarts(flags: RunFlags, { invocation, output }: Context): Promise<object> {
  const would_start = await previewTaking({ env: process.env, cwd: process.cwd() }, flags, () =>
    runnerClientOf(invocation),
  );
  if (!would_start) return {};
  const { translate } = await output.screen();
  const lines = would_start.map(({ id, title, agent }) => say.wouldStart(id, title, agent));
  if (!output.json)
    for (const line of lines.length > 0 ? lines : [say.NONE_WOULD_START]) await output.write(`${translate(line)}\n`);
  return { would_start };
}

/** `run --detach`, in the process that the user started and then again in the runner's. */
export async function runDetached(flags: RunFlags, context: Context): Promise<Reply | undefined> {
  const detached = Detached.here();
  if (!detached) return startDetached(context);
  try {
    await runTasks(flags, context, detached);
  } catch (error) {
    detached.reportEnd(error);
    throw error;
  }
  detached.reportEnd();
  return undefined;
}

export async function runTasks(flags: RunFlags, { invocation, output }: Context, detached?: Detached): Promise<void> {
  const place = { env: process.env, cwd: process.cwd() };
  const settings = settingsFrom(
    flagsForRun(place, flags),
    invocation.globals.agent ?? variable(process.env, 'AGENT')?.value,
    findCheckout(place.cwd) !== undefined,
  );
  const hasSeveralAgents = settings.agents.length > 1 || (settings.reviewer?.agents.length ?? 0) > 1;
  const renderer = new Renderer(output, await output.screen(), hasSeveralAgents, detached !== undefined);
  const watchdog = new Watchdog();
  const { stop, kill, raise, close } = onStopSignals(detached && 'SIGHUP');
  if (!detached) renderer.live.onClosed = (): void => raise('SIGPIPE');
  try {
    const runner = await openRunner({
      ...place,
      settings,
      stop,
      kill,
      language: output.language,
      installFolder: invocation.installFolder,
      connect: async () => new PatientClient(await runnerClientOf(invocation), lockNotice(output)),
      clock: SYSTEM_CLOCK,
      launch: processLauncher(watchdog, kill),
      detached: detached && { log: detached.log, onUp: () => detached.reportUp(settings.name) },
      emit(event) {
        detached?.note(event);
        renderer.show(detached ? withoutTaskText(event) : event);
      },
    });
    renderer.follow(runner);
    await runner.run();
  } finally {
    watchdog.close();
    close();
    await renderer.live.end();
  }
}
