/** Sets a lander up in this process, for `land` and `task revert`. It is a bundle of its own. */

import type { LandFlags, LandingEvent } from '../../core/index.ts';
import {
  askAs,
  flagsForLand,
  flagsForRevert,
  type GitAndBoard,
  isT2aError,
  Lander,
  type LandResult,
  landOptionsFrom,
  type Mask,
  maskFor,
  maskingOutput,
  openRepository,
  PatientClient,
  previewLanding,
  processLauncher,
  SYSTEM_CLOCK,
  T2aError,
  Watchdog,
  withoutGitRedirection,
} from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import { lockNotice } from '../shell/lock-notice.ts';
import type { Reply } from '../shell/output/output.ts';
import { runnerClientOf } from '../shell/runner-client.ts';
import { onStopSignals } from '../shell/signals.ts';
import { landingLine, requestLines } from './lines.ts';
import * as say from './wording.ts';

export { findDisagreements } from '../../core/index.ts';

async function open({ invocation, output }: Context): Promise<GitAndBoard & { client: PatientClient }> {
  const repository = await openRepository(process.cwd());
  const client = new PatientClient(await runnerClientOf(invocation), lockNotice(output));
  client.mask = await maskFor(process.env, process.cwd(), client);
  return { repository, client, ask: askAs(client, invocation.caller.value) };
}

async function withLander<Result>(
  flags: LandFlags,
  context: Context,
  emit: (event: LandingEvent) => void,
  work: (lander: Lander, mask: Mask) => Promise<Result>,
): Promise<Result> {
  const { output } = context;
  const options = landOptionsFrom(flags);
  const { client, ...place } = await open(context);
  const watchdog = new Watchdog();
  const { stop, kill, close } = onStopSignals();
  client.giveUpOn(stop);
  const env = withoutGitRedirection(process.env);
  const processes = {
    env,
    timeoutMs: options.timeoutMs,
    launch: maskingOutput(processLauncher(watchdog, kill), client.mask),
    clock: SYSTEM_CLOCK,
    stop,
  };
  const onWaiting = (): void => void (output.json || output.hint(say.ANOTHER_LANDER));
  const report = (event: LandingEvent): void => emit(client.mask.data(event));
  const lander = new Lander({ ...place, options, processes, language: output.language, emit: report, onWaiting });
  try {
    return await work(lander, client.mask);
  } catch (error) {
    const interrupted = stop.aborted && (error === stop.reason || isT2aError(error, 'BUSY'));
    throw interrupted ? new T2aError('LAND_FAILED', say.interrupted(String(stop.reason))) : error;
  } finally {
    await lander.close();
    watchdog.close();
    close();
  }
}

export async function landTasks(
  ids: string[],
  given: LandFlags & { dryRun: boolean },
  context: Context,
): Promise<Reply> {
  const flags = flagsForLand({ env: process.env, cwd: process.cwd() }, given);
  const { output } = context;
  const screen = await output.screen();
  let written = Promise.resolve();
  const targets = new Set<string>();
  const show = (event: LandingEvent): void => {
    if ('into' in event) targets.add(event.into);
    if (!output.json) written = written.then(() => output.write(`${landingLine(screen, event, flags.dryRun)}\n`));
  };
  const replyFor = (result: LandResult, hint?: Reply['hint']): Reply => {
    if (result.returned.length + result.held.length > 0)
      throw new T2aError('LAND_FAILED', say.notAllLanded(result, { ...flags, ids }), { ...result });
    const summary = flags.pr
      ? say.proposed(result, flags.dryRun)
      : say.landed(result.landed.length, [...targets], flags.dryRun);
    const { requests = [] } = result;
    const text = [screen.translate(summary), requestLines(screen, requests)].filter(Boolean).join('\n');
    return { data: result, text: () => text, hint: hint ?? (requests.length > 0 ? say.FOLLOW_REQUESTS : undefined) };
  };
  try {
    if (flags.dryRun)
      return replyFor(await previewLanding(await open(context), ids, { into: flags.into, pr: flags.pr }, show));
    return await withLander(flags, context, show, async (lander) => {
      const result = await lander.land(ids);
      const stayed = result.landed.length > 0 ? [...lander.stayed] : [];
      const hasSent = (result.proposed?.length ?? targets.size) > 0;
      const unchecked = hasSent && lander.check === undefined ? say.UNCHECKED : undefined;
      return replyFor(result, stayed.length > 0 ? say.stayed(stayed) : unchecked);
    });
  } finally {
    await written;
  }
}

/** `run --dry-run`. */
export async function previewRun(
  given: LandFlags & { dryRun: boolean },
  starts: object,
  context: Context,
): Promise<Reply> {
  const reply = await landTasks([], given, context);
  return { ...reply, data: { ...(reply.data as LandResult), ...starts }, hint: say.STARTS_NOTHING };
}

export async function revertTask(
  id: string,
  reason: string | undefined,
  flags: LandFlags,
  context: Context,
): Promise<Reply> {
  const { output } = context;
  const screen = await output.screen();
  const show = (event: LandingEvent): void => void (output.json || output.write(`${landingLine(screen, event)}\n`));
  const task = await withLander(
    flagsForRevert({ env: process.env, cwd: process.cwd() }, flags),
    context,
    show,
    (lander, mask) => lander.revert(id, mask.data(reason)),
  );
  const hint = task.landed_dependents.length > 0 ? say.landedOnTop(task.landed_dependents) : undefined;
  return { data: task, text: ({ translate }) => translate(say.reverted(task)), hint };
}
