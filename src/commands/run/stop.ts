/** `run --stop`. */
import {
  askAs,
  describeStop,
  givenSettings,
  pause,
  type RunFlags,
  type RunnerInfo,
  SECOND_MS,
  T2aError,
} from '../../core/index.ts';
import type { Context } from '../shell/context.ts';
import type { Reply } from '../shell/output/output.ts';
import { runnerClientOf } from '../shell/runner-client.ts';
import * as say from './wording.ts';

const LONGEST_WAIT_MS = 15 * SECOND_MS;
const LOOK_EVERY_MS = 100;

/**
 * Waits briefly for the runners that have nothing to finish, so that another runner can be started straight afterwards.
 */
export async function stopRunning(
  flags: RunFlags & { stop: boolean; now: boolean },
  { invocation }: Context,
): Promise<Reply> {
  const { now } = flags;
  if (!flags.stop) throw new T2aError('USAGE', say.NOW_NEEDS_STOP);
  // Other flags are refused, because they would seem to choose which runner to stop when in fact all would stop.
  if (Object.keys(givenSettings(flags)).length > 0) throw new T2aError('USAGE', say.STOP_TAKES_NO_SETTINGS);
  const ask = askAs(await runnerClientOf(invocation), invocation.caller.value);
  const asked = await ask('stopRunners', { now });
  const namesOf = (runners: RunnerInfo[]): string[] => runners.map(({ name }) => name);
  const deadline = performance.now() + LONGEST_WAIT_MS;
  let left = asked;
  while (left.some(({ busy }) => now || busy === 0) && performance.now() < deadline) {
    await pause(LOOK_EVERY_MS);
    left = (await ask('listRunners', {})).filter(({ name }) => namesOf(asked).includes(name));
  }
  const stopped = namesOf(asked).filter((name) => !namesOf(left).includes(name));
  const sentences = [
    ...(asked.length === 0 ? [say.NONE_RUNNING] : []),
    ...(stopped.length > 0 ? [say.stopped(stopped.length, now && asked.some(({ busy }) => busy > 0))] : []),
    ...(left.length > 0 ? [describeStop(left)] : []),
  ];
  return {
    data: { stopped, stopping: namesOf(left) },
    text: ({ translate }) => sentences.map(translate).join('\n'),
    hint: left.length > 0 && !now ? say.STOP_AT_ONCE : undefined,
  };
}
