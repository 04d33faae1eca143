import type { Pause } from '../../../base/model.ts';
import { hint, step } from '../../../base/text/hint.ts';
import { type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';
import { moment } from '../../../base/text/time.ts';
import type { RunnerInfo } from './runners.ts';

export const PAUSE_RANGE = wording(
  'A pause must last between 1ms and 365d.',
  '暂停时长必须在 1ms 到 365d 之间。',
  phrase('Leave out --for to pause until you resume.', '去掉 --for，即可一直暂停到手动恢复。'),
);

export const NOTHING_TO_PAUSE = wording(
  'There is no project to pause.',
  '没有可暂停的项目。',
  hint('{0} shows which database is in use.', '可用 {0} 查看当前使用的数据库。', step('doctor')),
);

export function describePause({ by, reason, until }: Pause, now: number): Phrase {
  const [who, why, end] = [plainLine(by), plainLine(reason, 200), until === null ? '' : moment(until, now)];
  return phrase(
    `Paused by ${who}${end && ` until ${end}`}${why ? `: ${why}` : '.'}`,
    `已被 ${who} 暂停${end && `至 ${end}`}${why ? `：${why}` : '。'}`,
  );
}

/** Agents read this, so it does not say how to end the pause. */
export const refusedByPause = (paused: Pause, now: number): Wording => ({
  message: describePause(paused, now),
  hint: hint(
    'Nothing new can be claimed until it ends. Wait with {0}.',
    '暂停结束前不能认领新任务。可用 {0} 等待。',
    step('task next', [], { wait: '90s' }),
  ),
});

export const busyWorkers = (busy: number, workers: number): Phrase =>
  phrase(`${busy}/${workers} busy`, `${busy}/${workers} 忙碌`);

/** Says why a runner is waiting. Undefined unless the runner itself chose to wait. */
export function describeWait({ waiting_until, limited }: RunnerInfo, now: number): Phrase | undefined {
  if (waiting_until === null) return undefined;
  const end = moment(waiting_until, now);
  return limited ? phrase(`rate limit until ${end}`, `限流至 ${end}`) : phrase(`waits until ${end}`, `等待至 ${end}`);
}

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`);
