import type { Pause } from '../../../base/model.ts';
import { hint, step } from '../../../base/text/hint.ts';
import { counted, idList, type Phrase, phrase, type Wording, wording } from '../../../base/text/phrase.ts';
import { plainLine } from '../../../base/text/plain.ts';
import { moment, span } from '../../../base/text/time.ts';
import type { LanderInfo, LanderStep } from './landers.ts';
import type { EndedRunner } from './lifetime.ts';
import type { RestingAgent, RestReason, RunnerInfo } from './runners.ts';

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

const REST_REASONS: Record<RestReason, Phrase> = {
  limit: phrase('rate limit', '限流'),
  outage: phrase('service down', '服务不可用'),
  'no credit': phrase('no credit', '余额不足'),
  'bad key': phrase('cannot sign in', '无法登录'),
};

function describeRest({ reason, until }: Omit<RestingAgent, 'agent'>, now: number): Phrase {
  const { en, zh } = REST_REASONS[reason];
  return until === null ? { en, zh } : phrase(`${en} until ${moment(until, now)}`, `${zh}至 ${moment(until, now)}`);
}

/** The agents at work or, if there are none, the one that would start next. */
export const agentsOf = ({ working, program }: RunnerInfo): string => working.join(', ') || program;

/** Says why a runner or some of its agents are waiting. Undefined unless it is stopping, or itself chose to wait. */
export function describeWait(runner: RunnerInfo, now: number): Phrase | undefined {
  if (runner.stopping) return phrase('stopping', '正在停止');
  const { waiting_until: until, limited, resting, program, working } = runner;
  const isOnlyAgent = [...resting.map(({ agent }) => agent), ...working].every((agent) => agent === program);
  const parts = resting.map((rest) => {
    const [name, { en, zh }] = [plainLine(rest.agent, 60), describeRest(rest, now)];
    return isOnlyAgent ? { en, zh } : phrase(`${name}: ${en}`, `${name}：${zh}`);
  });
  if (until !== null && !limited)
    parts.push(phrase(`waits until ${moment(until, now)}`, `等待至 ${moment(until, now)}`));
  else if (until !== null && parts.length === 0) parts.push(describeRest({ reason: 'limit', until }, now));
  if (parts.length === 0) return undefined;
  return phrase(parts.map(({ en }) => en).join('; '), parts.map(({ zh }) => zh).join('；'));
}

const LANDER_STEPS: Record<LanderStep, Phrase> = {
  merging: phrase('merging', '合并中'),
  waiting: phrase('waiting for other checks', '等待其他检查'),
  setup: phrase('setting up', '准备中'),
  hooks: phrase('running git hooks', '运行 git 钩子'),
  check: phrase('checking', '检查中'),
  'target check': phrase('checking the target alone', '单独检查目标分支'),
  advancing: phrase('moving the target', '更新目标分支'),
};

/** A batch with more tasks than this is described by their number, and not by their ids. */
const MOST_NAMED_TASKS = 3;

/** What a lander is doing, and for how long. */
export function landerStep({ doing, since }: LanderInfo, now: number): Phrase {
  const [{ en, zh }, time] = [LANDER_STEPS[doing], span(now - since, true)];
  return phrase(`${en} for ${time.en}`, `${zh}，已 ${time.zh}`);
}

export function describeLander(lander: LanderInfo, now: number): Phrase {
  const { task_ids: ids, restarts } = lander;
  const [target, step] = [plainLine(lander.target, 60), landerStep(lander, now)];
  const batch =
    ids.length > MOST_NAMED_TASKS
      ? phrase(`${ids.length} tasks`, `${ids.length} 个任务`)
      : phrase(idList(ids), `${idList(ids)} `);
  const moved =
    restarts > 0
      ? phrase(` (try ${restarts + 1}, as the target keeps moving)`, `（目标分支不断变化，第 ${restarts + 1} 次尝试）`)
      : phrase('', '');
  return phrase(
    `Landing ${batch.en} on ${target}: ${step.en}${moved.en}`,
    `正在将 ${batch.zh}合入 ${target}：${step.zh}${moved.zh}`,
  );
}

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`);

export const NOTHING_TO_WATCH = wording(
  'There is no project here yet, so a runner in the background would have nothing to watch.',
  '这里还没有项目，后台运行器没有可处理的内容。',
  hint('Make one with {0}.', '可用 {0} 创建。', step('init')),
);

/** What the runners that have been asked to stop are doing about it. */
export function describeStop(runners: readonly RunnerInfo[]): Phrase {
  if (runners.some(({ stopping }) => stopping?.now))
    return phrase(
      'Stopping the agents. Their work is kept, and no attempt is counted.',
      '正在停止智能体。已做的工作会保留，也不计入尝试次数。',
    );
  const busy = runners.reduce((sum, runner) => sum + runner.busy, 0);
  if (busy === 0) return phrase('Stopping. No more tasks will start.', '正在停止，不再开始新任务。');
  return phrase(
    `Stopping after the ${counted(busy, 'task')} in hand. No more will start.`,
    `完成手头的 ${busy} 个任务后停止，不再开始新任务。`,
  );
}

export function describeEnd({ started_at, ended_at, error, stopped_by }: EndedRunner, now: number): Phrase {
  const time = moment(ended_at ?? started_at, now);
  if (ended_at === null)
    return phrase(
      `The runner started at ${time} no longer reports. It was killed, or its machine is down.`,
      `${time} 启动的运行器已无响应：它被强行终止了，或所在机器已停机。`,
    );
  const [why, who] = [plainLine(error ?? '', 200), plainLine(stopped_by ?? '', 60)];
  if (why) return phrase(`The runner ended at ${time}: ${why}`, `运行器于 ${time} 结束：${why}`);
  return who
    ? phrase(`The runner ended at ${time}, stopped by ${who}.`, `运行器于 ${time} 结束，由 ${who} 停止。`)
    : phrase(`The runner finished at ${time}.`, `运行器于 ${time} 运行完毕。`);
}
